package dev.autoload.intake;

import dev.autoload.landing.Period;
import dev.autoload.spec.MetadataKeys.NameDateOrder;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Tells which orders of day, month and year the names of a table's files allow. */
final class DateOrders {
    private DateOrders() {}

    /** Returns at least one order. Under the first, the files as they arrived go back in time least often. */
    static List<NameDateOrder> allowedBy(List<FileFacts> files, Rules rules) {
        if (rules.nameDateOrder().isPresent()) {
            return List.of(rules.nameDateOrder().get());
        }
        List<Period> periods = files.stream()
                .flatMap(file -> Identity.periodsOf(file, rules.table()))
                .filter(Period::dependsOnOrder)
                .toList();
        if (periods.isEmpty()) {
            return List.of(NameDateOrder.YMD);
        }
        Set<NameDateOrder> allowed = EnumSet.allOf(NameDateOrder.class);
        Set<NameDateOrder> seen = EnumSet.noneOf(NameDateOrder.class);
        for (Period period : periods) {
            List<NameDateOrder> own = plausibleFor(period, rules);
            allowed.retainAll(own);
            seen.addAll(own);
        }
        // Names that contradict each other prove nothing.
        return (allowed.isEmpty() ? seen : allowed)
                .stream()
                        .sorted(Comparator.comparing(order -> stepsBack(periods, order)))
                        .toList();
    }

    /** In {@code 31.01.24} the year is not 2031 while that lies years ahead. */
    private static List<NameDateOrder> plausibleFor(Period period, Rules rules) {
        int nextYear = rules.now().atZone(ZoneOffset.UTC).getYear() + 1;
        List<NameDateOrder> plausible = period.readings().keySet().stream()
                .filter(order -> period.under(order).year() <= nextYear)
                .toList();
        return plausible.isEmpty() ? List.copyOf(period.readings().keySet()) : plausible;
    }

    private static long stepsBack(List<Period> periods, NameDateOrder order) {
        List<String> dates =
                periods.stream().map(period -> period.under(order).text()).toList();
        return IntStream.range(1, dates.size())
                .filter(i -> dates.get(i).compareTo(dates.get(i - 1)) < 0)
                .count();
    }
}
