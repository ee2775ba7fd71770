package dev.autoload.type;

import java.io.Serializable;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * Gives a date with a two-digit year its century, or refuses it where the century is in doubt.
 *
 * @param firstYear the first of the hundred years that two digits stand for
 * @param first the earliest day that is beyond doubt
 * @param last the latest such day
 */
public record YearWindow(int firstYear, LocalDate first, LocalDate last) implements Serializable {
    /** Two digits stand for 1969 to 2068, as in POSIX, unless a spec says otherwise. */
    static final int USUAL_FIRST_YEAR = 1969;

    private static final int USUAL_YEARS = 20;
    private static final int CENTURY = 100;

    /** Returns the days that a file of this date is likely to speak of: from 20 years before it to one year after. */
    public static YearWindow recent(LocalDate fileDate) {
        return new YearWindow(USUAL_FIRST_YEAR, fileDate.minusYears(USUAL_YEARS), fileDate.plusYears(1));
    }

    /** Returns the days up to 20 years before or after the file's date. */
    public static YearWindow around(LocalDate fileDate) {
        return new YearWindow(USUAL_FIRST_YEAR, fileDate.minusYears(USUAL_YEARS), fileDate.plusYears(USUAL_YEARS));
    }

    public static YearWindow startingIn(int firstYear) {
        return new YearWindow(firstYear, LocalDate.MIN, LocalDate.MAX);
    }

    /** Returns the same window without its lower bound. */
    public YearWindow andEarlier() {
        return new YearWindow(firstYear, LocalDate.MIN, last);
    }

    /** Returns the date in its century, of which only the year's last two digits count, or null if that is in doubt. */
    public @Nullable LocalDate place(LocalDate date) {
        LocalDate placed = date.withYear(firstYear + Math.floorMod(date.getYear() - firstYear, CENTURY));
        return placed.getDayOfMonth() == date.getDayOfMonth() && holds(placed) ? placed : null;
    }

    boolean holds(LocalDate date) {
        return !date.isBefore(first) && !date.isAfter(last);
    }
}
