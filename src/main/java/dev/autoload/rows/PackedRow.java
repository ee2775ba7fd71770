package dev.autoload.rows;

import dev.autoload.parquet.Bytes;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An immutable row, packed into bytes so that it can be compared, sorted and spilled without an object for each value.
 * It does not know its schema. Each value is a tag, and then nothing, a number of up to eight bytes, or a run of bytes.
 * A struct or a list is a run of bytes that holds a row.
 */
public final class PackedRow implements Serializable {
    static final int NULL = 0;
    /** A number's tag is this plus its length. */
    static final int NUMBER = 1;
    /** This tag is followed by the length of a run of bytes, as an int. */
    static final int LONG_RUN = 10;
    /** A short run's tag is this plus its length. */
    static final int SHORT_RUN = 16;

    static final int MOST_SHORT_BYTES = 255 - SHORT_RUN;

    /** It is padded, so that a whole long can be read at any value. */
    final byte[] bytes;
    /** Holds where each value starts, and where the last one ends. */
    final int[] starts;

    PackedRow(byte[] packed, int offset, int[] starts) {
        int size = starts[starts.length - 1];
        this.bytes = new byte[size + Long.BYTES];
        this.starts = starts;
        System.arraycopy(packed, offset, bytes, 0, size);
    }

    /** Returns the row of so many values that {@link #packInto} wrote at the offset. */
    public static PackedRow unpack(byte[] packed, int offset, int width) {
        int[] starts = new int[width + 1];
        for (int i = 0, at = offset; i < width; i++) {
            at = endOf(packed, at);
            starts[i + 1] = at - offset;
        }
        return new PackedRow(packed, offset, starts);
    }

    private static int endOf(byte[] packed, int at) {
        int tag = packed[at] & 0xFF;
        if (tag < LONG_RUN) {
            return at + Math.max(1, tag);
        }
        return tag == LONG_RUN ? at + 1 + Integer.BYTES + Bytes.intAt(packed, at + 1) : at + 1 + tag - SHORT_RUN;
    }

    public void packInto(Bytes out) {
        out.put(bytes, 0, starts[width()]);
    }

    public int width() {
        return starts.length - 1;
    }

    public boolean isNull(int column) {
        return bytes[starts[column]] == NULL;
    }

    /** Returns false for a null. */
    public boolean isTrue(int column) {
        return bytes[starts[column]] > NUMBER;
    }

    /**
     * Returns a whole number, days, microseconds, a float's or a double's bits, a boolean as 0 or 1, or the unscaled value
     * of a decimal of up to 18 digits. A null gives 0.
     */
    public long number(int column) {
        int at = starts[column];
        int unused = Long.SIZE - Byte.SIZE * (bytes[at] - NUMBER);
        return unused >= Long.SIZE ? 0 : Bytes.longAt(bytes, at + 1) << unused >> unused;
    }

    /** Returns an empty text for a null. */
    public String text(int column) {
        return new String(bytes, contentStart(column), length(column), StandardCharsets.UTF_8);
    }

    /** Returns how many bytes a text or a binary value has. */
    public int length(int column) {
        return starts[column + 1] - contentStart(column);
    }

    /** Returns the members of a struct, or the elements of a list. A null has none. */
    public PackedRow nested(int column) {
        int count = 0;
        for (int at = contentStart(column); at < starts[column + 1]; at = endOf(bytes, at)) {
            count++;
        }
        return unpack(bytes, contentStart(column), count);
    }

    /** Returns the elements of a list of texts. */
    public List<String> texts(int column) {
        PackedRow elements = nested(column);
        return IntStream.range(0, elements.width()).mapToObj(elements::text).toList();
    }

    /** Tells whether both rows hold the very same value, or both a null. */
    public boolean hasSame(int column, PackedRow other, int otherColumn) {
        return Arrays.equals(
                bytes,
                starts[column],
                starts[column + 1],
                other.bytes,
                other.starts[otherColumn],
                other.starts[otherColumn + 1]);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PackedRow row && Arrays.equals(bytes, row.bytes) && width() == row.width();
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bytes);
    }

    boolean isNumber(int column) {
        return (bytes[starts[column]] & 0xFF) < LONG_RUN;
    }

    int contentStart(int column) {
        return starts[column] + (bytes[starts[column]] == LONG_RUN ? 1 + Integer.BYTES : 1);
    }
}
