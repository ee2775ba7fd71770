package dev.autoload.landing;

import dev.autoload.landing.Period.Reading;
import dev.autoload.spec.MetadataKeys.NameDateOrder;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A period, and where it stands in a text. The end is exclusive. */
record DatedText(Period period, int start, int end) {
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
                Optional<DatedText> first = of(spelling, found);
                if (first.isPresent()) {
                    // The year of a range's end would pass for a time of day.
                    DatedText timed = first.get().withTime(spelling, text);
                    return first.get()
                            .asRange(spelling, text)
                            .or(() -> timed.asRange(spelling, text))
                            .or(() -> Optional.of(timed));
                }
            }
        }
        return Optional.empty();
    }

    private static Optional<DatedText> of(PeriodPattern spelling, Matcher found) {
        return spelling.meaning().apply(found).map(period -> new DatedText(period, found.start(), found.end()));
    }

    private DatedText withTime(PeriodPattern spelling, String text) {
        return spelling.namesDay() && end < text.length() ? TimeOfDay.after(this, text) : this;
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
}
