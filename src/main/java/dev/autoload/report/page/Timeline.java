package dev.autoload.report.page;

import dev.autoload.ledger.Trends.Hour;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.function.ToLongFunction;

/** Divides time into a chart's bars: hours for a young history, else days or weeks. The last bar holds the present. */
record Timeline(Instant start, Duration step, int length) {
    private static final int FEWEST_BARS = 12;
    private static final int MOST_DAYS = 120;

    static Timeline of(List<Hour> hours, Instant now) {
        Instant first = hours.isEmpty() ? now : hours.get(0).start();
        long days = Duration.between(first, now).toDays();
        ChronoUnit unit = days < 2 ? ChronoUnit.HOURS : ChronoUnit.DAYS;
        Duration step = unit.getDuration().multipliedBy(days > MOST_DAYS ? 7 : 1);
        Instant end = now.truncatedTo(unit).plus(1, unit);
        int length = (int) Math.max(
                unit == ChronoUnit.HOURS ? FEWEST_BARS : 1,
                Duration.between(first, end).minusMillis(1).dividedBy(step) + 1);
        return new Timeline(end.minus(step.multipliedBy(length)), step, length);
    }

    long[] sums(List<Hour> hours, ToLongFunction<Hour> figure) {
        long[] sums = new long[length];
        for (Hour hour : hours) {
            // A clock that was set back leaves batches in the future.
            long bar = Math.min(Duration.between(start, hour.start()).dividedBy(step), length - 1);
            sums[(int) Math.max(bar, 0)] += figure.applyAsLong(hour);
        }
        return sums;
    }

    String unit() {
        return step.toDays() == 0 ? "hour" : step.toDays() == 1 ? "day" : "week";
    }

    String label(int bar) {
        return DateTimeFormatter.ofPattern(step.toDays() == 0 ? "EEE HH:mm" : "d MMM", Locale.ENGLISH)
                .withZone(ZoneOffset.UTC)
                .format(start.plus(step.multipliedBy(bar)));
    }
}
