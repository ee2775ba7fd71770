package dev.autoload.format;

import dev.autoload.type.ValueKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some flat records without a fault, one to a line, laid out so that they can be taken a column at a time. A field's
 * index is {@link #first} of its column plus its row. It is reused from block to block, and not thread-safe.
 */
public final class FieldBlock {
    // Few enough for the processor's cache, and no power of two, at which all columns would share its sets.
    private static final int MOST_ROWS = 250;
    private static final int MOST_FIELDS = 1 << 15;

    private final int width;
    private final int capacity;
    private final int[] starts;
    private final int[] ends;
    private final boolean[] marked;
    private final @Nullable Typed typed;
    private byte[] bytes = new byte[0];
    private int rows;
    private long firstLine;

    /** The columns of a typed file, whose records name their members. Only strings have a text in the block. */
    public interface Typed {
        List<String> names();

        ValueKind kindOf(int column);

        /** Fills in the {@code PlainValue}s of a column that is not of strings, by the block's indexes. */
        void readPlain(int column, int[] shapes, long[] values);

        /** Returns a record whose only member is this value of such a column. */
        RawRecord spell(int column, int row);
    }

    /** @param typed null for the fields of a tabular file */
    public FieldBlock(int width, int mostRows, @Nullable Typed typed) {
        this.typed = typed;
        this.width = width;
        this.capacity = Math.max(1, Math.min(Math.min(mostRows, MOST_ROWS), MOST_FIELDS / Math.max(1, width)));
        this.starts = new int[width * capacity];
        this.ends = new int[starts.length];
        this.marked = new boolean[starts.length];
    }

    public int width() {
        return width;
    }

    public int capacity() {
        return capacity;
    }

    public int rows() {
        return rows;
    }

    public long firstLine() {
        return firstLine;
    }

    /** Returns the index of a column's first field. Columns count from 0. */
    public int first(int column) {
        return column * capacity;
    }

    public byte[] bytes() {
        return bytes;
    }

    public int[] starts() {
        return starts;
    }

    public int[] ends() {
        return ends;
    }

    public @Nullable Typed typed() {
        return typed;
    }

    /** Returns the kind of a column's values, ignoring quotes and nulls. */
    public ValueKind kindOf(int column) {
        return typed == null ? ValueKind.TEXT : typed.kindOf(column);
    }

    public ValueKind kind(int column, int row) {
        boolean isMarked = marked[first(column) + row];
        if (typed == null) {
            return isMarked ? ValueKind.QUOTED_TEXT : ValueKind.TEXT;
        }
        return isMarked ? typed.kindOf(column) : ValueKind.NULL;
    }

    /** Returns whether the field holds nothing, not even quotes; in a typed file, whether it is null. */
    public boolean isBare(int index) {
        return starts[index] == ends[index] && !marked[index];
    }

    /** Sets a field. It is marked when it stands in quotes or, in a typed file, is not null. */
    public void set(int index, int start, int end, boolean isMarked) {
        starts[index] = start;
        ends[index] = end;
        marked[index] = isMarked;
    }

    /** Finishes the block, once a reader has set its fields. */
    public void complete(byte[] buffer, int rowCount, long line) {
        bytes = buffer;
        rows = rowCount;
        firstLine = line;
    }
}
