package dev.autoload.source.log;

import io.debezium.connector.postgresql.PostgresValueConverter;
import io.debezium.connector.postgresql.UnchangedToastedReplicationMessageColumn;
import io.debezium.data.SpecialValueDecimal;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.SignStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.postgresql.util.PGInterval;
import org.postgresql.util.PGobject;

/** Gives back the text that PostgreSQL sent, for the values that the connector has parsed. Public since it is made by name. */
public final class PostgresText extends TextConverter {
    private static final Pattern JAVA_DOUBLE = Pattern.compile("\\d+\\.\\d+(E-?\\d+)?");
    private static final DateTimeFormatter CLOCK = new DateTimeFormatterBuilder()
            .appendPattern("HH:mm:ss")
            .appendFraction(ChronoField.NANO_OF_SECOND, 0, 6, true)
            .toFormatter(Locale.ROOT);
    private static final DateTimeFormatter DAY = new DateTimeFormatterBuilder()
            .appendValue(ChronoField.YEAR_OF_ERA, 4, 9, SignStyle.NORMAL)
            .appendPattern("-MM-dd")
            .toFormatter(Locale.ROOT);
    private static final Map<Object, String> INFINITIES = Map.of(
            PostgresValueConverter.POSITIVE_INFINITY_LOCAL_DATE, "infinity",
            PostgresValueConverter.NEGATIVE_INFINITY_LOCAL_DATE, "-infinity",
            PostgresValueConverter.POSITIVE_INFINITY_INSTANT, "infinity",
            PostgresValueConverter.NEGATIVE_INFINITY_INSTANT, "-infinity",
            PostgresValueConverter.POSITIVE_INFINITY_OFFSET_DATE_TIME, "infinity",
            PostgresValueConverter.NEGATIVE_INFINITY_OFFSET_DATE_TIME, "-infinity");

    @Override
    byte[] bytesOf(Object value) {
        return UnchangedToastedReplicationMessageColumn.isUnchangedToastedValue(value)
                ? Change.UNCHANGED
                : utf8(textOf(value));
    }

    private static String textOf(Object value) {
        if (value instanceof Boolean truth) {
            return truth ? "t" : "f";
        }
        if (value instanceof SpecialValueDecimal number) {
            return number.getDecimalValue()
                    .map(BigDecimal::toPlainString)
                    .orElseGet(() -> Double.toString(number.toDouble()));
        }
        if (value instanceof BigDecimal money) {
            return money.toPlainString();
        }
        if (value instanceof Temporal time) {
            return INFINITIES.containsKey(time) ? INFINITIES.get(time) : textOfTime(time);
        }
        if (value instanceof PGInterval interval) {
            return textOfInterval(interval);
        }
        if (value instanceof PGobject shape) {
            return JAVA_DOUBLE
                    .matcher(String.valueOf(shape.getValue()))
                    .replaceAll(number -> FloatText.ofPostgres(Double.parseDouble(number.group())));
        }
        return value.toString();
    }

    private static String textOfTime(Temporal time) {
        if (time instanceof LocalTime clock) {
            return CLOCK.format(clock);
        }
        Temporal local = time instanceof Instant instant ? LocalDateTime.ofInstant(instant, ZoneOffset.UTC) : time;
        if (!local.isSupported(ChronoField.YEAR_OF_ERA)) {
            return local.toString();
        }
        return DAY.format(local)
                + (local instanceof LocalDate ? "" : " " + CLOCK.format(local))
                + (local instanceof OffsetDateTime ? "+00" : "")
                + (local.get(ChronoField.ERA) == 0 ? " BC" : "");
    }

    private static String textOfInterval(PGInterval interval) {
        BigDecimal seconds =
                BigDecimal.valueOf(interval.getWholeSeconds() * 1_000_000L + interval.getMicroSeconds(), 6);
        String days = part(interval.getYears(), "Y") + part(interval.getMonths(), "M") + part(interval.getDays(), "D");
        String clock = part(interval.getHours(), "H")
                + part(interval.getMinutes(), "M")
                + (seconds.signum() == 0 ? "" : seconds.stripTrailingZeros().toPlainString() + "S");
        return clock.isEmpty() && days.isEmpty() ? "PT0S" : "P" + days + (clock.isEmpty() ? "" : "T" + clock);
    }

    private static String part(int count, String unit) {
        return count == 0 ? "" : count + unit;
    }
}
