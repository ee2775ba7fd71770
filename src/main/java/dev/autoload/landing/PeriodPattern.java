package dev.autoload.landing;

import dev.autoload.landing.Period.Grain;
import dev.autoload.landing.Period.Reading;
import dev.autoload.spec.MetadataKeys.NameDateOrder;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One way to write a date in a file's name.
 *
 * @param meaning empty when the match is no real date
 * @param namesDay whether a time of day may follow it
 */
record PeriodPattern(
        Pattern pattern, Function<Matcher, Optional<Period>> meaning, boolean namesDay, boolean hasFullYear) {
    private static final String GAP = "[_. /-]";
    private static final String YEAR = "(?<y>(?:19|20)\\d\\d)";
    /** Matches the start of a word, or of the next hump of a camel-case one. */
    private static final String WORD = "(?:(?<!\\p{L})|(?-i:(?<=\\p{Ll})(?=\\p{Lu})))";

    private static final String ALONE = "(?<![\\p{L}\\d])";
    private static final String END = "(?![\\p{L}\\d])";
    private static final String MONTH = WORD + "(?<m>" + MonthNames.ANY + ")(?!\\p{L})";
    private static final String DAY = "(?<d>\\d\\d?)(?:st|nd|rd|th)?";
    private static final String WEEK = WORD + "(?:week|wk|cw|kw|w)" + GAP + "?(?<n>\\d\\d?)";
    private static final String QUARTER = WORD + "q(?<n>[1-4])";
    private static final String FISCAL_YEAR = WORD + "fy" + GAP + "?(?:20)?(?<y>\\d\\d)";
    private static final String HALF = WORD + "h(?<n>[12])";

    /** Lists the patterns, the most telling first. */
    static final List<PeriodPattern> ALL = List.of(
            ofDay(YEAR + "(?<m>\\d\\d)(?<d>\\d\\d)(?=(?:\\d{2}|\\d{4}|\\d{6,15})?(?!\\d))", PeriodPattern::day),
            ofDay(YEAR + "(?<gap>" + GAP + ")(?<m>\\d\\d?)\\k<gap>(?<d>\\d\\d?)(?!\\d)", PeriodPattern::day),
            ofDay("(?<a>\\d\\d?)(?<gap>" + GAP + ")(?<b>\\d\\d?)\\k<gap>" + YEAR + "(?!\\d)", PeriodPattern::yearLast),
            ofDay("(?<a>\\d\\d)(?<b>\\d\\d)" + YEAR + "(?!\\d)", PeriodPattern::yearLast),
            ofDay(YEAR + "[年년] ?(?<m>\\d\\d?)[月월] ?(?<d>\\d\\d?)[日일]", PeriodPattern::day),
            of(YEAR + "[年년] ?(?<m>\\d\\d?)[月월]", PeriodPattern::month),
            ofDay(ALONE + DAY + GAP + "{0,2}" + MONTH + ",?" + GAP + "?" + YEAR + "(?!\\d)", PeriodPattern::day),
            ofDay(MONTH + GAP + "?" + DAY + ",?" + GAP + YEAR + "(?!\\d)", PeriodPattern::day),
            ofDay(YEAR + GAP + "?" + MONTH + GAP + "?" + DAY + END, PeriodPattern::day),
            ofDay(ALONE + DAY + GAP + "?" + MONTH + GAP + "?(?<y>\\d\\d)" + END, PeriodPattern::day),
            of(MONTH + ",?" + GAP + "?" + YEAR + "(?!\\d)", PeriodPattern::month),
            of(YEAR + GAP + "?" + MONTH, PeriodPattern::month),
            of(FISCAL_YEAR + GAP + "?" + QUARTER + END, PeriodPattern::quarter),
            of(QUARTER + GAP + "?" + FISCAL_YEAR + END, PeriodPattern::quarter),
            of(YEAR + GAP + "?" + QUARTER + END, PeriodPattern::quarter),
            of(QUARTER + GAP + "?" + YEAR + END, PeriodPattern::quarter),
            of(YEAR + GAP + "?" + HALF + END, PeriodPattern::half),
            of(HALF + GAP + "?" + YEAR + END, PeriodPattern::half),
            of(YEAR + GAP + "?" + WEEK + END, PeriodPattern::week),
            of(WEEK + GAP + YEAR + END, PeriodPattern::week),
            of(ALONE + YEAR + GAP + "(?<m>\\d\\d|(?<=/)\\d)" + END, PeriodPattern::month),
            of(ALONE + "(?<m>\\d\\d)" + GAP + YEAR + END, PeriodPattern::month),
            ofDay(
                    ALONE + "(?<a>\\d\\d?)(?<gap>[_.-])(?<b>\\d\\d?)\\k<gap>(?<c>\\d\\d)" + END,
                    PeriodPattern::shortYear),
            of(ALONE + "(?<n>1[3-9]\\d{8}|2[01]\\d{8})(?=(?:\\d{3})?" + END + ")", PeriodPattern::epochSeconds),
            of(ALONE + YEAR + "(?<m>\\d\\d)" + END, found -> month(found).map(PeriodPattern::asNumber)),
            // Between words a year is more often part of a title, as in top_2000_songs.
            of("(?:^|(?<=/)|" + ALONE + "(?=\\d{4}(?:\\P{L}|part)*$))" + YEAR + END, PeriodPattern::year));

    private static PeriodPattern ofDay(String regex, Function<Matcher, Optional<Period>> meaning) {
        return new PeriodPattern(compile(regex), meaning, true, regex.contains(YEAR));
    }

    private static PeriodPattern of(String regex, Function<Matcher, Optional<Period>> meaning) {
        return new PeriodPattern(compile(regex), meaning, false, regex.contains(YEAR));
    }

    private static Pattern compile(String regex) {
        return Pattern.compile("(?<!\\d)" + regex, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
    }

    private static int number(Matcher found, String group) {
        String text = found.group(group);
        return Character.isDigit(text.charAt(0)) ? Integer.parseInt(text) : MonthNames.numberOf(text);
    }

    private static int fullYear(int year) {
        return year < 100 ? 2000 + year : year;
    }

    private static Optional<Reading> dayOf(int year, int month, int day) {
        int fullYear = fullYear(year);
        return month >= 1 && month <= 12 && YearMonth.of(fullYear, month).isValidDay(day)
                ? Optional.of(Reading.of(LocalDate.of(fullYear, month, day)))
                : Optional.empty();
    }

    private static Optional<Period> day(Matcher found) {
        return dayOf(number(found, "y"), number(found, "m"), number(found, "d")).flatMap(PeriodPattern::dated);
    }

    private static Optional<Period> yearLast(Matcher found) {
        return periodOf(dayAndMonth(found, number(found, "y")), Grain.DATE);
    }

    private static Optional<Period> shortYear(Matcher found) {
        Map<NameDateOrder, Reading> readings = dayAndMonth(found, number(found, "c"));
        if (found.group("a").length() == 2) {
            dayOf(number(found, "a"), number(found, "b"), number(found, "c"))
                    .ifPresent(reading -> readings.put(NameDateOrder.YMD, reading));
        }
        return periodOf(readings, Grain.SHORT_YEAR);
    }

    private static Map<NameDateOrder, Reading> dayAndMonth(Matcher found, int year) {
        Map<NameDateOrder, Reading> readings = new EnumMap<>(NameDateOrder.class);
        int first = number(found, "a");
        int second = number(found, "b");
        dayOf(year, second, first).ifPresent(reading -> readings.put(NameDateOrder.DMY, reading));
        dayOf(year, first, second).ifPresent(reading -> readings.put(NameDateOrder.MDY, reading));
        return readings;
    }

    private static Optional<Period> periodOf(Map<NameDateOrder, Reading> readings, Grain grain) {
        return readings.isEmpty() ? Optional.empty() : Optional.of(new Period(readings, grain));
    }

    private static Optional<Period> month(Matcher found) {
        int year = number(found, "y");
        int month = number(found, "m");
        if (month < 1 || month > 12) {
            return Optional.empty();
        }
        return dated(
                new Reading(year, YearMonth.of(year, month).toString(), year + " " + month, months(year, month, 1)));
    }

    private static Optional<Period> dated(Reading reading) {
        return Optional.of(Period.of(reading, Grain.DATE));
    }

    private static Optional<Period> quarter(Matcher found) {
        return shareOfYear(found, "Q", 3);
    }

    private static Optional<Period> half(Matcher found) {
        return shareOfYear(found, "H", 6);
    }

    private static Optional<Period> shareOfYear(Matcher found, String letter, int months) {
        int year = fullYear(number(found, "y"));
        int share = number(found, "n");
        int firstMonth = (share - 1) * months + 1;
        Days days = months(year, firstMonth, months);
        return dated(new Reading(year, year + "-" + letter + share, year + " " + firstMonth, days));
    }

    // Other calendars than ISO's have a week 0, or a week 53 in any year.
    private static Optional<Period> week(Matcher found) {
        int year = number(found, "y");
        int week = number(found, "n");
        LocalDate monday = LocalDate.of(year, 6, 1)
                .with(IsoFields.WEEK_OF_WEEK_BASED_YEAR, 1)
                .with(DayOfWeek.MONDAY)
                .plusWeeks(week - 1L);
        Days days = Days.starting(monday, 1, ChronoUnit.WEEKS);
        Reading reading =
                new Reading(year, year + "-W" + week, Reading.of(monday).numbers(), days);
        return week > 53 ? Optional.empty() : dated(reading);
    }

    private static Optional<Period> epochSeconds(Matcher found) {
        LocalDateTime time = LocalDateTime.ofEpochSecond(Long.parseLong(found.group("n")), 0, ZoneOffset.UTC);
        return Optional.of(Period.of(Reading.of(time), Grain.NUMBER));
    }

    private static Optional<Period> year(Matcher found) {
        int year = number(found, "y");
        return Optional.of(
                Period.of(new Reading(year, found.group("y"), found.group("y"), months(year, 1, 12)), Grain.NUMBER));
    }

    private static Days months(int year, int first, int count) {
        return Days.starting(LocalDate.of(year, first, 1), count, ChronoUnit.MONTHS);
    }

    private static Period asNumber(Period month) {
        return new Period(month.readings(), Grain.NUMBER);
    }
}
