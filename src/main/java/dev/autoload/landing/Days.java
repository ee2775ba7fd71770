package dev.autoload.landing;

import java.time.LocalDate;
import java.time.temporal.ChronoUnit;

/**
 * The days that a period surely covers, the last one included.
 *
 * @param isRange whether the name gives a start and an end. Senders differ on whether the end counts, so it is left out.
 */
public record Days(LocalDate first, LocalDate last, boolean isRange) {
    static Days starting(LocalDate first, int count, ChronoUnit unit) {
        return new Days(first, first.plus(count, unit).minusDays(1), false);
    }

    /** A range that ends on the day of its start, or at some hour of the next, counts as a time of that day. */
    Days until(Days end, boolean hasTimes) {
        LocalDate before = end.first.minusDays(1);
        return before.isAfter(first) || (before.equals(first) && !hasTimes) ? new Days(first, before, true) : this;
    }

    public boolean areSeveral() {
        return isRange || last.isAfter(first);
    }

    /** A file holds nothing of the days that ended after it was written. */
    public Days before(LocalDate written) {
        return areSeveral() && !last.isBefore(written) ? new Days(first, written.minusDays(1), true) : this;
    }

    /** Two times of one day do not overlap, nor does a year's last week with the next one's first. */
    public boolean overlap(Days other) {
        LocalDate start = first.isAfter(other.first) ? first : other.first;
        return !start.isAfter(last) && !start.isAfter(other.last) && (isRange || !equals(other));
    }
}
