package dev.autoload.nested;

import dev.autoload.io.Location;
import dev.autoload.parquet.OutputCell;
import dev.autoload.parquet.Part;
import dev.autoload.parquet.PartWriter;
import dev.autoload.parquet.WriterLimits;
import dev.autoload.spec.ChildTable;
import dev.autoload.type.DataType;
import dev.autoload.type.Lineage;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Takes the lists of one column, and writes their elements as the rows of a child table. They stay open until their parents end. */
final class ChildWriter extends OutputCell implements Closeable {
    private final String suffix;
    private final RowIds.Seed seed;
    private final boolean hasLineage;
    private final PartWriter writer;
    private final List<ChildWriter> children = new ArrayList<>();
    private final OutputCell row;
    private final OutputCell element;
    private final int idColumn;
    private final RowIds ids = new RowIds();
    /** Holds how many elements each open parent has, as far as their values were ended. */
    private int[] sizes = new int[1];

    private int endedParents;
    private int openElements;

    ChildWriter(ChildTable table, DataType.Struct parent, boolean hasLineage, Location folder, WriterLimits limits) {
        DataType.Struct columns = table.columnsIn(parent);
        DataType.Struct schema = table.schemaIn(parent, hasLineage);
        this.suffix = table.suffix();
        this.seed = RowIds.Seed.of(List.of(suffix));
        this.hasLineage = hasLineage;
        this.writer = new PartWriter(schema, List.of(), folder, limits);
        this.idColumn = schema.require(Lineage.ROW_ID.name());
        OutputCell[] cells = cellsOf(
                columns,
                table.children(),
                writer,
                child -> new ChildWriter(child, columns, hasLineage, folder, limits),
                children);
        this.row = new OutputCell() {
            @Override
            public OutputCell field(int index) {
                return cells[index];
            }
        };
        this.element = table.elementIn(parent) instanceof DataType.Struct
                ? new InlineStruct(IntStream.range(0, cells.length).toArray()).in(row)
                : cells[0];
    }

    /** Returns a cell for each column: a new child writer, which is also added to the list, or else the next column of the writer. */
    static OutputCell[] cellsOf(
            DataType.Struct columns,
            List<ChildTable> tables,
            PartWriter writer,
            Function<ChildTable, ChildWriter> newChild,
            List<ChildWriter> made) {
        OutputCell[] cells = new OutputCell[columns.fields().size()];
        for (int i = 0; i < cells.length; i++) {
            ChildWriter child = ChildTable.find(tables, columns.fields().get(i))
                    .map(newChild)
                    .orElse(null);
            cells[i] = child != null ? child : writer.column(i - made.size());
            if (child != null) {
                made.add(child);
            }
        }
        return cells;
    }

    @Override
    public OutputCell nextElement() {
        endList();
        openElements++;
        return element;
    }

    @Override
    public void endList() {
        if (openElements > 0) {
            element.endValue();
        }
    }

    @Override
    public void endValue() {
        endParent(openElements);
        openElements = 0;
    }

    private void endParent(int elements) {
        if (endedParents == sizes.length) {
            sizes = Arrays.copyOf(sizes, 2 * endedParents);
        }
        sizes[endedParents++] = elements;
    }

    @Override
    public boolean beginContainers(int[] listSizes) {
        return true;
    }

    @Override
    public OutputCell elements() {
        return element;
    }

    @Override
    public void endContainers(int[] listSizes) {
        for (int size : listSizes) {
            endParent(Math.max(0, size));
        }
    }

    /** Gives the open elements their ids and their lineage, and keeps them. A parent that was given no list has no children. */
    void endParents(RowIds parents, byte @Nullable [] file, @Nullable Long batchId) throws IOException {
        while (endedParents < parents.count()) {
            endValue();
        }
        endedParents = 0;
        ids.clear();
        long[] indexes = new long[Arrays.stream(sizes, 0, parents.count()).sum()];
        for (int parent = 0; parent < parents.count(); parent++) {
            for (int index = 0; index < sizes[parent]; index++) {
                ids.addChild(seed, parents, parent, index);
                indexes[ids.count() - 1] = index;
            }
        }
        if (ids.count() == 0) {
            return;
        }
        ids.writeEach(writer.column(idColumn));
        parents.writeEach(sizes, ids.count(), writer.column(idColumn + 1));
        writer.column(idColumn + 2).writeEachLong(indexes, ids.count());
        if (hasLineage && file != null && batchId != null) {
            long[] batchIds = new long[ids.count()];
            Arrays.fill(batchIds, batchId);
            writer.column(idColumn + 3).writeSameBytes(file, ids.count());
            writer.column(idColumn + 4).writeEachLong(batchIds, ids.count());
        }
        for (ChildWriter child : children) {
            child.endParents(ids, file, batchId);
        }
        writer.endRows(ids.count());
    }

    void abandon() {
        endedParents = 0;
        openElements = 0;
        if (element instanceof InlineStruct struct) {
            struct.in(row);
        }
        writer.abandonRow();
        children.forEach(ChildWriter::abandon);
    }

    void finishInto(Map<String, List<Part>> parts) throws IOException {
        parts.put(suffix, writer.finishUnsynced());
        for (ChildWriter child : children) {
            child.finishInto(parts);
        }
    }

    @Override
    public void close() throws IOException {
        try (writer) {
            IOUtils.close(children.toArray(new Closeable[0]));
        }
    }
}
