package dev.autoload.infer;

import dev.autoload.spec.Attribute;
import dev.autoload.type.DayOrder;
import dev.autoload.type.ScalarEvidence;
import dev.autoload.type.Trait;
import dev.autoload.type.YearWindow;
import java.time.LocalDate;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells how one file spells dates. The order of day and month is proved by the column, else by the file's other
 * columns, else by the table. The century of a two-digit year follows from the file's date.
 */
final class DateConvention {
    private final FileEvidence file;
    private final @Nullable DayOrder statedOrder;
    private final TableConventions table;
    private final Set<DayOrder> orders = EnumSet.noneOf(DayOrder.class);
    private boolean orderIsNews;

    DateConvention(FileEvidence file, @Nullable DayOrder statedOrder, TableConventions table) {
        this.file = file;
        this.statedOrder = statedOrder;
        this.table = table;
    }

    static boolean needsOrder(ScalarEvidence column) {
        return column.has(Trait.PROVES_DAY_FIRST, Trait.PROVES_MONTH_FIRST, Trait.EITHER_ORDER);
    }

    static boolean mixesOrders(ScalarEvidence column) {
        return column.has(Trait.PROVES_DAY_FIRST) && column.has(Trait.PROVES_MONTH_FIRST);
    }

    /** Notes what a column of the file proves. */
    void gather(ScalarEvidence column, boolean hasFormat) {
        DayOrder order = ownOrder(column);
        if (order != null && order != DayOrder.YEAR_FIRST) {
            orders.add(order);
            orderIsNews |= !hasFormat;
        }
    }

    Set<DayOrder> provedInFile() {
        return orders;
    }

    /** Returns the order that the column proves, else the one that the file's other columns prove. */
    @Nullable
    DayOrder provedOrder(ScalarEvidence column) {
        DayOrder own = ownOrder(column);
        if (!column.has(Trait.TWO_DIGIT_YEAR)) {
            return own != null || mixesOrders(column) || !needsOrder(column) ? own : only(orders);
        }
        // Years far from the file's date do not overrule an order that is known.
        DayOrder known = knownOrder();
        if (known != null && known != own && column.shortYears().areReal(known)) {
            return needsOrder(column) ? only(orders) : null;
        }
        return own;
    }

    /** Returns the order for a column that has no {@code format}, or null if it needs none or none is known. */
    @Nullable
    DayOrder order(ScalarEvidence column) {
        DayOrder proved = provedOrder(column);
        boolean needsOne = needsOrder(column) || plausibleOrders(column).size() > 1;
        return proved != null || !needsOne ? proved : knownOrder();
    }

    /**
     * Returns the order that the file shows in place of the stated one, or null if it shows no other. A column with a
     * {@code format} of its own is not contradicted by another that follows a different one.
     */
    @Nullable
    DayOrder contradiction(ScalarEvidence column, DayOrder stated, boolean hasFormat) {
        DayOrder shown = possibleOrder(column);
        if (shown == null && needsOrder(column) && !mixesOrders(column) && (orderIsNews || !hasFormat)) {
            shown = only(orders);
        }
        return shown == stated || stated == DayOrder.YEAR_FIRST ? null : shown;
    }

    /** Returns whether the order, or else the only plausible one, puts all two-digit years near the file's date. */
    boolean hasRecentYears(ScalarEvidence column, @Nullable DayOrder order) {
        if (order == null) {
            return plausibleOrders(column).size() == 1;
        }
        return column.shortYears().areReal(order) && column.shortYears().lieIn(YearWindow.recent(file.day()), order);
    }

    /** Returns what two-digit years mean in the attribute's column, or null when it has none. */
    @Nullable
    YearWindow years(Attribute attribute, ScalarEvidence column, @Nullable DayOrder order) {
        boolean expectsThem = Attributes.statesShortYears(attribute);
        if (!expectsThem && !column.has(Trait.TWO_DIGIT_YEAR)) {
            return null;
        }
        if (attribute.firstYear() != null) {
            return YearWindow.startingIn(attribute.firstYear());
        }
        LocalDate day = file.day();
        if (!expectsThem) {
            return YearWindow.recent(day);
        }
        // In a column that reaches far from the file's date, a year that seems to come may as well be long past.
        boolean isNear = order == null || column.shortYears().lieIn(YearWindow.around(day), order);
        return (isNear ? YearWindow.around(day) : YearWindow.recent(day)).andEarlier();
    }

    private @Nullable DayOrder knownOrder() {
        if (orders.size() == 1) {
            return only(orders);
        }
        return statedOrder != null || !orders.isEmpty() ? statedOrder : only(table.orders);
    }

    private @Nullable DayOrder ownOrder(ScalarEvidence column) {
        if (!column.has(Trait.TWO_DIGIT_YEAR)) {
            return possibleOrder(column);
        }
        DayOrder plausible = only(plausibleOrders(column));
        return needsOrder(column) || plausible == DayOrder.YEAR_FIRST ? plausible : null;
    }

    private Set<DayOrder> plausibleOrders(ScalarEvidence column) {
        return column.has(Trait.TWO_DIGIT_YEAR)
                ? column.shortYears().plausibleOrders(YearWindow.recent(file.day()))
                : Set.of();
    }

    /** Returns which of day and month can come first, where the column rules out exactly one of them. */
    private static @Nullable DayOrder possibleOrder(ScalarEvidence column) {
        if (column.has(Trait.PROVES_DAY_FIRST) == column.has(Trait.PROVES_MONTH_FIRST)) {
            return null;
        }
        return column.has(Trait.PROVES_DAY_FIRST) ? DayOrder.DAY_FIRST : DayOrder.MONTH_FIRST;
    }

    private static @Nullable DayOrder only(Set<DayOrder> some) {
        return some.size() == 1 ? some.iterator().next() : null;
    }
}
