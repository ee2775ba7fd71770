package dev.autoload.parquet;

import dev.autoload.type.DataType;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes values that are objects already, where speed does not count. */
final class JavaValues {
    private JavaValues() {}

    static void writeFields(DataType.Struct type, List<?> values, ValueWriter struct) {
        if (values.size() != type.fields().size()) {
            throw new IllegalArgumentException(values.size() + " values were given for " + type);
        }
        for (int i = 0; i < values.size(); i++) {
            write(type.fields().get(i).type(), values.get(i), struct.field(i));
        }
    }

    static void write(DataType type, @Nullable Object value, ValueWriter out) {
        if (value == null) {
            out.writeNull();
        } else if (type instanceof DataType.Struct struct) {
            out.beginStruct();
            writeFields(struct, (List<?>) value, out);
            out.endStruct();
        } else if (type instanceof DataType.ListOf list) {
            out.beginList();
            for (Object element : (List<?>) value) {
                write(list.element(), element, out.nextElement());
            }
            out.endList();
        } else if (type instanceof DataType.Scalar scalar) {
            writeScalar(scalar, value, out);
        } else {
            out.writeDecimal((BigDecimal) value);
        }
    }

    private static void writeScalar(DataType.Scalar type, Object value, ValueWriter out) {
        switch (type) {
            case STRING -> writeBytes(((String) value).getBytes(StandardCharsets.UTF_8), out);
            case BINARY -> writeBytes((byte[]) value, out);
            case BOOLEAN -> out.writeBoolean((Boolean) value);
            case BYTE, SHORT, INT, LONG -> out.writeLong(((Number) value).longValue());
            case FLOAT -> out.writeFloat((Float) value);
            case DOUBLE -> out.writeDouble((Double) value);
            case DATE -> out.writeLong(((LocalDate) value).toEpochDay());
            case TIMESTAMP -> out.writeLong(microsOf((Instant) value));
        }
    }

    private static void writeBytes(byte[] bytes, ValueWriter out) {
        out.writeBytes(bytes, 0, bytes.length);
    }

    private static long microsOf(Instant instant) {
        return Math.addExact(Math.multiplyExact(instant.getEpochSecond(), 1_000_000L), instant.getNano() / 1_000);
    }
}
