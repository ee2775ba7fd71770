package dev.autoload.report.result;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.autoload.report.Json;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** Spells the values of a result. Nothing is rounded or cut here. */
final class ResultValues {

    private ResultValues() {}

    /** Spells a value for programs: ISO times, Base64 bytes, and JSON for what is nested. */
    static String text(Object value) {
        if (value instanceof BigDecimal decimal) {
            return decimal.toPlainString();
        }
        if (value instanceof Double || value instanceof Float) {
            return withoutNeedlessExponent((Number) value);
        }
        if (value instanceof byte[] bytes) {
            return Base64.getEncoder().encodeToString(bytes);
        }
        if (value instanceof LocalDateTime time) {
            return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time);
        }
        return value instanceof List || value instanceof Map
                ? Uncheck.get(() -> Json.text(json -> write(json, value)))
                : value.toString();
    }

    /** Spells a value for people, with a space between a date and its time. */
    static String shown(Object value) {
        return value instanceof Instant time
                ? text(LocalDateTime.ofInstant(time, ZoneOffset.UTC)).replace('T', ' ')
                : text(value);
    }

    // Java writes ten million as 1.0E7.
    private static String withoutNeedlessExponent(Number number) {
        String text = number.toString();
        double size = Math.abs(number.doubleValue());
        if (!text.contains("E") || size < 1e-7 || size >= 1e16) {
            return text;
        }
        BigDecimal exact = new BigDecimal(text).stripTrailingZeros();
        return exact.setScale(Math.max(exact.scale(), 1)).toPlainString();
    }

    static void write(JsonGenerator json, @Nullable Object value) throws IOException {
        if (value == null) {
            json.writeNull();
        } else if (value instanceof Boolean flag) {
            json.writeBoolean(flag);
        } else if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            json.writeNumber(text(number));
        } else if (value instanceof List<?> list) {
            json.writeStartArray();
            for (Object element : list) {
                write(json, element);
            }
            json.writeEndArray();
        } else if (value instanceof Map<?, ?> map) {
            json.writeStartObject();
            for (Map.Entry<?, ?> member : map.entrySet()) {
                json.writeFieldName(text(member.getKey()));
                write(json, member.getValue());
            }
            json.writeEndObject();
        } else {
            json.writeString(text(value));
        }
    }
}
