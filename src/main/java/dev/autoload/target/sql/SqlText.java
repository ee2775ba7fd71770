package dev.autoload.target.sql;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.NumberOutput;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.Field;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Converts values to and from the text that databases read and write. Times without an offset are in UTC, as every session is. */
final class SqlText {
    /** Keeps every digit of a number. */
    static final ObjectMapper JSON = new ObjectMapper()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .setNodeFactory(new JsonNodeFactory(true));

    private static final int DATE_LENGTH = 10;

    private SqlText() {}

    /** Returns a scalar's text. A float or a double has the fewest digits that give it back. */
    static String of(Object value) {
        if (value instanceof Double number) {
            return NumberOutput.toString(number.doubleValue(), true);
        }
        if (value instanceof Float number) {
            return NumberOutput.toString(number.floatValue(), true);
        }
        if (value instanceof Instant time) {
            LocalDateTime utc = LocalDateTime.ofInstant(time, ZoneOffset.UTC);
            return utc.toLocalDate() + " " + utc.toLocalTime()
                    + (utc.getSecond() == 0 && utc.getNano() == 0 ? ":00" : "");
        }
        if (value instanceof byte[] bytes) {
            return Base64.getEncoder().encodeToString(bytes);
        }
        return value instanceof BigDecimal number ? number.toPlainString() : value.toString();
    }

    /** Parses an ISO date, with or without a time and an offset. */
    static Instant parseTime(String text) {
        if (text.length() <= DATE_LENGTH) {
            return LocalDate.parse(text).atStartOfDay(ZoneOffset.UTC).toInstant();
        }
        TemporalAccessor time = DateTimeFormatter.ISO_DATE_TIME.parseBest(
                text.replaceFirst(" ", "T"), OffsetDateTime::from, LocalDateTime::from);
        return time instanceof LocalDateTime local ? local.toInstant(ZoneOffset.UTC) : Instant.from(time);
    }

    static long microsOf(Instant time) {
        return Math.addExact(Math.multiplyExact(time.getEpochSecond(), 1_000_000L), time.getNano() / 1000);
    }

    /** Returns a value of {@link PartReader}'s as JSON. */
    static byte[] json(DataType type, Object value) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonGenerator json = JSON.createGenerator(bytes)) {
            write(json, type, value);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return bytes.toByteArray();
    }

    private static void write(JsonGenerator json, DataType type, @Nullable Object value) throws IOException {
        if (value == null) {
            json.writeNull();
        } else if (type instanceof DataType.Struct struct) {
            json.writeStartObject();
            for (int i = 0; i < struct.fields().size(); i++) {
                json.writeFieldName(struct.fields().get(i).name());
                write(json, struct.fields().get(i).type(), ((List<?>) value).get(i));
            }
            json.writeEndObject();
        } else if (type instanceof DataType.ListOf list) {
            json.writeStartArray();
            for (Object element : (List<?>) value) {
                write(json, list.element(), element);
            }
            json.writeEndArray();
        } else if (value instanceof Boolean
                || (value instanceof Number number && Double.isFinite(number.doubleValue()))) {
            json.writeRawValue(of(value));
        } else {
            byte[] text = (value instanceof Instant ? value.toString() : of(value)).getBytes(StandardCharsets.UTF_8);
            json.writeUTF8String(text, 0, text.length);
        }
    }

    /** Turns what {@link QueryResults} gave into a value of this type, as {@link PartWriter#writeRow} takes it. */
    static @Nullable Object typed(DataType type, @Nullable Object value) throws IOException {
        if (value == null) {
            return null;
        }
        if (isNested(type)) {
            Object tree = value instanceof String text ? JSON.readValue(text, Object.class) : value;
            List<@Nullable Object> values = new ArrayList<>();
            if (type instanceof DataType.Struct struct && tree instanceof Map<?, ?> members) {
                for (Field field : struct.fields()) {
                    values.add(typed(field.type(), members.get(field.name())));
                }
            } else if (type instanceof DataType.ListOf list && tree instanceof List<?> elements) {
                for (Object element : elements) {
                    values.add(typed(list.element(), element));
                }
            } else if (tree != null) {
                throw new IllegalArgumentException("it is not " + type);
            }
            return tree == null ? null : values;
        }
        String text = value instanceof List || value instanceof Map ? JSON.writeValueAsString(value) : of(value);
        if (!(type instanceof Scalar scalar)) {
            return new BigDecimal(text);
        }
        return switch (scalar) {
            case STRING -> text;
            case BINARY -> Base64.getDecoder().decode(text);
            case BOOLEAN -> Boolean.valueOf(text.equals("true") || text.equals("1"));
            case BYTE, SHORT, INT, LONG -> Long.valueOf(new BigDecimal(text).longValueExact());
            case FLOAT -> Float.valueOf(text);
            case DOUBLE -> Double.valueOf(text);
            case DATE -> LocalDate.ofInstant(parseTime(text), ZoneOffset.UTC);
            case TIMESTAMP -> parseTime(text);
        };
    }

    static boolean isNested(DataType type) {
        return type instanceof DataType.Struct || type instanceof DataType.ListOf;
    }
}
