package dev.autoload.format.change;

import dev.autoload.format.RawRecord;
import dev.autoload.format.typed.RecordBuilder;
import dev.autoload.problem.Notice;
import dev.autoload.type.ValueKind;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decodes dates and timestamps. One that is infinite becomes the first or last that a table can hold. */
final class TimeDecoder {
    private static final Notice INFINITE =
            Notice.warning("Some dates or timestamps are infinite, which a table cannot hold. They were loaded as the"
                    + " end of 9999-12-31, or the start of 0001-01-01.");
    private static final long POSITIVE_INFINITY = 9_223_372_036_825_200_000L;
    private static final long NEGATIVE_INFINITY = -9_223_372_036_832_400_000L;

    /**
     * Maps each day on which some version of Debezium puts an infinite date or timestamp to whether it means the
     * future. Most are what is left of a larger number after an overflow, so their signs say nothing.
     */
    private static final Map<Long, Boolean> INFINITE_DAYS = Map.ofEntries(
            Map.entry((long) Integer.MAX_VALUE, true),
            Map.entry((long) Integer.MIN_VALUE, false),
            Map.entry(2_146_033_979L, true),
            Map.entry(-2_147_472_692L, true),
            Map.entry(-2_147_472_691L, false),
            Map.entry(-622_191_234L, true),
            Map.entry(-622_191_233L, true),
            Map.entry(-625_821_272L, false),
            Map.entry(106_751_991L, true),
            Map.entry(-106_751_992L, false));

    /** No database has a date so many days from 1970. */
    private static final long ENDLESS_DAYS = 1L << 36;

    private static final long SECONDS_PER_DAY = 86_400;
    private static final int FIRST_DAY = (int) LocalDate.of(1, 1, 1).toEpochDay();
    private static final int LAST_DAY = (int) LocalDate.of(9999, 12, 31).toEpochDay();
    private static final int LONGEST_IN_MICROS = "2024-10-04T12:00:00.123456Z".length();

    private final RecordBuilder out;

    TimeDecoder(RecordBuilder out) {
        this.out = out;
    }

    /** @throws DateTimeException when it is outside the years 1 to 9999 */
    void date(long day) {
        if (isInfinite(day) && day == (int) day) {
            infinite(isFuture(day), true);
        } else {
            out.date(checked(day));
        }
    }

    /**
     * Adds a wall-clock time, given in units since 1970.
     *
     * @throws DateTimeException when it is outside the years 1 to 9999
     */
    void timestamp(long count, long perSecond) {
        if (count >= POSITIVE_INFINITY || count <= NEGATIVE_INFINITY) {
            infinite(count > 0, false);
        } else {
            checked(Math.floorDiv(count, perSecond * SECONDS_PER_DAY));
            out.timestamp(count, perSecond, false);
        }
    }

    /** @throws DateTimeException when it is not a date or timestamp in ISO's form, or is outside the years 1 to 9999 */
    void text(RawRecord record, int node, boolean isDate, boolean isInstant) {
        byte[] bytes = record.bytes();
        int start = record.start(node);
        int end = record.end(node);
        if (!isDate && isInstant && isCanonical(bytes, start, end)) {
            out.scalar(ValueKind.TIMESTAMP, bytes, start, end);
            return;
        }
        String text = record.text(node);
        if (text.equalsIgnoreCase("infinity") || text.equalsIgnoreCase("-infinity")) {
            infinite(text.charAt(0) != '-', isDate);
            return;
        }
        Instant time = isDate
                ? LocalDate.parse(text, DateTimeFormatter.ISO_DATE)
                        .atStartOfDay()
                        .toInstant(ZoneOffset.UTC)
                : parse(text);
        long day = Math.floorDiv(time.getEpochSecond(), SECONDS_PER_DAY);
        if (isInfinite(day)) {
            infinite(isFuture(day), isDate);
        } else if (isDate) {
            out.date(checked(day));
        } else {
            checked(day);
            out.timestampOf(time.getEpochSecond(), time.getNano(), isInstant);
        }
    }

    private static boolean isInfinite(long day) {
        return (day < FIRST_DAY || day > LAST_DAY)
                && (INFINITE_DAYS.containsKey(day) || day > ENDLESS_DAYS || day < -ENDLESS_DAYS);
    }

    private static boolean isFuture(long infiniteDay) {
        return INFINITE_DAYS.getOrDefault(infiniteDay, infiniteDay > 0);
    }

    // The digits are checked when the value is converted.
    private static boolean isCanonical(byte[] bytes, int start, int end) {
        return end - start >= 20
                && end - start <= LONGEST_IN_MICROS
                && bytes[start + 4] == '-'
                && bytes[start + 10] == 'T'
                && bytes[end - 1] == 'Z';
    }

    /** Returns the microseconds since 1970 of an ISO timestamp, or null for any other text. */
    static @Nullable Long microsOf(String text) {
        try {
            Instant time = parse(text.replace(' ', 'T'));
            return Math.addExact(
                    Math.multiplyExact(time.getEpochSecond(), RecordBuilder.MICROS), time.getNano() / 1000);
        } catch (DateTimeException | ArithmeticException notATime) {
            return null;
        }
    }

    /** Parses a timestamp, which is in UTC unless it has an offset. */
    private static Instant parse(String iso) {
        TemporalAccessor time = DateTimeFormatter.ISO_DATE_TIME.parse(iso);
        return time.isSupported(ChronoField.INSTANT_SECONDS)
                ? Instant.from(time)
                : LocalDateTime.from(time).toInstant(ZoneOffset.UTC);
    }

    private void infinite(boolean future, boolean isDate) {
        out.notices().add(INFINITE);
        if (isDate) {
            out.date(future ? LAST_DAY : FIRST_DAY);
        } else if (future) {
            out.instant(LAST_DAY, SECONDS_PER_DAY * RecordBuilder.NANOS - 1_000);
        } else {
            out.instant(FIRST_DAY, 0);
        }
    }

    private static int checked(long day) {
        if (day < FIRST_DAY || day > LAST_DAY) {
            throw new DateTimeException("Outside the years 1 to 9999");
        }
        return (int) day;
    }
}
