package dev.autoload.rows;

import dev.autoload.parquet.Bytes;
import dev.autoload.parquet.PartColumn;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;

/**
 * Hashes keys, in one way from a row and in a quicker one from a block of a column. Keys that a {@link RowOrder} finds
 * equal have equal hashes.
 */
final class KeyHashes {
    private static final long MIXER = 0x9E3779B97F4A7C15L;

    private KeyHashes() {}

    /** Tells whether equal values of the type are stored as equal bytes, so that a column can be hashed as it is. */
    static boolean isPlain(DataType type) {
        return type instanceof DataType.Decimal
                || (type instanceof Scalar && type != Scalar.DOUBLE && type != Scalar.FLOAT);
    }

    /** Hashes all of the row's values. */
    static long of(PackedRow row, DataType.Struct schema) {
        long hash = 0;
        for (int column = 0; column < row.width(); column++) {
            hash = with(hash, of(row, column, schema.fields().get(column).type()));
        }
        return hash;
    }

    static long of(PackedRow row, int column, DataType type) {
        if (!isPlain(type)) {
            Bytes spelt = new Bytes();
            RowOrder.spell(row, column, type, spelt);
            return ofBytes(spelt.array(), 0, spelt.size());
        }
        return row.isNumber(column)
                ? row.number(column)
                : ofBytes(row.bytes, row.contentStart(column), row.starts[column + 1]);
    }

    /** Adds the next values of a plain column to the hashes of so many rows. */
    static void add(PartColumn column, long[] hashes, int rows) {
        boolean holdsBytes = column.holdsBytes();
        column.startRows(rows);
        for (int i = 0; i < rows; i++) {
            column.take();
            long value = column.isNull()
                    ? 0
                    : holdsBytes ? ofBytes(column.bytes(), column.start(), column.end()) : column.bits();
            hashes[i] = with(hashes[i], value);
        }
    }

    static long with(long hash, long value) {
        long mixed = (hash + value) * MIXER;
        mixed = (mixed ^ mixed >>> 32) * MIXER;
        return mixed ^ mixed >>> 29;
    }

    /** An empty text gives 0, as a null does, since a partition stores the one as the other. */
    private static long ofBytes(byte[] bytes, int start, int end) {
        long hash = (long) end - start;
        int at = start;
        for (; at + Long.BYTES <= end; at += Long.BYTES) {
            hash = with(hash, Bytes.longAt(bytes, at));
        }
        long rest = 0;
        for (; at < end; at++) {
            rest = rest << Byte.SIZE | (bytes[at] & 0xFF);
        }
        return with(hash, rest);
    }
}
