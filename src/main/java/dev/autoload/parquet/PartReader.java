package dev.autoload.parquet;

import dev.autoload.type.DataType;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/**
 * Reads back what a {@link PartWriter} wrote, and no other Parquet, with one page of each leaf in memory. A column's
 * pages are read only when its values are asked for. Rows can be read one by one, or copied a column at a time.
 */
public final class PartReader implements Closeable {
    /** A smaller row group is better encoded again, together with its neighbours. */
    private static final long LEAST_COPIED_BYTES = 2L << 20;

    /** A column, a member or a list's elements, and the range of the leaves under it. */
    private record Node(DataType type, int definition, int repetition, int first, int end, List<Node> children) {}

    private final SeekableByteChannel file;
    private final SnappyCodec snappy = new SnappyCodec();
    private final List<RowGroup> groups;
    private final PartColumn[] leaves;
    private final Node[] columns;
    /** Holds the leaves of the chosen columns. */
    private final int[] chosenLeaves;

    private final List<@Nullable Object> nested;
    private int group = -1;
    private long rowsLeft;
    private long rowsToSkip;

    /** Reads all columns. The schema is the one that the part was written with. */
    public PartReader(DataType.Struct schema, Part part) throws IOException {
        this(
                footerOf(schema, part),
                IntStream.range(0, schema.fields().size()).boxed().toList());
    }

    /** Reads the chosen columns of the file. The other methods number them by their place in that list. */
    public PartReader(PartFooter footer, List<Integer> chosen) throws IOException {
        this.file = footer.file().openChannel();
        List<PartColumn> found = new ArrayList<>();
        List<Node> all = nodeOf(footer.schema(), 0, 0, found).children();
        this.columns = chosen.stream().map(all::get).toArray(Node[]::new);
        this.leaves = found.toArray(new PartColumn[0]);
        this.chosenLeaves = Stream.of(columns)
                .flatMapToInt(column -> IntStream.range(column.first(), column.end()))
                .toArray();
        this.nested = Arrays.asList(new Object[columns.length]);
        this.groups = footer.groups();
    }

    private static PartFooter footerOf(DataType.Struct schema, Part part) throws IOException {
        PartFooter footer = PartFooter.of(part.file());
        if (!footer.schema().equals(schema)) {
            throw new IllegalArgumentException(part.file() + " was not written as " + schema);
        }
        return footer;
    }

    private Node nodeOf(DataType type, int definition, int repetition, List<PartColumn> found) {
        int first = found.size();
        List<Node> children = new ArrayList<>();
        if (type instanceof DataType.Struct struct) {
            struct.fields().forEach(field -> children.add(nodeOf(field.type(), definition + 1, repetition, found)));
        } else if (type instanceof DataType.ListOf list) {
            children.add(nodeOf(list.element(), definition + 2, repetition + 1, found));
        } else {
            found.add(new PartColumn(type, definition, repetition, file, snappy));
        }
        return new Node(type, definition, repetition, first, found.size(), children);
    }

    /** Moves to the next row. Returns false after the last. */
    public boolean next() throws IOException {
        if (!seek()) {
            return false;
        }
        rowsLeft--;
        for (int i = 0; i < columns.length; i++) {
            take(i);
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

    /** Passes over rows. Whole row groups among them are never read. */
    public void skip(long rows) {
        rowsToSkip += rows;
    }

    /**
     * Starts a block of at most so many rows, and returns its size, which is 0 after the last row. The caller must then
     * move each chosen column to the block's end, with {@link #copy} or by {@link #take} for each row.
     */
    public int startBlock(int mostRows) throws IOException {
        if (!seek()) {
            return 0;
        }
        int rows = (int) Math.min(mostRows, rowsLeft);
        // A writer ends its pages when they are large, so a block within them needs bounded memory.
        for (int leaf : chosenLeaves) {
            rows = Math.min(rows, leaves[leaf].rowsInPage());
        }
        rowsLeft -= rows;
        return rows;
    }

    /** Moves one column to its next value. */
    public void take(int column) throws IOException {
        Node node = columns[column];
        for (int leaf = node.first(); leaf < node.end(); leaf++) {
            leaves[leaf].startRow();
        }
        if (node.children().isEmpty()) {
            leaves[node.first()].take();
        } else {
            nested.set(column, assemble(node));
        }
    }

    /** Gives a block's values of one column to a column of the same type, for {@link PartWriter#endRows}. */
    public void copy(int column, int rows, PartWriter out, int outColumn) {
        Node node = columns[column];
        for (int leaf = node.first(); leaf < node.end(); leaf++) {
            leaves[leaf].copy(rows, out.leafOf(outColumn, leaf - node.first()));
        }
        out.column(outColumn).endedValues += rows;
    }

    /**
     * Copies the next row group as bytes, if the reader is at its start, it has at most so many rows, and it is large
     * enough. The chosen columns must have the types of the writer's. Returns how many rows were copied.
     */
    public long copyRowGroup(long mostRows, PartWriter out) throws IOException {
        if (!seek()) {
            return 0;
        }
        RowGroup next = groups.get(group);
        if (rowsLeft != next.getNum_rows()
                || rowsLeft > mostRows
                || next.getTotal_compressed_size() < Math.min(LEAST_COPIED_BYTES, out.rowGroupBytes() / 2)) {
            return 0;
        }
        out.addRowGroup(
                IntStream.of(chosenLeaves).mapToObj(leaf -> leaves[leaf]).toList(), rowsLeft);
        rowsLeft = 0;
        return next.getNum_rows();
    }

    /** Moves past the skipped rows, to a row group that has rows left. Returns false when there is none. */
    private boolean seek() throws IOException {
        while (rowsToSkip >= rowsLeft) {
            if (group + 1 == groups.size()) {
                return false;
            }
            rowsToSkip -= rowsLeft;
            RowGroup next = groups.get(++group);
            rowsLeft = next.getNum_rows();
            for (int leaf : chosenLeaves) {
                leaves[leaf].startChunk(next.getColumns().get(leaf).getMeta_data());
            }
        }
        if (rowsToSkip > 0) {
            for (int leaf : chosenLeaves) {
                leaves[leaf].skip(rowsToSkip);
            }
            rowsLeft -= rowsToSkip;
            rowsToSkip = 0;
        }
        return true;
    }

    private @Nullable Object assemble(Node node) {
        PartColumn first = leaves[node.first()];
        if (node.children().isEmpty()) {
            first.take();
            return first.value();
        }
        int defined = first.nextDefinition();
        boolean isList = node.type() instanceof DataType.ListOf;
        if (defined < node.definition() || (isList && defined == node.definition())) {
            for (int i = node.first(); i < node.end(); i++) {
                leaves[i].take();
            }
            return defined < node.definition() ? null : List.of();
        }
        List<@Nullable Object> values = new ArrayList<>();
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
