package dev.autoload.rows;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Spells scalar values as SQL does, and reads them back. Values are as {@link RowValues#get} returns them. */
public final class ValueText {
    private static final Pattern WITH_OFFSET = Pattern.compile(".*T.*(Z|[+-]\\d\\d:\\d\\d)");

    private ValueText() {}

    /** Gives a double the digits that it was read from. Java 17's own are sometimes longer: 2e23 has 1.9999999999999998E23. */
    public static String of(Object value) {
        if (value instanceof Double number) {
            return NumberOutput.toString(number, true);
        }
        if (value instanceof Instant time) {
            return DateTimeFormatter.ISO_LOCAL_DATE_TIME
                    .format(time.atOffset(ZoneOffset.UTC))
                    .replace('T', ' ');
        }
        if (value instanceof byte[] bytes) {
            return new String(bytes, StandardCharsets.UTF_8);
        }
        return value instanceof BigDecimal decimal ? decimal.toPlainString() : value.toString();
    }

    /** Returns null unless the text is a value of the type. Only a float or a double may round it. A time is in UTC unless it says otherwise. */
    public static @Nullable Object parse(String text, DataType type) {
        try {
            if (type instanceof DataType.Decimal decimal) {
                BigDecimal number = new BigDecimal(text).stripTrailingZeros();
                boolean fits = number.signum() == 0
                        || (number.scale() <= decimal.scale()
                                && (long) number.precision() - number.scale() <= decimal.precision() - decimal.scale());
                return fits ? number.setScale(decimal.scale(), RoundingMode.UNNECESSARY) : null;
            }
            return type instanceof Scalar scalar ? parseScalar(text, scalar) : null;
        } catch (NumberFormatException | ArithmeticException | DateTimeException notOfTheType) {
            return null;
        }
    }

    private static @Nullable Object parseScalar(String text, Scalar type) {
        return switch (type) {
            case STRING -> text;
            case BINARY -> text.getBytes(StandardCharsets.UTF_8);
            case BOOLEAN -> (text.equals("true") || text.equals("false")) ? Boolean.valueOf(text) : null;
            case BYTE -> Integer.valueOf(new BigDecimal(text).byteValueExact());
            case SHORT -> Integer.valueOf(new BigDecimal(text).shortValueExact());
            case INT -> Integer.valueOf(new BigDecimal(text).intValueExact());
            case LONG -> Long.valueOf(new BigDecimal(text).longValueExact());
            case FLOAT -> Float.valueOf(text);
            case DOUBLE -> Double.valueOf(text);
            case DATE -> LocalDate.parse(text);
            case TIMESTAMP -> parseTime(text.replace(' ', 'T'));
        };
    }

    private static @Nullable Instant parseTime(String text) {
        Instant time = WITH_OFFSET.matcher(text).matches()
                ? OffsetDateTime.parse(text).toInstant()
                : LocalDateTime.parse(text.contains("T") ? text : text + "T00:00")
                        .toInstant(ZoneOffset.UTC);
        return time.equals(time.truncatedTo(ChronoUnit.MICROS)) ? time : null;
    }
}
