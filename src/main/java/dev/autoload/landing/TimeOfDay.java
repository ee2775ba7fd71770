package dev.autoload.landing;

import dev.autoload.landing.Period.Reading;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The time that may follow a day in a file's name. */
final class TimeOfDay {
    private static final String HOUR = "(?<h>[01]?\\d|2[0-3])";
    private static final String TWO_DIGIT_HOUR = "(?:[01]\\d|2[0-3])";
    private static final String SIXTY = "[0-5]\\d";
    private static final String CLOCK = "(?:[:._h-]?(?<m>" + SIXTY + ")(?:[:._m-]?(?<s>" + SIXTY + ")s?)?)?";
    private static final String REST = "(?:[.,]?(?<fraction>\\d{1,9}))?(?:[ _]?(?<half>[ap])m)?(?:[ _]?(?:z|utc|gmt))?"
            + "(?:(?<sign>[+-])(?<zh>0\\d|1[0-4]):?(?<zm>00|30|45)?)?(?![\\p{L}\\d])";

    /** Matches a time that is marked as one: by a T or an "at" before it, by am or pm, or by its separators. */
    private static final Pattern MARKED = Pattern.compile(
            "(?:[_. -]?t|[_ ]at[_ ]|[_. -]+(?=\\d\\d?[:h]\\d\\d|\\d\\d?([._-])\\d\\d\\1\\d\\d(?!\\d)"
                    + "|[\\d._-]{1,8}[ _]?[ap]m|\\d{4,6}(?:z|[ _]?utc|\\+\\d)))"
                    + HOUR + CLOCK + REST,
            Pattern.CASE_INSENSITIVE);

    /** Bare digits may as well count the day's files, so they sort as the number that they are. */
    private static final Pattern BARE = Pattern.compile("(?:[_. /-]?" + TWO_DIGIT_HOUR + SIXTY + "(?:" + SIXTY
            + ")?|[/-]?" + TWO_DIGIT_HOUR + ")(?![\\p{L}\\d])|\\d{7,15}");

    private TimeOfDay() {}

    /** Returns the day with the time that follows it in the text, if one does. */
    static DatedText after(DatedText day, String text) {
        Matcher marked = MARKED.matcher(text).region(day.end(), text.length());
        if (marked.lookingAt()) {
            return new DatedText(day.period().map(reading -> at(reading, marked)), day.start(), marked.end());
        }
        Matcher bare = BARE.matcher(text).region(day.end(), text.length());
        if (bare.lookingAt()) {
            String digits = bare.group().replaceAll("\\D", "");
            String whole = digits.length() < 6 ? (digits + "0000").substring(0, 6) : digits;
            return new DatedText(
                    day.period().map(reading -> reading.then("T" + whole, digits)), day.start(), bare.end());
        }
        return day;
    }

    /** Adds the time, in UTC where the name gives an offset, so that the hour which autumn repeats keeps its order. */
    private static Reading at(Reading day, Matcher time) {
        int hour = number(time, "h");
        if (time.group("half") != null) {
            hour = hour % 12 + (time.group("half").equalsIgnoreCase("p") ? 12 : 0);
        }
        long offset = (number(time, "zh") * 60L + number(time, "zm")) * ("-".equals(time.group("sign")) ? -1 : 1);
        Reading reading = readingOf(LocalDate.parse(day.text())
                .atTime(hour, number(time, "m"), number(time, "s"))
                .minusMinutes(offset));
        String fraction = time.group("fraction");
        return fraction == null ? reading : reading.then(fraction, fraction);
    }

    private static int number(Matcher time, String group) {
        return time.group(group) == null ? 0 : Integer.parseInt(time.group(group));
    }

    static Reading readingOf(LocalDateTime time) {
        String digits = String.format(Locale.ROOT, "%02d%02d%02d", time.getHour(), time.getMinute(), time.getSecond());
        return PeriodPattern.readingOf(time.toLocalDate()).then("T" + digits, digits);
    }
}
