package dev.autoload.type;

import java.io.Serializable;
import java.time.LocalDate;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;

/** Holds what a column's dates with two-digit years would mean under each order of day, month and year. */
public final class ShortYears implements Serializable {
    private static final Set<DayOrder> ORDERS = EnumSet.allOf(DayOrder.class);

    private final Map<DayOrder, Reading> readings = new EnumMap<>(DayOrder.class);

    private static final class Reading implements Serializable {
        int earliestDay = Integer.MAX_VALUE;
        int latestDay = Integer.MIN_VALUE;
        boolean hasImpossibleDate;
        boolean differsFromDayFirst;
    }

    /** Adds a date of the column. One whose year has four digits can only rule an order out. */
    void add(DateText date, boolean hasShortYear) {
        for (DayOrder order : ORDERS) {
            int day = date.epochDay(order);
            if (day == DateText.NONE) {
                under(order).hasImpossibleDate = true;
            } else if (hasShortYear) {
                Reading reading = under(order);
                reading.earliestDay = Math.min(reading.earliestDay, day);
                reading.latestDay = Math.max(reading.latestDay, day);
            }
            if (day != date.epochDay(DayOrder.DAY_FIRST)) {
                under(order).differsFromDayFirst = true;
            }
        }
    }

    void add(ShortYears other) {
        other.readings.forEach((order, more) -> {
            Reading reading = under(order);
            reading.earliestDay = Math.min(reading.earliestDay, more.earliestDay);
            reading.latestDay = Math.max(reading.latestDay, more.latestDay);
            reading.hasImpossibleDate |= more.hasImpossibleDate;
            reading.differsFromDayFirst |= more.differsFromDayFirst;
        });
    }

    /** Returns whether every date exists under this order. */
    public boolean areReal(DayOrder order) {
        return !under(order).hasImpossibleDate;
    }

    /** Returns whether those of the dates that exist under this order all lie in the window. */
    public boolean lieIn(YearWindow window, DayOrder order) {
        Reading reading = under(order);
        return reading.earliestDay > reading.latestDay
                || (window.holds(LocalDate.ofEpochDay(reading.earliestDay))
                        && window.holds(LocalDate.ofEpochDay(reading.latestDay)));
    }

    /** Returns the orders that put every date in the window. One that gives the same dates as day first is left out. */
    public Set<DayOrder> plausibleOrders(YearWindow window) {
        Set<DayOrder> orders = EnumSet.noneOf(DayOrder.class);
        for (DayOrder order : ORDERS) {
            boolean isDistinct = order == DayOrder.DAY_FIRST || under(order).differsFromDayFirst;
            if (isDistinct && areReal(order) && lieIn(window, order)) {
                orders.add(order);
            }
        }
        return orders;
    }

    private Reading under(DayOrder order) {
        return readings.computeIfAbsent(order, unused -> new Reading());
    }
}
