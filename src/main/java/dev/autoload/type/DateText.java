package dev.autoload.type;

import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a date, perhaps with a time, from UTF-8 in any common spelling. It is reused, so a value costs no object. */
public final class DateText extends DateCursor {
    public static final long MICROS_PER_SECOND = 1_000_000;

    private static final long MICROS_PER_DAY = 86_400 * MICROS_PER_SECOND;

    /** Stands for a day that does not exist. */
    public static final int NONE = Integer.MIN_VALUE;

    private static final int SHORTEST = 6;
    private static final int LONGEST = 80;
    private static final int DAYS_FROM_YEAR_ZERO_TO_EPOCH = 719_468;
    private static final int[] DAYS_IN_MONTH = {0, 31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    private static final int LAST_DAY = toEpochDay(9999, 12, 31);
    private static final List<String> MONTHS = List.of(
            "january february march april may june july august september october november december".split(" ", -1));
    private static final List<String> WEEKDAYS =
            List.of("monday tuesday wednesday thursday friday saturday sunday".split(" ", -1));
    private static final List<String> ORDINAL_ENDINGS = List.of("st", "nd", "rd", "th");

    private long traits;
    private boolean leavesNoDoubt;
    private int dayFirst;
    private int monthFirst;
    private int yearFirst;
    private long microsOfDay;
    private int offsetSeconds;

    boolean parse(byte[] text, int start, int textEnd) {
        if (textEnd - start < SHORTEST || textEnd - start > LONGEST) {
            return false;
        }
        bytes = text;
        at = start;
        end = textEnd;
        traits = Trait.DATE.bit;
        leavesNoDoubt = true;
        microsOfDay = 0;
        offsetSeconds = NONE;

        boolean date = isDigit(at) ? readFromNumber() : readFromWord();
        return date && (at == end || readTime());
    }

    long traits() {
        return microsOfDay == 0 && offsetSeconds == NONE ? traits : traits | Trait.PART_OF_DAY.bit;
    }

    /** Returns whether all dates of this spelling can be read without knowing an order or a century. */
    boolean leavesNoDoubt() {
        return leavesNoDoubt && (traits & (Trait.CODE.bit | Trait.TWO_DIGIT_YEAR.bit)) == 0;
    }

    /** Returns {@link #NONE} when the date contradicts the order, or needs one and has none. */
    public int epochDay(@Nullable DayOrder order) {
        if (order == null) {
            return (traits & Trait.EITHER_ORDER.bit) != 0 ? NONE : Math.max(dayFirst, monthFirst);
        }
        return switch (order) {
            case DAY_FIRST -> dayFirst;
            case MONTH_FIRST -> monthFirst;
            case YEAR_FIRST -> yearFirst;
        };
    }

    /** Returns the text's time on this day. The zone applies when the text has no offset. */
    public long epochMicros(int epochDay, ZoneId zone) {
        long local = epochDay * MICROS_PER_DAY + microsOfDay;
        return offsetSeconds == NONE ? inZone(local, zone) : local - offsetSeconds * MICROS_PER_SECOND;
    }

    /** Returns the instant at which the zone's clocks show this time. Both are in microseconds since 1970. */
    public static long inZone(long local, ZoneId zone) {
        if (zone instanceof ZoneOffset fixed) {
            return local - fixed.getTotalSeconds() * MICROS_PER_SECOND;
        }
        LocalDateTime wallClock =
                LocalDateTime.ofEpochSecond(Math.floorDiv(local, MICROS_PER_SECOND), 0, ZoneOffset.UTC);
        return local - zone.getRules().getOffset(wallClock).getTotalSeconds() * MICROS_PER_SECOND;
    }

    private boolean readFromNumber() {
        int first = number();
        if (digitCount == 4) {
            return readAfterYear(first);
        }
        if (digitCount > 2 || at == end) {
            return false;
        }
        byte separator = bytes[at];
        if ((separator == '/' || separator == '-' || separator == '.') && isDigit(at + 1)) {
            return readYearLast(first, separator);
        }
        skipOrdinalEnding();
        skipGap();
        int month = word(MONTHS);
        skipGap();
        return month > 0 && settle(year(), month, first);
    }

    private boolean readAfterYear(int year) {
        byte separator = at < end ? bytes[at++] : 0;
        if (separator != '-' && separator != '/' && separator != '.') {
            return false;
        }
        int month = number();
        int monthDigits = digitCount;
        if (monthDigits == 0) {
            month = word(MONTHS);
        }
        if (monthDigits > 2 || !skip(separator)) {
            return false;
        }
        int day = number();
        boolean padded = monthDigits == 2 && digitCount == 2;
        if (separator == '.' && !padded) {
            traits |= Trait.CODE.bit; // 2024.1.2 is how releases are numbered.
        }
        return digitCount <= 2 && settle(year, month, day);
    }

    private boolean readYearLast(int first, byte separator) {
        int firstDigits = digitCount;
        at++;
        int second = number();
        boolean padded = firstDigits == 2 && digitCount == 2;
        if (digitCount > 2 || !skip(separator)) {
            return false;
        }
        int year = year();
        boolean isShort = digitCount == 2;
        // 24-03-15 may be a bank's code, and 1.2.24 a version.
        if (isShort && (separator == '-' || (separator == '.' && !padded))) {
            traits |= Trait.CODE.bit;
        }
        leavesNoDoubt = separator == '.';
        dayFirst = toEpochDay(year, second, first);
        // Nobody who writes points puts the month first.
        monthFirst = separator != '.' ? toEpochDay(year, first, second) : isShort ? NONE : dayFirst;
        yearFirst = isShort && firstDigits == 2 ? toEpochDay(inUsualCentury(first), second, year % 100) : NONE;
        if (dayFirst != monthFirst) {
            Trait proof = dayFirst == NONE ? Trait.PROVES_MONTH_FIRST : Trait.PROVES_DAY_FIRST;
            traits |= dayFirst == NONE || monthFirst == NONE ? proof.bit : Trait.EITHER_ORDER.bit;
        }
        return dayFirst != NONE || monthFirst != NONE || yearFirst != NONE;
    }

    private boolean readFromWord() {
        if (word(WEEKDAYS) > 0) {
            skipGap();
            if (isDigit(at)) {
                return readFromNumber();
            }
        }
        int month = word(MONTHS);
        if (month == 0) {
            return false;
        }
        skipGap();
        int day = number();
        if (digitCount > 2) {
            return false;
        }
        skipOrdinalEnding();
        skipGap();
        return settle(year(), month, day);
    }

    private boolean settle(int year, int month, int day) {
        dayFirst = toEpochDay(year, month, day);
        monthFirst = dayFirst;
        yearFirst = dayFirst;
        return dayFirst != NONE;
    }

    private int year() {
        int year = number();
        if (digitCount == 2) {
            traits |= Trait.TWO_DIGIT_YEAR.bit;
            return inUsualCentury(year);
        }
        return digitCount == 4 ? year : 0;
    }

    private static int inUsualCentury(int twoDigits) {
        return twoDigits + (1900 + twoDigits >= YearWindow.USUAL_FIRST_YEAR ? 1900 : 2000);
    }

    static int toEpochDay(int year, int month, int day) {
        if (year < 1 || month < 1 || month > 12 || day < 1 || day > DAYS_IN_MONTH[month]) {
            return NONE;
        }
        if (month == 2 && day == 29 && (year % 4 != 0 || (year % 100 == 0 && year % 400 != 0))) {
            return NONE;
        }
        // Years that start in March end with their leap day, which makes the months' lengths regular.
        int years = month > 2 ? year : year - 1;
        int months = month > 2 ? month - 3 : month + 9;
        int dayOfYear = (153 * months + 2) / 5 + day - 1;
        return years * 365 + years / 4 - years / 100 + years / 400 + dayOfYear - DAYS_FROM_YEAR_ZERO_TO_EPOCH;
    }

    private boolean readTime() {
        if (!skip('T')) {
            skip(',');
            if (!skipSpaces()) {
                return false;
            }
        }
        int hour = number();
        if (digitCount == 0 || digitCount > 2) {
            return false;
        }
        boolean hasMinutes = skip(':');
        int minute = hasMinutes ? sixtieths() : 0;
        boolean hasSeconds = hasMinutes && skip(':');
        int second = hasSeconds ? sixtieths() : 0;
        int micros = hasSeconds && isDigit(at + 1) && (skip('.') || skip(',')) ? fraction() : 0;
        skipSpaces();
        boolean afternoon = skipWord("pm");
        if (afternoon || skipWord("am")) {
            hour = hour < 1 || hour > 12 ? -1 : hour % 12 + (afternoon ? 12 : 0);
            skipSpaces();
        } else if (!hasMinutes) {
            return false;
        }
        traits |= Trait.TIME_OF_DAY.bit;
        microsOfDay = ((hour * 60L + minute) * 60 + second) * MICROS_PER_SECOND + micros;
        // 24:00 is the midnight that ends the day.
        boolean isInDay = microsOfDay < MICROS_PER_DAY || (microsOfDay == MICROS_PER_DAY && dayFirst != LAST_DAY);
        return hour >= 0 && minute >= 0 && second >= 0 && isInDay && (at == end || readOffset());
    }

    private int sixtieths() {
        int value = number();
        return digitCount == 2 && value < 60 ? value : -1;
    }

    private int fraction() {
        int micros = 0;
        for (int weight = 100_000; isDigit(at); weight /= 10) {
            int digit = bytes[at++] - '0';
            micros += digit * weight;
            if (weight == 0 && digit != 0) {
                traits |= Trait.BEYOND_MICROSECONDS.bit;
            }
        }
        return micros;
    }

    private boolean readOffset() {
        offsetSeconds = 0;
        if ((skipWord("z") || skipWord("utc") || skipWord("gmt")) && (at == end || isRegion())) {
            return true;
        }
        boolean behind = skip('-');
        if (!behind && !skip('+')) {
            return false;
        }
        int value = number();
        if (digitCount != 2 && digitCount != 4) {
            return false;
        }
        int hours = digitCount == 4 ? value / 100 : value;
        int minutes = digitCount == 4 ? value % 100 : 0;
        if (digitCount == 2 && skip(':')) {
            minutes = sixtieths();
        }
        offsetSeconds = (hours * 3600 + minutes * 60) * (behind ? -1 : 1);
        return hours <= 18 && minutes >= 0 && minutes < 60 && (at == end || isRegion());
    }

    // A region may follow, as in +01:00[Europe/Rome], where the offset has already fixed the instant.
    private boolean isRegion() {
        if (bytes[at] != '[' || bytes[end - 1] != ']') {
            return false;
        }
        try {
            String region = new String(bytes, at + 1, end - at - 2, StandardCharsets.UTF_8);
            return !ZoneId.of(region).getId().isEmpty();
        } catch (DateTimeException notAZone) {
            return false;
        }
    }

    private void skipOrdinalEnding() {
        for (String ending : ORDINAL_ENDINGS) {
            if (skipWord(ending)) {
                return;
            }
        }
    }
}
