package dev.autoload.landing;

import dev.autoload.landing.Period.Reading;
import dev.autoload.spec.MetadataKeys.NameDateOrder;
import java.time.LocalDate;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A period, and where it stands in a text. The end is exclusive. */
record DatedText(Period period, int start, int end) {
    private static final String HOUR = "(?<h>[01]?\\d|2[0-3])";
    private static final String TWO_DIGIT_HOUR = "(?:[01]\\d|2[0-3])";
    private static final String SIXTY = "[0-5]\\d";
    private static final String CLOCK = "(?:[:._h-]?(?<m>" + SIXTY + ")(?:[:._m-]?(?<s>" + SIXTY + ")s?)?)?";
    private static final String REST = "(?:[.,]?(?<fraction>\\d{1,9}))?(?:[ _]?(?<half>[ap])m)?(?:[ _]?(?:z|utc|gmt))?"
            + "(?:(?<sign>[+-])(?<zh>0\\d|1[0-4]):?(?<zm>00|30|45)?)?(?![\\p{L}\\d])";

    /** Matches a time that is marked as one: by a T or an "at" before it, by am or pm, or by its separators. */
    private static final Pattern MARKED_TIME = Pattern.compile(
            "(?:[_. -]?t|[_ ]at[_ ]|[_. -]+(?=\\d\\d?[:h]\\d\\d|\\d\\d?([._-])\\d\\d\\1\\d\\d(?!\\d)"
                    + "|[\\d._-]{1,8}[ _]?[ap]m|\\d{4,6}(?:z|[ _]?utc|\\+\\d)))"
                    + HOUR + CLOCK + REST,
            Pattern.CASE_INSENSITIVE);

    /** Bare digits may as well count the day's files, so they sort as the number that they are. */
    private static final Pattern BARE_TIME = Pattern.compile("(?:[_. /-]?" + TWO_DIGIT_HOUR + SIXTY + "(?:" + SIXTY
            + ")?|[/-]?" + TWO_DIGIT_HOUR + ")(?![\\p{L}\\d])|\\d{7,15}");

    private static final Pattern TO =
            Pattern.compile("[_. -]*(?:to|thru|through|until|till|bis|–)?[_. -]*", Pattern.CASE_INSENSITIVE);

    /** Returns the text's most telling date, with its time of day and the end of its range. */
    static Optional<DatedText> in(String text) {
        boolean mayHaveYear = text.contains("20") || text.contains("19");
        for (PeriodPattern spelling : PeriodPattern.ALL) {
            if (spelling.hasFullYear() && !mayHaveYear) {
                continue;
            }
            Matcher found = spelling.pattern().matcher(text);
            for (int from = 0; found.find(from); from = found.start() + 1) {
                DatedText first = of(spelling, found).orElse(null);
                if (first != null) {
                    // The year of a range's end would pass for a time of day.
                    DatedText timed = first.withTime(spelling, text);
                    Optional<DatedText> range = first.asRange(spelling, text).or(() -> timed.asRange(spelling, text));
                    return Optional.of(range.orElse(timed));
                }
            }
        }
        return Optional.empty();
    }

    private static Optional<DatedText> of(PeriodPattern spelling, Matcher found) {
        return spelling.meaning().apply(found).map(period -> new DatedText(period, found.start(), found.end()));
    }

    private Optional<DatedText> asRange(PeriodPattern spelling, String text) {
        Matcher to = TO.matcher(text).region(end, text.length());
        if (!to.lookingAt() || to.end() == text.length()) {
            return Optional.empty();
        }
        Matcher second = spelling.pattern().matcher(text).region(to.end(), text.length());
        return second.lookingAt()
                ? of(spelling, second).map(last -> until(last.withTime(spelling, text)))
                : Optional.empty();
    }

    private DatedText until(DatedText last) {
        Map<NameDateOrder, Reading> readings = new EnumMap<>(NameDateOrder.class);
        period.readings().forEach((order, from) -> {
            Reading to = last.period.readings().get(order);
            if (to != null) {
                readings.put(order, from.until(to));
            }
        });
        return readings.isEmpty() ? this : new DatedText(new Period(readings, period.grain()), start, last.end);
    }

    /** Returns the day with the time that follows it in the text, if one does. */
    private DatedText withTime(PeriodPattern spelling, String text) {
        if (!spelling.namesDay() || end == text.length()) {
            return this;
        }
        Matcher marked = MARKED_TIME.matcher(text).region(end, text.length());
        if (marked.lookingAt()) {
            return new DatedText(period.map(reading -> at(reading, marked)), start, marked.end());
        }
        Matcher bare = BARE_TIME.matcher(text).region(end, text.length());
        if (bare.lookingAt()) {
            String digits = bare.group().replaceAll("\\D", "");
            String whole = digits.length() < 6 ? (digits + "0000").substring(0, 6) : digits;
            return new DatedText(period.map(reading -> reading.then("T" + whole, digits)), start, bare.end());
        }
        return this;
    }

    /** Adds the time, in UTC where the name gives an offset, so that the hour which autumn repeats keeps its order. */
    private static Reading at(Reading day, Matcher time) {
        int hour = number(time, "h");
        if (time.group("half") != null) {
            hour = hour % 12 + (time.group("half").equalsIgnoreCase("p") ? 12 : 0);
        }
        long offset = (number(time, "zh") * 60L + number(time, "zm")) * ("-".equals(time.group("sign")) ? -1 : 1);
        Reading reading = Reading.of(LocalDate.parse(day.text())
                .atTime(hour, number(time, "m"), number(time, "s"))
                .minusMinutes(offset));
        String fraction = time.group("fraction");
        return fraction == null ? reading : reading.then(fraction, fraction);
    }

    private static int number(Matcher time, String group) {
        return time.group(group) == null ? 0 : Integer.parseInt(time.group(group));
    }
}
