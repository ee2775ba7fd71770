package dev.autoload.target.postgres;

import dev.autoload.parquet.PartColumn;
import dev.autoload.parquet.PartReader;
import dev.autoload.target.sql.BulkLoad;
import dev.autoload.target.sql.BulkRows;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalDate;

/** Writes PostgreSQL's binary COPY format, which spares both ends the spelling of numbers and times. */
final class BinaryCopyRows extends BulkRows {
    private static final byte[] SIGNATURE = {'P', 'G', 'C', 'O', 'P', 'Y', '\n', -1, '\r', '\n', 0};
    private static final long DAYS_TO_2000 = LocalDate.of(2000, 1, 1).toEpochDay();
    private static final long MICROS_TO_2000 = DAYS_TO_2000 * 86_400_000_000L;
    private static final int NULL = -1;

    BinaryCopyRows(BulkLoad load) {
        super(load);
        room(SIGNATURE.length + Long.BYTES).put(SIGNATURE).putLong(0);
    }

    /** The format converts nothing, so each column must be of its values' own kind. */
    static boolean suits(BulkLoad.Column column) {
        return column.type().isKindOf(column.source().type());
    }

    @Override
    protected void writeRow(PartReader row) {
        room(Short.BYTES).putShort((short) columns.length);
        for (BulkLoad.Column column : columns) {
            PartColumn value = row.scalar(column.index());
            ByteBuffer out = room(Integer.BYTES + Long.BYTES);
            if (value.isNull()) {
                out.putInt(NULL);
                continue;
            }
            switch (column.type().kind()) {
                case BOOLEAN -> out.putInt(1).put((byte) value.bits());
                case WHOLE -> writeWhole(out, value.bits(), column.type().size());
                case FLOAT -> out.putInt(Float.BYTES).putInt((int) value.bits());
                case DOUBLE -> out.putInt(Double.BYTES).putLong(value.bits());
                case DATE -> out.putInt(Integer.BYTES).putInt((int) (value.bits() - DAYS_TO_2000));
                case TIMESTAMP -> out.putInt(Long.BYTES).putLong(value.bits() - MICROS_TO_2000);
                default -> {
                    int length = value.end() - value.start();
                    room(Integer.BYTES + length).putInt(length).put(value.bytes(), value.start(), length);
                }
            }
        }
    }

    // A column can be narrowed between the check of its values and the load.
    private static void writeWhole(ByteBuffer out, long value, long bits) {
        if (bits == Long.SIZE) {
            out.putInt(Long.BYTES).putLong(value);
        } else if (bits == Integer.SIZE) {
            out.putInt(Integer.BYTES).putInt(Math.toIntExact(value));
        } else {
            out.putInt(Short.BYTES).putShort(BigInteger.valueOf(value).shortValueExact());
        }
    }

    @Override
    protected void writeEnd() {
        room(Short.BYTES).putShort((short) NULL);
    }
}
