package dev.autoload.rows;

import dev.autoload.parquet.Bytes;
import dev.autoload.parquet.PartColumn;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.Consumer;

/** Makes rows, a value at a time. It is reused from row to row, and is not thread-safe. */
public final class RowBuilder {
    private final Bytes packed = new Bytes();
    private int[] starts = new int[16];
    private int width;

    public RowBuilder addNull() {
        packed.putByte(PackedRow.NULL);
        return endValue();
    }

    /** Takes what {@link PackedRow#number} returns. */
    public RowBuilder addNumber(long value) {
        int length =
                value == 0 ? 0 : (Long.SIZE + Byte.SIZE - Long.numberOfLeadingZeros(value ^ value >> 63)) / Byte.SIZE;
        packed.putTagged(PackedRow.NUMBER + length, value, length);
        return endValue();
    }

    public RowBuilder addBytes(byte[] source, int start, int end) {
        int length = end - start;
        if (length <= PackedRow.MOST_SHORT_BYTES) {
            packed.putByte(PackedRow.SHORT_RUN + length);
        } else {
            packed.putByte(PackedRow.LONG_RUN);
            packed.putInt(length);
        }
        packed.put(source, start, length);
        return endValue();
    }

    public RowBuilder addText(String text) {
        byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
        return addBytes(utf8, 0, utf8.length);
    }

    /** Adds a struct's members, or a list's elements. */
    public RowBuilder addNested(PackedRow values) {
        return addBytes(values.bytes, 0, values.starts[values.width()]);
    }

    public RowBuilder add(PackedRow row, int column) {
        packed.put(row.bytes, row.starts[column], row.starts[column + 1] - row.starts[column]);
        return endValue();
    }

    /** Adds the values of another row, from {@code first} up to but not including {@code end}. */
    public RowBuilder add(PackedRow row, int first, int end) {
        int shift = packed.size() - row.starts[first];
        packed.put(row.bytes, row.starts[first], row.starts[end] - row.starts[first]);
        if (width + end - first >= starts.length) {
            starts = Arrays.copyOf(starts, 2 * (width + end - first));
        }
        for (int column = first; column < end; column++) {
            starts[++width] = row.starts[column + 1] + shift;
        }
        return this;
    }

    RowBuilder add(PartColumn column) {
        if (column.isNull()) {
            return addNull();
        }
        return column.holdsBytes() ? addBytes(column.bytes(), column.start(), column.end()) : addNumber(column.bits());
    }

    /** Returns the row, and starts the next. */
    public PackedRow build() {
        PackedRow row = new PackedRow(packed.array(), 0, Arrays.copyOf(starts, width + 1));
        packed.resize(0);
        width = 0;
        return row;
    }

    /** Returns the row with another value in one column, which the action adds. */
    public static PackedRow replace(PackedRow row, int column, Consumer<RowBuilder> value) {
        RowBuilder out = new RowBuilder().add(row, 0, column);
        value.accept(out);
        return out.add(row, column + 1, row.width()).build();
    }

    private RowBuilder endValue() {
        if (++width == starts.length) {
            starts = Arrays.copyOf(starts, 2 * width);
        }
        starts[width] = packed.size();
        return this;
    }
}
