package dev.autoload.rows;

import dev.autoload.parquet.OutputCell;
import dev.autoload.parquet.PartWriter;
import dev.autoload.parquet.PhysicalType;
import dev.autoload.parquet.ValueWriter;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.Field;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns the packed values of a {@link PackedRow} into objects and Parquet, and objects into packed values. */
public final class RowValues {
    private static final int LONG_DIGITS = 18;

    private RowValues() {}

    /** Returns a value as {@link PartWriter#writeRow} takes it. */
    public static @Nullable Object get(PackedRow row, int column, DataType type) {
        if (row.isNull(column)) {
            return null;
        }
        if (type instanceof Scalar scalar) {
            return getScalar(row, column, scalar);
        }
        if (type instanceof DataType.Decimal decimal) {
            return row.isNumber(column)
                    ? BigDecimal.valueOf(row.number(column), decimal.scale())
                    : new BigDecimal(
                            new BigInteger(row.bytes, row.contentStart(column), row.length(column)), decimal.scale());
        }
        PackedRow nested = row.nested(column);
        List<@Nullable Object> values = new ArrayList<>();
        for (int i = 0; i < nested.width(); i++) {
            values.add(get(nested, i, typeWithin(type, i)));
        }
        return values;
    }

    private static Object getScalar(PackedRow row, int column, Scalar type) {
        return switch (type) {
            case STRING -> row.text(column);
            case BINARY -> Arrays.copyOfRange(row.bytes, row.contentStart(column), row.starts[column + 1]);
            case BOOLEAN -> Boolean.valueOf(row.isTrue(column));
            case BYTE, SHORT, INT -> Integer.valueOf((int) row.number(column));
            case LONG -> Long.valueOf(row.number(column));
            case FLOAT -> Float.valueOf(Float.intBitsToFloat((int) row.number(column)));
            case DOUBLE -> Double.valueOf(Double.longBitsToDouble(row.number(column)));
            case DATE -> LocalDate.ofEpochDay(row.number(column));
            case TIMESTAMP -> Instant.EPOCH.plus(row.number(column), ChronoUnit.MICROS);
        };
    }

    /** Takes what {@link #get} returns, or the bytes of a text. A decimal must have the type's scale. */
    public static RowBuilder add(RowBuilder out, DataType type, @Nullable Object value) {
        if (value == null) {
            return out.addNull();
        }
        if (value instanceof byte[] bytes) {
            return out.addBytes(bytes, 0, bytes.length);
        }
        if (type instanceof Scalar scalar) {
            return addScalar(out, scalar, value);
        }
        if (type instanceof DataType.Decimal decimal) {
            return addDecimal(out, decimal, ((BigDecimal) value).unscaledValue());
        }
        RowBuilder nested = new RowBuilder();
        int index = 0;
        for (Object each : (List<?>) value) {
            add(nested, typeWithin(type, index++), each);
        }
        return out.addNested(nested.build());
    }

    private static RowBuilder addScalar(RowBuilder out, Scalar type, Object value) {
        return switch (type) {
            case STRING, BINARY -> out.addText((String) value);
            case BOOLEAN -> out.addNumber((Boolean) value ? 1 : 0);
            case BYTE, SHORT, INT, LONG -> out.addNumber(((Number) value).longValue());
            case FLOAT -> out.addNumber(Float.floatToRawIntBits((Float) value));
            case DOUBLE -> out.addNumber(Double.doubleToRawLongBits((Double) value));
            case DATE -> out.addNumber(((LocalDate) value).toEpochDay());
            case TIMESTAMP -> out.addNumber(microsOf((Instant) value));
        };
    }

    public static long microsOf(Instant time) {
        return time.getEpochSecond() * 1_000_000 + time.getNano() / 1_000;
    }

    /** A long decimal is packed as a part stores it: big-endian, in the bytes that its precision needs. */
    private static RowBuilder addDecimal(RowBuilder out, DataType.Decimal type, BigInteger unscaled) {
        if (type.precision() <= LONG_DIGITS) {
            return out.addNumber(unscaled.longValueExact());
        }
        byte[] digits = unscaled.toByteArray();
        byte[] fixed = new byte[PhysicalType.widthOf(type)];
        Arrays.fill(fixed, (byte) (digits[0] >> 7));
        System.arraycopy(digits, 0, fixed, fixed.length - digits.length, digits.length);
        return out.addBytes(fixed, 0, fixed.length);
    }

    /** Writes the row's first columns, as many as the schema has, and ends the writer's row. */
    public static void write(PackedRow row, DataType.Struct schema, PartWriter out) throws IOException {
        List<Field> fields = schema.fields();
        for (int i = 0; i < fields.size(); i++) {
            write(row, i, fields.get(i).type(), out.column(i));
        }
        out.endRow();
    }

    public static void write(PackedRow row, int column, DataType type, OutputCell out) {
        if (row.isNull(column)) {
            out.writeNull();
        } else if (row.isNumber(column)) {
            writeNumber(row.number(column), type, out);
        } else if (type instanceof Scalar) {
            out.writeBytes(row.bytes, row.contentStart(column), row.starts[column + 1]);
        } else if (type instanceof DataType.Decimal) {
            out.writeDecimal((BigDecimal) Objects.requireNonNull(get(row, column, type)));
        } else {
            writeNested(row.nested(column), type, out);
        }
    }

    public static void writeText(String text, ValueWriter out) {
        byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
        out.writeBytes(utf8, 0, utf8.length);
    }

    private static void writeNumber(long number, DataType type, OutputCell out) {
        if (type == Scalar.DOUBLE) {
            out.writeDouble(Double.longBitsToDouble(number));
        } else if (type == Scalar.BOOLEAN) {
            out.writeBoolean(number != 0);
        } else if (type == Scalar.FLOAT) {
            out.writeFloat(Float.intBitsToFloat((int) number));
        } else {
            out.writeLong(number);
        }
    }

    private static void writeNested(PackedRow values, DataType type, OutputCell out) {
        if (type instanceof DataType.ListOf list) {
            out.beginList();
            for (int i = 0; i < values.width(); i++) {
                write(values, i, list.element(), out.nextElement());
            }
            out.endList();
        } else {
            out.beginStruct();
            for (int i = 0; i < values.width(); i++) {
                write(values, i, typeWithin(type, i), out.field(i));
            }
            out.endStruct();
        }
    }

    /** Returns the type of a list's elements, or of a struct's member. */
    static DataType typeWithin(DataType nested, int index) {
        return nested instanceof DataType.ListOf list
                ? list.element()
                : ((DataType.Struct) nested).fields().get(index).type();
    }
}
