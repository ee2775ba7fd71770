package dev.autoload.landing;

import dev.autoload.spec.MetadataKeys.NameDateOrder;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * The stretch of time that a file's name gives.
 *
 * @param readings what it means under each order of day, month and year that makes it a real date; never empty
 */
public record Period(Map<NameDateOrder, Reading> readings, Grain grain) {
    /** Describes how much the spelling tells. */
    public enum Grain {
        /** It is a run of digits that may as well be a counter, such as {@code 2024} or {@code 202403}. */
        NUMBER,
        /** Its year has two digits, and so may stand at either end. */
        SHORT_YEAR,
        DATE
    }

    /**
     * One meaning of a period.
     *
     * @param text equal for all spellings of the period
     * @param numbers the year, the month and so on, as far as the name gives them, parted by spaces
     */
    public record Reading(int year, String text, String numbers, Days days) {
        static Reading of(LocalDate day) {
            String numbers = day.getYear() + " " + day.getMonthValue() + " " + day.getDayOfMonth();
            return new Reading(day.getYear(), day.toString(), numbers, Days.starting(day, 1, ChronoUnit.DAYS));
        }

        static Reading of(LocalDateTime time) {
            String digits =
                    String.format(Locale.ROOT, "%02d%02d%02d", time.getHour(), time.getMinute(), time.getSecond());
            return of(time.toLocalDate()).then("T" + digits, digits);
        }

        Reading then(String moreText, String moreNumbers) {
            return new Reading(year, text + moreText, numbers + " " + moreNumbers, days);
        }

        Reading until(Reading end) {
            return new Reading(
                    year, text + "/" + end.text, numbers + " " + end.numbers, days.until(end.days, text.contains("T")));
        }
    }

    /** Returns a period that means the same under every order. */
    static Period of(Reading reading, Grain grain) {
        Map<NameDateOrder, Reading> readings = new EnumMap<>(NameDateOrder.class);
        List.of(NameDateOrder.values()).forEach(order -> readings.put(order, reading));
        return new Period(readings, grain);
    }

    /** Returns its meaning under the order or, where that makes no date of it, under the first that does. */
    public Reading under(NameDateOrder order) {
        Reading reading = readings.get(order);
        return reading != null ? reading : readings.values().iterator().next();
    }

    /** Returns whether it is spelt with the day and the month as numbers that could change places. */
    public boolean dependsOnOrder() {
        return grain == Grain.SHORT_YEAR || !readings.containsKey(NameDateOrder.YMD);
    }

    Period map(UnaryOperator<Reading> change) {
        Map<NameDateOrder, Reading> changed = new EnumMap<>(readings);
        changed.replaceAll((order, reading) -> change.apply(reading));
        return new Period(changed, grain);
    }
}
