package dev.autoload.source.jdbc;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;

/**
 * Reads a date or a timestamp as databases and {@code java.time} print them; one without an offset is in UTC. Throws
 * {@link UnfitValueException} for infinity, a zero date, digits beyond microseconds, and years outside 1 to 9999, which no load takes.
 */
final class TimestampDecoder {
    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final long MICROS_PER_DAY = 86_400 * MICROS_PER_SECOND;
    private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();
    private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

    private final byte[] text;
    private int at;

    private TimestampDecoder(byte[] text) {
        this.text = text;
    }

    static long micros(byte[] text) {
        TimestampDecoder value = new TimestampDecoder(text);
        long micros = value.date() * MICROS_PER_DAY + value.time();
        if (micros < FIRST_DAY * MICROS_PER_DAY || micros >= (LAST_DAY + 1) * MICROS_PER_DAY) {
            throw new UnfitValueException();
        }
        return micros;
    }

    static long days(byte[] text) {
        long micros = micros(text);
        if (micros % MICROS_PER_DAY != 0) {
            throw new UnfitValueException();
        }
        return micros / MICROS_PER_DAY;
    }

    static LocalDateTime inUtc(byte[] text) {
        return LocalDate.EPOCH.atStartOfDay().plus(micros(text), ChronoUnit.MICROS);
    }

    private long date() {
        int year = digits(4, 4);
        int month = skip('-') ? digits(2, 2) : 0;
        int day = skip('-') ? digits(2, 2) : 0;
        try {
            return LocalDate.of(year, month, day).toEpochDay();
        } catch (DateTimeException noSuchDay) {
            throw new UnfitValueException();
        }
    }

    /** Reads the time, and returns the microseconds since the date's midnight in UTC. */
    private long time() {
        long micros = 0;
        if (skip(' ') || skip('T')) {
            micros = clock() * MICROS_PER_SECOND + (skip('.') ? fraction() : 0);
            if (skip('+')) {
                micros -= clock() * MICROS_PER_SECOND;
            } else if (skip('-')) {
                micros += clock() * MICROS_PER_SECOND;
            } else {
                skip('Z');
            }
        }
        if (at != text.length) {
            throw new UnfitValueException();
        }
        return micros;
    }

    private long clock() {
        int hours = digits(2, 2);
        int minutes = skip(':') ? digits(2, 2) : 0;
        int seconds = skip(':') ? digits(2, 2) : 0;
        if (hours > 23 || minutes > 59 || seconds > 59) {
            throw new UnfitValueException();
        }
        return hours * 3600L + minutes * 60L + seconds;
    }

    private long fraction() {
        int start = at;
        long micros = digits(1, 6);
        for (int place = at - start; place < 6; place++) {
            micros *= 10;
        }
        while (at < text.length && text[at] == '0') {
            at++;
        }
        return micros;
    }

    private int digits(int least, int most) {
        int start = at;
        int value = 0;
        while (at < text.length && at - start < most && text[at] >= '0' && text[at] <= '9') {
            value = value * 10 + text[at++] - '0';
        }
        if (at - start < least) {
            throw new UnfitValueException();
        }
        return value;
    }

    private boolean skip(char expected) {
        boolean isThere = at < text.length && text[at] == expected;
        if (isThere) {
            at++;
        }
        return isThere;
    }
}
