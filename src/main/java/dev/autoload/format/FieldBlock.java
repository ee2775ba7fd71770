package dev.autoload.format;

import dev.autoload.type.ValueKind;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some records without a fault, one to a line, laid out so that they can be taken a column at a time. A field's
 * index is {@link #first} of its column plus its row. It is reused from block to block, and not thread-safe.
 */
public final class FieldBlock {
    // Few enough for the processor's cache, and no power of two, at which all columns would share its sets.
    private static final int MOST_ROWS = 250;
    private static final int MOST_FIELDS = 1 << 15;

    private static final int MISSING = -1;

    private static final boolean[] ALL_MARKED = new boolean[MOST_FIELDS];

    static {
        Arrays.fill(ALL_MARKED, true);
    }

    private final int width;
    private final int capacity;
    private final int[] starts;
    private final int[] ends;
    private final boolean[] marked;
    private final @Nullable Typed typed;
    private byte[] bytes = new byte[0];
    private int rows;
    private long firstLine;

    /** The columns of a file whose records name their members, and whose values have kinds. */
    public interface Typed {
        List<String> names();

        ValueKind kindOf(int column);
    }

    /** The columns of a binary file. Only its strings have a text in the block. */
    public interface Encoded extends Typed {
        /** Returns the array that a column's strings are slices of. A whole long can be read at the start of each. */
        byte[] bytes(int column);

        /** Fills in the {@code PlainValue}s of a column that is not of strings, by the block's indexes. */
        void readPlain(int column, int[] shapes, long[] values);

        /** Returns a record whose only member is this value of such a column. */
        RawRecord spell(int column, int row);

        /** Returns, by the block's indexes, the values that are not strings as the file stores them. */
        long[] storedValues();

        /** Returns the row group that the block is part of, or null if its pages cannot be copied. */
        @Nullable
        StoredGroup group();
    }

    /** The columns of records that may lack members, and may have objects and lists in them. */
    public interface Nested extends Typed {
        /**
         * Returns null for a column of scalars. For objects it returns a block with a row for each that is not null. For
         * lists it returns a block with a row for each element, which has one column unless all lists are empty.
         */
        @Nullable
        FieldBlock inner(int column);

        /** Returns which of the outermost block's rows this row is part of. */
        int recordOf(int row);
    }

    /** @param typed null for the fields of a tabular file */
    public FieldBlock(int width, int mostRows, @Nullable Typed typed) {
        this(typed, width, Math.min(mostRows, MOST_ROWS));
    }

    private FieldBlock(@Nullable Typed typed, int width, int mostRows) {
        this.typed = typed;
        this.width = width;
        this.capacity = Math.max(1, Math.min(mostRows, MOST_FIELDS / Math.max(1, width)));
        this.starts = new int[width * capacity];
        this.ends = new int[starts.length];
        this.marked = new boolean[starts.length];
    }

    /** Returns a block that may have more rows than others, since a record may have many list elements. */
    public static FieldBlock nested(int width, int mostRows, Nested columns) {
        return new FieldBlock(columns, width, mostRows);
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

    public long lineOf(int row) {
        return firstLine + (typed instanceof Nested nested ? nested.recordOf(row) : row);
    }

    /** Returns what {@link Nested#inner} does, or null for a flat block. */
    public @Nullable FieldBlock inner(int column) {
        return typed instanceof Nested nested ? nested.inner(column) : null;
    }

    /** Returns the index of a column's first field. Columns count from 0. */
    public int first(int column) {
        return column * capacity;
    }

    /** Returns the array that a column's fields are slices of. */
    public byte[] bytes(int column) {
        return typed instanceof Encoded encoded ? encoded.bytes(column) : bytes;
    }

    public int columnOf(int index) {
        return index / capacity;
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

    /** Returns the first index in the range whose field is bare, or else the range's end. */
    public int nextBare(int fromIndex, int toIndex) {
        // In a typed file nearly all fields are marked, and a comparison passes many at once.
        int unmarked =
                typed == null ? 0 : Arrays.mismatch(marked, fromIndex, toIndex, ALL_MARKED, 0, toIndex - fromIndex);
        int index = unmarked < 0 ? toIndex : fromIndex + unmarked;
        while (index < toIndex && (marked[index] || starts[index] != ends[index])) {
            index++;
        }
        return index;
    }

    /** Marks a range of fields as not null, in a column that never has texts. */
    public void setEncoded(int fromIndex, int toIndex) {
        Arrays.fill(marked, fromIndex, toIndex, true);
    }

    /** Returns whether the row lacks the member. Such a field is also bare. */
    public boolean isMissing(int index) {
        return starts[index] == MISSING;
    }

    /** Counts the rows that have the member, be it only as a null. */
    public int countPresent(int column) {
        int count = 0;
        for (int index = first(column); index < first(column) + rows; index++) {
            count += isMissing(index) ? 0 : 1;
        }
        return count;
    }

    /** Returns how many rows of the {@link #inner} block belong to this object or list, or -1 if it is null. */
    public int innerRows(int index) {
        return marked[index] ? ends[index] : -1;
    }

    /** Sets a field that is an object or a list, to which so many rows of the {@link #inner} block belong. */
    public void setContainer(int index, int innerRows) {
        set(index, 0, innerRows, true);
    }

    /** Makes every field of the first rows missing. */
    public void setMissing(int rowCount) {
        for (int from = 0; from < starts.length; from += capacity) {
            Arrays.fill(starts, from, from + rowCount, MISSING);
            Arrays.fill(ends, from, from + rowCount, MISSING);
            Arrays.fill(marked, from, from + rowCount, false);
        }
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
        complete(rowCount, line);
    }

    /** Finishes a block whose columns are {@link Encoded}. */
    public void complete(int rowCount, long line) {
        rows = rowCount;
        firstLine = line;
    }

    /** Makes the lines count from an earlier start, here and in the inner blocks. */
    public void addLinesBefore(long lines) {
        firstLine += lines;
        for (int column = 0; column < width; column++) {
            FieldBlock inner = inner(column);
            if (inner != null) {
                inner.addLinesBefore(lines);
            }
        }
    }
}
