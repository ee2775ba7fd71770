package dev.autoload.type;

import java.util.stream.LongStream;

/**
 * Reads the spellings that most values have, such as {@code -12.50}, {@code true} and {@code 2024-03-01 12:00:00}, to a
 * number and a shape. All values of one shape and kind show the same to {@link ScannedValue}, and fit the same types,
 * so only the first of them needs that closer look. It is reused from value to value, so threads must not share it.
 */
public final class PlainValue {
    public static final int NONE = 0;

    public static final int BOOLEAN = 1;
    public static final int DATE = 2;
    public static final int MIDNIGHT = 3;
    public static final int LOCAL_TIME = 4;
    public static final int INSTANT = 5;

    // From here on, four bits each tell a number's integer digits, its needed and its written fraction digits.
    private static final int FIRST_NUMBER = 6;

    private static final int MOST_DIGITS = 15;
    private static final long PAST_MOST_DIGITS = 1_000_000_000_000_000L;
    private static final int LONG_DIGITS = 18;
    private static final long[] POWERS =
            LongStream.iterate(1, power -> power * 10).limit(LONG_DIGITS + 1).toArray();
    private static final int DATE_LENGTH = 10;
    private static final int SECONDS_LENGTH = 19;
    private static final int NO_PAIR = -10_000;

    private long value;

    public static boolean isNumber(int shape) {
        return shape >= FIRST_NUMBER;
    }

    public static int integerDigits(int shape) {
        return (shape - FIRST_NUMBER) & 15;
    }

    /** Counts trailing zeros too. */
    public static int fractionDigits(int shape) {
        return (shape - FIRST_NUMBER) >> 8;
    }

    /** Returns ten to the power of an exponent from 0 to 18. */
    public static long powerOfTen(int exponent) {
        return POWERS[exponent];
    }

    /** Returns the shape of {@code unscaled / 10^scale}, written with that many fraction digits. */
    public static int shapeOfNumber(long unscaled, int scale) {
        if (scale < 0 || scale >= MOST_DIGITS || unscaled <= -PAST_MOST_DIGITS || unscaled >= PAST_MOST_DIGITS) {
            return NONE;
        }
        long size = Math.abs(unscaled);
        // A bit is worth 1233/4096 of a digit, so the count of bits gives that of digits, or one too few.
        int digits = (Long.SIZE - Long.numberOfLeadingZeros(size)) * 1233 / 4096;
        digits += (int) ((POWERS[digits] - 1 - size) >>> 63);
        int needed = scale;
        for (long rest = size; needed > 0 && rest % 10 == 0; rest /= 10) {
            needed--;
        }
        return FIRST_NUMBER + (scale << 8 | needed << 4 | Math.max(0, digits - scale));
    }

    /** Returns a number without its point, 1 for true, days since 1970, or microseconds since then less any offset. */
    public long value() {
        return value;
    }

    /** Returns the value's shape, which is {@link #NONE} unless it is plain. */
    public int read(ValueKind kind, byte[] bytes, int start, int end) {
        int length = end - start;
        if (length <= 0 || kind == ValueKind.NULL || kind == ValueKind.BINARY) {
            return NONE;
        }
        if (length >= DATE_LENGTH && bytes[start + 4] == '-') {
            return readTime(bytes, start, end);
        }
        if (kind == ValueKind.STRING) {
            return NONE;
        }
        return bytes[start] > '9' ? readBoolean(bytes, start, end) : readNumber(bytes, start, end);
    }

    private int readBoolean(byte[] bytes, int start, int end) {
        int length = end - start;
        if (length < 4 || length > 5 || bytes[end - 1] != 'e') {
            return NONE;
        }
        // This avoids a branch on the word, which no processor could foresee.
        int letters = bytes[start] << 24
                | (bytes[start + 1] & 0xFF) << 16
                | (bytes[start + 2] & 0xFF) << 8
                | (bytes[start + 3] & 0xFF);
        int whenTrue = 't' << 24 | 'r' << 16 | 'u' << 8 | 'e';
        int whenFalse = 'f' << 24 | 'a' << 16 | 'l' << 8 | 's';
        value = 5L - length;
        return letters == whenTrue + (length - 4) * (whenFalse - whenTrue) ? BOOLEAN : NONE;
    }

    private int readNumber(byte[] bytes, int start, int end) {
        int first = bytes[start] == '-' ? start + 1 : start;
        int point = end;
        long digits = 0;
        for (int at = first; at < end; at++) {
            int digit = bytes[at] - '0';
            if (digit >= 0 && digit <= 9) {
                digits = digits * 10 + digit;
            } else if (digit == '.' - '0' && point == end && at + 1 < end) {
                point = at;
            } else {
                return NONE;
            }
        }
        int whole = point - first;
        int written = Math.max(0, end - point - 1);
        if (whole == 0 || whole + written > MOST_DIGITS || (first > start && digits == 0)) {
            return NONE;
        }
        if (bytes[first] == '0' && --whole > 0) {
            return NONE;
        }
        int needed = written;
        while (needed > 0 && bytes[point + needed] == '0') {
            needed--;
        }
        value = first > start ? -digits : digits;
        return FIRST_NUMBER + (written << 8 | needed << 4 | whole);
    }

    private int readTime(byte[] bytes, int start, int end) {
        int day = DateText.toEpochDay(
                pair(bytes, start) * 100 + pair(bytes, start + 2), pair(bytes, start + 5), pair(bytes, start + 8));
        if (day == DateText.NONE || bytes[start + 7] != '-') {
            return NONE;
        }
        if (end - start == DATE_LENGTH) {
            value = day;
            return DATE;
        }
        if (end - start < SECONDS_LENGTH || (bytes[start + 10] != ' ' && bytes[start + 10] != 'T')) {
            return NONE;
        }
        int minutes = minutes(bytes, start + 11);
        int second = pair(bytes, start + 17);
        if (minutes < 0 || bytes[start + 16] != ':' || second < 0 || second > 59) {
            return NONE;
        }
        int seconds = minutes * 60 + second;
        value = (day * 86_400L + seconds) * DateText.MICROS_PER_SECOND;
        int shape = seconds == 0 ? MIDNIGHT : LOCAL_TIME;
        return end - start == SECONDS_LENGTH ? shape : readAfterSeconds(bytes, start + SECONDS_LENGTH, end, shape);
    }

    private int readAfterSeconds(byte[] bytes, int from, int end, int shapeSoFar) {
        int at = from;
        int micros = 0;
        if (bytes[at] == '.') {
            at++;
            for (int weight = 100_000; weight > 0 && at < end && bytes[at] >= '0' && bytes[at] <= '9'; weight /= 10) {
                micros += (bytes[at++] - '0') * weight;
            }
            if (at == from + 1) {
                return NONE;
            }
            value += micros;
        }
        if (at == end) {
            return micros == 0 ? shapeSoFar : LOCAL_TIME;
        }
        if (bytes[at] == 'Z') {
            return at + 1 == end ? INSTANT : NONE;
        }
        int offset = end - at == 6 && (bytes[at] == '+' || bytes[at] == '-') ? minutes(bytes, at + 1) : -1;
        if (offset < 0 || offset > 18 * 60) {
            return NONE;
        }
        value -= (bytes[at] == '-' ? -offset : offset) * 60L * DateText.MICROS_PER_SECOND;
        return INSTANT;
    }

    /** Returns the minutes in {@code hh:mm}, or a negative number for any other text. */
    private static int minutes(byte[] bytes, int at) {
        int hour = pair(bytes, at);
        int minute = pair(bytes, at + 3);
        return (hour | minute | (23 - hour) | (59 - minute)) < 0 || bytes[at + 2] != ':' ? -1 : hour * 60 + minute;
    }

    private static int pair(byte[] bytes, int at) {
        int tens = bytes[at] - '0';
        int ones = bytes[at + 1] - '0';
        return (tens | ones | (9 - tens) | (9 - ones)) < 0 ? NO_PAIR : tens * 10 + ones;
    }
}
