package dev.autoload.rows;

import dev.autoload.parquet.Bytes;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/**
 * Spells some columns of a row as bytes that compare, unsigned, as SQL orders the values. A null is the least value, the
 * two zeros of a double are equal, and NaN is the greatest. No spelling is the start of another, so they can be joined.
 */
public final class RowOrder implements Serializable {
    public static final RowOrder NONE = new RowOrder(new Column[0]);

    private static final int END = 0;
    private static final int ESCAPE = 1;
    private static final int PRESENT = 2;
    private static final int ZERO = 0x80;

    private record Column(int index, DataType type, boolean isDescending, boolean isEmptyNull)
            implements Serializable {}

    private final Column[] columns;

    private RowOrder(Column[] columns) {
        this.columns = columns;
    }

    public static RowOrder ascending(DataType.Struct schema, List<String> names) {
        return of(schema, names, false, List.of());
    }

    public static RowOrder descending(DataType.Struct schema, List<String> names) {
        return of(schema, names, true, List.of());
    }

    /** Returns the order of a table's key. A partition stores an empty text as null, so there the two are equal. */
    public static RowOrder ofKey(DataType.Struct schema, List<String> key, List<String> partitionColumns) {
        return of(schema, key, false, partitionColumns);
    }

    private static RowOrder of(
            DataType.Struct schema, List<String> names, boolean isDescending, List<String> partitions) {
        return new RowOrder(names.stream()
                .map(name -> {
                    int index = schema.require(name);
                    DataType type = schema.fields().get(index).type();
                    return new Column(
                            index,
                            type,
                            isDescending,
                            type == Scalar.STRING && partitions.stream().anyMatch(name::equalsIgnoreCase));
                })
                .toArray(Column[]::new));
    }

    public void spell(PackedRow row, Bytes out) {
        for (Column column : columns) {
            int start = out.size();
            if (column.isEmptyNull() && row.length(column.index()) == 0) {
                out.putByte(END);
            } else {
                spell(row, column.index(), column.type(), out);
            }
            for (int at = start; column.isDescending() && at < out.size(); at++) {
                out.array()[at] ^= (byte) 0xFF;
            }
        }
    }

    /** Compares two values of one type. */
    public static int compare(PackedRow left, PackedRow right, int column, DataType type) {
        Bytes both = new Bytes();
        spell(left, column, type, both);
        int middle = both.size();
        spell(right, column, type, both);
        return Arrays.compareUnsigned(both.array(), 0, middle, both.array(), middle, both.size());
    }

    static void spell(PackedRow row, int column, DataType type, Bytes out) {
        if (row.isNull(column)) {
            out.putByte(END);
        } else if (type == Scalar.DOUBLE) {
            spellFraction(Double.longBitsToDouble(row.number(column)), out);
        } else if (type == Scalar.FLOAT) {
            spellFraction(Float.intBitsToFloat((int) row.number(column)), out);
        } else if (row.isNumber(column)) {
            spellNumber(row.number(column), out);
        } else if (type instanceof Scalar) {
            spellBytes(row.bytes, row.contentStart(column), row.starts[column + 1], out);
        } else if (type instanceof DataType.Decimal) {
            out.putByte(PRESENT);
            out.putByte(row.bytes[row.contentStart(column)] ^ 0x80);
            out.put(row.bytes, row.contentStart(column) + 1, row.length(column) - 1);
        } else {
            PackedRow nested = row.nested(column);
            out.putByte(PRESENT);
            for (int i = 0; i < nested.width(); i++) {
                out.putByte(PRESENT);
                spell(nested, i, RowValues.typeWithin(type, i), out);
            }
            out.putByte(END);
        }
    }

    private static void spellFraction(double value, Bytes out) {
        long bits = Double.doubleToLongBits(value + 0.0);
        spellNumber(bits < 0 ? bits ^ Long.MAX_VALUE : bits, out);
    }

    /** The first byte gives the sign and the length, and the others are the number's, highest first. */
    public static void spellNumber(long value, Bytes out) {
        int length = (Long.SIZE + Byte.SIZE - 1 - Long.numberOfLeadingZeros(value ^ value >> 63)) / Byte.SIZE;
        out.putTagged(
                value < 0 ? ZERO - 1 - length : ZERO + length,
                Long.reverseBytes(value << (Long.SIZE - Byte.SIZE * length)),
                length);
    }

    private static void spellBytes(byte[] bytes, int start, int end, Bytes out) {
        out.putByte(PRESENT);
        int copied = start;
        for (int at = start; at < end; at++) {
            if ((bytes[at] & 0xFF) <= ESCAPE) {
                out.put(bytes, copied, at - copied);
                out.putByte(ESCAPE);
                copied = at;
            }
        }
        out.put(bytes, copied, end - copied);
        out.putByte(END);
    }
}
