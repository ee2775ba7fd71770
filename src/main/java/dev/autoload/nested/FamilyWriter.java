package dev.autoload.nested;

import dev.autoload.io.Location;
import dev.autoload.parquet.OutputCell;
import dev.autoload.parquet.Part;
import dev.autoload.parquet.PartWriter;
import dev.autoload.parquet.WriterLimits;
import dev.autoload.spec.ChildTable;
import dev.autoload.type.DataType;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows that have arrays to a table and its child tables. It is used as a {@link PartWriter} is, but a row is ended
 * with its id, and only then do its children count. It is not thread-safe.
 */
public final class FamilyWriter implements Closeable {
    /** However many tables share a writer's memory, each gets at least a part this small. */
    private static final int MOST_SHARES = 8;

    /** The parts of the topmost table, and those of each child table by its suffix. */
    public record Parts(List<Part> parent, Map<String, List<Part>> children) implements Serializable {
        public static Parts together(List<Parts> all) {
            Map<String, List<Part>> children = new HashMap<>();
            all.forEach(some -> some.children.forEach(
                    (suffix, parts) -> children.computeIfAbsent(suffix, unused -> new ArrayList<>())
                            .addAll(parts)));
            return new Parts(all.stream().flatMap(some -> some.parent.stream()).toList(), children);
        }

        public List<Part> all() {
            return Stream.concat(parent.stream(), children.values().stream().flatMap(List::stream))
                    .toList();
        }
    }

    private final PartWriter parent;
    private final OutputCell[] columns;
    private final List<ChildWriter> children = new ArrayList<>();

    /** The schema includes the arrays. With no child tables this writes plain parts. */
    public FamilyWriter(
            DataType.Struct schema,
            List<ChildTable> tables,
            boolean hasLineage,
            List<String> partition,
            Location folder) {
        WriterLimits whole = WriterLimits.DEFAULT;
        int shares = Math.max(
                1, Math.min(MOST_SHARES, ChildTable.withDescendants(tables).size()));
        WriterLimits share = new WriterLimits(
                whole.pageRows(),
                whole.pageBytes() / shares,
                whole.rowGroupBytes() / shares,
                whole.fileBytes(),
                whole.spoolBytes());
        this.parent = new PartWriter(ChildTable.without(tables, schema), partition, folder);
        this.columns = ChildWriter.cellsOf(
                schema, tables, parent, table -> new ChildWriter(table, schema, hasLineage, folder, share), children);
    }

    public OutputCell column(int index) {
        return columns[index];
    }

    /** Returns the writer of the topmost table, which ends that table's rows. */
    public PartWriter parent() {
        return parent;
    }

    /** Keeps the children of the rows with these ids, which are all that were written since the last call. */
    public void endChildren(RowIds ids, byte @Nullable [] file, @Nullable Long batchId) throws IOException {
        for (ChildWriter child : children) {
            child.endParents(ids, file, batchId);
        }
    }

    public void abandonRow() {
        parent.abandonRow();
        children.forEach(ChildWriter::abandon);
    }

    /** Leaves {@link Part#sync} to the caller. */
    public Parts finishUnsynced() throws IOException {
        Map<String, List<Part>> parts = new HashMap<>();
        for (ChildWriter child : children) {
            child.finishInto(parts);
        }
        return new Parts(parent.finishUnsynced(), parts);
    }

    @Override
    public void close() throws IOException {
        try (parent) {
            IOUtils.close(children.toArray(new Closeable[0]));
        }
    }
}
