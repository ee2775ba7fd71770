package dev.autoload.format.typed;

import java.time.LocalDate;

/** Spells numbers and times straight into bytes, as the JDK does through several objects. Each method returns the end. */
final class ShortTexts {
    static final int MOST_BYTES = 48;

    private ShortTexts() {}

    /** Spells as {@code BigDecimal.toPlainString} does, for a scale of 0 to 38 and any value but the least. */
    static int decimal(long unscaled, int scale, byte[] out, int start) {
        int at = start;
        if (unscaled < 0) {
            out[at++] = '-';
        }
        int end = digits(Math.abs(unscaled), scale + 1, out, at);
        if (scale == 0) {
            return end;
        }
        System.arraycopy(out, end - scale, out, end - scale + 1, scale);
        out[end - scale] = '.';
        return end + 1;
    }

    static int date(long epochDay, byte[] out, int start) {
        LocalDate date = LocalDate.ofEpochDay(epochDay);
        int year = date.getYear();
        int at = start;
        if (year < 0 || year > 9999) {
            out[at++] = (byte) (year < 0 ? '-' : '+');
        }
        at = digits(Math.abs(year), 4, out, at);
        at = twoDigits('-', date.getMonthValue(), out, at);
        return twoDigits('-', date.getDayOfMonth(), out, at);
    }

    /** Spells as {@code ISO_LOCAL_TIME} does, with any number of hours. */
    static int time(long seconds, int nano, byte[] out, int start) {
        int at = digits(seconds / 3600, 2, out, start);
        at = twoDigits(':', (int) (seconds / 60 % 60), out, at);
        at = twoDigits(':', (int) (seconds % 60), out, at);
        if (nano != 0) {
            out[at] = '.';
            at = digits(nano, 9, out, at + 1);
            while (out[at - 1] == '0') {
                at--;
            }
        }
        return at;
    }

    private static int twoDigits(char before, int value, byte[] out, int at) {
        out[at] = (byte) before;
        out[at + 1] = (byte) ('0' + value / 10);
        out[at + 2] = (byte) ('0' + value % 10);
        return at + 3;
    }

    private static int digits(long value, int leastCount, byte[] out, int start) {
        int count = 1;
        for (long power = 10; count < 19 && power <= value; power *= 10) {
            count++;
        }
        int end = start + Math.max(count, leastCount);
        long rest = value;
        for (int at = end - 1; at >= start; at--) {
            out[at] = (byte) ('0' + rest % 10);
            rest /= 10;
        }
        return end;
    }
}
