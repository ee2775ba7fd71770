package dev.autoload.parquet;

import dev.autoload.type.DataType;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** Reads back what a {@link PartWriter} wrote, and no other Parquet, with one page of each leaf in memory. */
public final class PartReader implements Closeable {
    private static final int TAIL_BYTES = 8;

    /** A column, a member or a list's elements, and the range of the leaves under it. */
    private record Node(DataType type, int definition, int repetition, int first, int end, List<Node> children) {}

    private final SeekableByteChannel file;
    private final Iterator<RowGroup> groups;
    private final PartColumn[] leaves;
    private final Node[] columns;
    private final List<@Nullable Object> nested;
    private long rowsLeft;

    /** The schema is the one that the part was written with. */
    public PartReader(DataType.Struct schema, Part part) throws IOException {
        List<PartColumn> found = new ArrayList<>();
        this.columns = nodeOf(schema, 0, 0, found).children().toArray(new Node[0]);
        this.leaves = found.toArray(new PartColumn[0]);
        this.nested = Arrays.asList(new Object[columns.length]);
        this.groups = groupsOf(schema, part).iterator();
        this.file = part.file().openChannel();
    }

    private static List<RowGroup> groupsOf(DataType.Struct schema, Part part) throws IOException {
        int length;
        try (InputStream tail = part.file().open(part.sizeBytes() - TAIL_BYTES)) {
            length = Bytes.intAt(tail.readNBytes(TAIL_BYTES), 0);
        }
        try (InputStream in = part.file().open(part.sizeBytes() - TAIL_BYTES - length)) {
            var footer = Util.readFileMetaData(new BufferedInputStream(in));
            if (!footer.getSchema().equals(ParquetSchema.of(schema))) {
                throw new IllegalArgumentException(part.file() + " was not written as " + schema);
            }
            return footer.getRow_groups();
        }
    }

    private static Node nodeOf(DataType type, int definition, int repetition, List<PartColumn> leaves) {
        int first = leaves.size();
        List<Node> children = new ArrayList<>();
        if (type instanceof DataType.Struct struct) {
            struct.fields().forEach(field -> children.add(nodeOf(field.type(), definition + 1, repetition, leaves)));
        } else if (type instanceof DataType.ListOf list) {
            children.add(nodeOf(list.element(), definition + 2, repetition + 1, leaves));
        } else {
            leaves.add(new PartColumn(type, definition, repetition));
        }
        return new Node(type, definition, repetition, first, leaves.size(), children);
    }

    /** Moves to the next row. Returns false after the last. */
    public boolean next() throws IOException {
        while (rowsLeft == 0) {
            if (!groups.hasNext()) {
                return false;
            }
            RowGroup group = groups.next();
            rowsLeft = group.getNum_rows();
            for (int i = 0; i < leaves.length; i++) {
                leaves[i].startChunk(group.getColumns().get(i).getMeta_data());
            }
        }
        rowsLeft--;
        for (PartColumn leaf : leaves) {
            leaf.startRow(file);
        }
        for (int i = 0; i < columns.length; i++) {
            if (columns[i].children().isEmpty()) {
                leaves[columns[i].first()].take();
            } else {
                nested.set(i, assemble(columns[i]));
            }
        }
        return true;
    }

    /** Returns a column that is neither a struct nor a list, which is faster than {@link #value}. */
    public PartColumn scalar(int column) {
        return leaves[columns[column].first()];
    }

    /** Returns any column of the row, as {@link PartWriter#writeRow} takes it. */
    public @Nullable Object value(int column) {
        return columns[column].children().isEmpty() ? scalar(column).value() : nested.get(column);
    }

    private @Nullable Object assemble(Node node) {
        PartColumn first = leaves[node.first()];
        if (node.children().isEmpty()) {
            first.take();
            return first.value();
        }
        int defined = first.nextDefinition();
        boolean isList = node.type() instanceof DataType.ListOf;
        List<@Nullable Object> values = new ArrayList<>();
        if (defined < node.definition() || (isList && defined == node.definition())) {
            for (int i = node.first(); i < node.end(); i++) {
                leaves[i].take();
            }
            return defined < node.definition() ? null : values;
        }
        do {
            node.children().forEach(child -> values.add(assemble(child)));
        } while (isList && first.nextRepetition() > node.repetition());
        return values;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
