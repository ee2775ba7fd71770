package dev.autoload.target.sql;

import dev.autoload.target.sql.SqlType.Kind;
import dev.autoload.target.sql.SqlType.Trait;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Checks the values of columns that hold dates, times and intervals. Each returns what to send. */
final class TimeChecks {
    private static final long MICROS_PER_DAY = 86_400_000_000L;
    private static final long FIRST_MICRO = LocalDate.of(1, 1, 1).toEpochDay() * MICROS_PER_DAY;
    private static final long END_MICRO = LocalDate.of(10_000, 1, 1).toEpochDay() * MICROS_PER_DAY;
    private static final long NANOSECOND_RANGE = Duration.ofDays(106_751).toSeconds() * 1_000_000;
    private static final long[] POWERS_OF_TEN = {1, 10, 100, 1000, 10_000, 100_000, 1_000_000};
    private static final Duration LONGEST_ELAPSED = Duration.ofHours(839).minusNanos(1);
    private static final Duration LONGEST_INTERVAL = Duration.ofHours(1_000_000);
    private static final int MOST_DAYS_OR_MONTHS = 99_999_999;
    private static final String CUTS = "would cut the time short";
    private static final String OUTSIDE = "takes no date so early or so late";

    private static final String CLOCK =
            "(?<sign>[+-]?)(?<h>\\d{1,6}):(?<m>[0-5]\\d)(?::(?<s>[0-5]\\d(?:\\.\\d{1,9})?))?";
    private static final Pattern TIME =
            Pattern.compile("(?i)" + CLOCK + "(?: ?(?<half>[AP])M)?(?<offset>Z|[+-](?:0\\d|1[0-5])(?::[0-5]\\d)?)?");
    private static final Pattern CLOCK_AT_END = Pattern.compile("(?:^| )" + CLOCK + "$");
    private static final Pattern AMOUNT = Pattern.compile(
            "(?i)\\G ?([+-]?\\d{1,9}(?:\\.\\d{1,9})?) ?(year|mon(?:th)?|week|day|hour|min(?:ute)?|sec(?:ond)?)s?\\b");

    private TimeChecks() {}

    /** Checks an ISO date or timestamp. */
    static String moment(String text, SqlType column) throws Misfit {
        Instant time;
        try {
            time = SqlText.parseTime(text.replaceFirst("^(\\d{4})(\\d\\d)(\\d\\d)$", "$1-$2-$3"));
        } catch (DateTimeParseException otherKind) {
            throw Misfit.otherKind();
        }
        Misfit.when(
                time.getEpochSecond() < FIRST_MICRO / 1_000_000 || time.getEpochSecond() >= END_MICRO / 1_000_000,
                OUTSIDE);
        Misfit.when(!time.truncatedTo(ChronoUnit.MICROS).equals(time), CUTS);
        checkMicros(SqlText.microsOf(time), column);
        return SqlText.of(column.kind() == Kind.DATE ? LocalDate.ofInstant(time, ZoneOffset.UTC) : time);
    }

    static void checkDay(long epochDay, SqlType column) throws Misfit {
        long clamped = Math.max(FIRST_MICRO / MICROS_PER_DAY - 1, Math.min(epochDay, END_MICRO / MICROS_PER_DAY));
        checkMicros(clamped * MICROS_PER_DAY, column);
    }

    static void checkMicros(long micros, SqlType column) throws Misfit {
        Misfit.when((micros < FIRST_MICRO || micros >= END_MICRO) && column.has(Trait.FOUR_DIGIT_YEARS), OUTSIDE);
        Misfit.when(
                (micros < 1_000_000 || micros / 1_000_000 > Integer.MAX_VALUE) && column.has(Trait.SECONDS_IN_32_BITS),
                OUTSIDE);
        Misfit.when(
                (micros < -NANOSECOND_RANGE || micros > NANOSECOND_RANGE) && column.has(Trait.NANOSECONDS_IN_64_BITS),
                OUTSIDE);
        long tick = column.kind() == Kind.DATE
                ? MICROS_PER_DAY
                : POWERS_OF_TEN[SqlType.MICROSECOND_DIGITS - (int) column.size()];
        Misfit.when(tick > 1 && micros % tick != 0, CUTS);
    }

    /** Checks a time. One without an offset is in UTC, like a timestamp. */
    static String time(String text, SqlType column) throws Misfit {
        Matcher parts = TIME.matcher(text);
        if (!parts.matches()) {
            throw new Misfit("takes only a time such as 13:45:00");
        }
        Duration time = clockOf(parts);
        String half = parts.group("half");
        if (half != null) {
            Misfit.when(time.toHours() < 1 || time.toHours() > 12, "has no such hour");
            time = time.minusHours(time.toHours() / 12 * 12).plusHours(half.equalsIgnoreCase("P") ? 12 : 0);
        }
        boolean fits = column.has(Trait.ELAPSED)
                ? time.abs().compareTo(LONGEST_ELAPSED) <= 0
                : !time.isNegative() && time.compareTo(Duration.ofDays(1)) <= 0;
        Misfit.when(!fits, "has no such hour");
        String offset = parts.group("offset");
        Misfit.when(offset != null && !column.has(Trait.ZONED), "would drop the time's offset");
        String zone = Objects.requireNonNullElse(offset, "Z").replaceFirst("[Zz]", "+00");
        return spell(time, column) + (column.has(Trait.ZONED) ? zone : "");
    }

    private static Duration clockOf(Matcher parts) {
        Duration time = Duration.parse("PT" + parts.group("h") + "H" + parts.group("m") + "M"
                + Objects.requireNonNullElse(parts.group("s"), "0") + "S");
        return parts.group("sign").equals("-") ? time.negated() : time;
    }

    private static String spell(Duration time, SqlType column) throws Misfit {
        Duration length = time.abs();
        BigDecimal fraction = BigDecimal.valueOf(length.toNanosPart(), 9).stripTrailingZeros();
        Misfit.when(fraction.scale() > column.size(), CUTS);
        String clock = String.format(
                Locale.ROOT, "%02d:%02d:%02d", length.toHours(), length.toMinutesPart(), length.toSecondsPart());
        return (time.isNegative() ? "-" : "") + clock + fraction.toPlainString().substring(1);
    }

    /** Months, days and time stay apart, as in the databases. */
    private record Interval(Period period, Duration time) {}

    /** Checks an interval such as {@code P1DT2H} or {@code 1 day 02:00:00}. */
    static String interval(String text, SqlType column) throws Misfit {
        Interval interval;
        try {
            interval = text.startsWith("P") ? isoInterval(text) : wordedInterval(text);
        } catch (DateTimeParseException | ArithmeticException otherKind) {
            throw Misfit.otherKind();
        }
        Period period = interval.period();
        long months = period.toTotalMonths();
        long days = period.get(ChronoUnit.DAYS);
        Duration time = interval.time();
        Misfit.when(
                Math.max(Math.abs(months), Math.abs(days)) > MOST_DAYS_OR_MONTHS
                        || time.abs().compareTo(LONGEST_INTERVAL) >= 0,
                "is too small for the value");
        boolean isKept =
                switch (column.names().isEmpty() ? "second" : column.names().get(0)) {
                    case "year" -> months % 12 == 0 && days == 0 && time.isZero();
                    case "month" -> days == 0 && time.isZero();
                    case "day" -> time.isZero();
                    case "hour" -> time.truncatedTo(ChronoUnit.HOURS).equals(time);
                    case "minute" -> time.truncatedTo(ChronoUnit.MINUTES).equals(time);
                    default -> true;
                };
        Misfit.when(!isKept, CUTS);
        return months + " months " + days + " days " + spell(time, column);
    }

    private static Interval isoInterval(String text) {
        String[] halves = text.split("T", 2);
        return new Interval(
                halves.length == 2 && halves[0].equals("P") ? Period.ZERO : Period.parse(halves[0]),
                halves.length == 2 ? Duration.parse("PT" + halves[1]) : Duration.ZERO);
    }

    private static Interval wordedInterval(String text) throws Misfit {
        Matcher clock = CLOCK_AT_END.matcher(text);
        boolean hasClock = clock.find();
        String words = hasClock ? text.substring(0, clock.start()) : text;
        Interval sum = new Interval(Period.ZERO, hasClock ? clockOf(clock) : Duration.ZERO);
        int end = 0;
        for (Matcher amount = AMOUNT.matcher(words); amount.find(); end = amount.end()) {
            String unit = amount.group(2).toUpperCase(Locale.ROOT);
            Interval more =
                    isoInterval((unit.matches("(HOUR|MIN|SEC).*") ? "PT" : "P") + amount.group(1) + unit.charAt(0));
            sum = new Interval(sum.period().plus(more.period()), sum.time().plus(more.time()));
        }
        Misfit.when(text.isEmpty() || end < words.length(), "takes only an interval such as 1 day 02:00:00 or P1DT2H");
        return sum;
    }
}
