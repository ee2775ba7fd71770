package dev.autoload.parquet;

import dev.autoload.type.DataType;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * A column as Parquet stores it: one scalar of the schema, at any depth.
 *
 * @param outerList the list around it that is itself in no list
 */
record Leaf(
        DataType type,
        PhysicalType storage,
        int width,
        Nesting nesting,
        @Nullable ListWriter outerList) {
    static Leaf of(DataType type, Nesting nesting) {
        ListWriter outer = null;
        for (ListWriter list = nesting.list(); list != null; list = list.nesting.list()) {
            outer = list;
        }
        return new Leaf(type, PhysicalType.of(type), PhysicalType.widthOf(type), nesting, outer);
    }

    /** Returns the column that {@link ColumnStats} counts this leaf under. */
    Nesting tableColumn() {
        return outerList == null ? nesting : outerList.nesting;
    }

    /** Decodes a buffered value that is not binary, without its length, to the class that {@link ColumnStats} names. */
    Serializable decode(byte[] value) {
        if (type instanceof DataType.Decimal decimal) {
            return storage == PhysicalType.FIXED
                    ? new BigDecimal(new BigInteger(value), decimal.scale())
                    : BigDecimal.valueOf(Bytes.wholeNumberAt(value, 0, width), decimal.scale());
        }
        return switch ((DataType.Scalar) type) {
            case STRING, BINARY -> new String(value, StandardCharsets.UTF_8);
            case BOOLEAN -> Boolean.valueOf(value[0] != 0);
            case BYTE, SHORT, INT -> Integer.valueOf(Bytes.intAt(value, 0));
            case LONG -> Long.valueOf(Bytes.longAt(value, 0));
            case FLOAT -> Float.valueOf(Float.intBitsToFloat(Bytes.intAt(value, 0)));
            case DOUBLE -> Double.valueOf(Double.longBitsToDouble(Bytes.longAt(value, 0)));
            case DATE -> LocalDate.ofEpochDay(Bytes.intAt(value, 0));
            case TIMESTAMP -> Instant.EPOCH.plus(Bytes.longAt(value, 0), ChronoUnit.MICROS);
        };
    }
}
