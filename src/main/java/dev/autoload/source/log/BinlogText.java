package dev.autoload.source.log;

import io.debezium.connector.binlog.event.BinlogDateTimeValue;
import io.debezium.connector.binlog.event.BinlogDateValue;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.Year;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.BitSet;
import java.util.Locale;

/**
 * Spells the values of the binlog as far as that needs no column's type; {@link BinlogValues} does the rest. Times have six
 * digits of a second. Public since it is made by name.
 */
public final class BinlogText extends TextConverter {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS", Locale.ROOT);
    private static final int ZERO_YEAR = 1900;

    /** The connector finds the nanoseconds by way of a double, and can be one short. */
    private static final int ROUNDING_NANOS = 500;

    @Override
    byte[] bytesOf(Object value) {
        return utf8(textOf(value));
    }

    private static String textOf(Object value) {
        if (value instanceof BigDecimal number) {
            return number.toPlainString();
        }
        if (value instanceof BitSet bits) {
            return Long.toBinaryString(bits.isEmpty() ? 0 : bits.toLongArray()[0]);
        }
        if (value instanceof Year year) {
            return year.getValue() == ZERO_YEAR ? "0000" : year.toString();
        }
        if (value instanceof LocalDateTime time) {
            return TIME.format(time.plusNanos(ROUNDING_NANOS));
        }
        if (value instanceof ZonedDateTime time) {
            return textOf(time.toLocalDateTime());
        }
        if (value instanceof Duration span) {
            Duration size = span.abs().plusNanos(ROUNDING_NANOS);
            return (span.isNegative() ? "-" : "")
                    + clock(size.toHours(), size.toMinutesPart(), size.toSecondsPart(), size.toNanosPart());
        }
        if (value instanceof BinlogDateTimeValue time) {
            return dayOf(time) + " "
                    + clock(time.getHour(), time.getMinute(), time.getSecond(), time.getNanos() + ROUNDING_NANOS);
        }
        return value instanceof BinlogDateValue date ? dayOf(date) : value.toString();
    }

    private static String dayOf(BinlogDateValue date) {
        return String.format(Locale.ROOT, "%04d-%02d-%02d", date.getYear(), date.getMonth(), date.getDay());
    }

    private static String clock(long hours, int minutes, int seconds, int nanos) {
        return String.format(Locale.ROOT, "%02d:%02d:%02d.%06d", hours, minutes, seconds, nanos / 1000);
    }
}
