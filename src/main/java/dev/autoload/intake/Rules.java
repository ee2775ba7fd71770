package dev.autoload.intake;

import dev.autoload.landing.Period;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.MetadataKeys.NameDateOrder;
import dev.autoload.spec.MetadataKeys.OnResend;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.WriteStrategy.Type;
import dev.autoload.spec.project.TableDocument;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Holds what a table's spec says about arriving files, at one moment.
 *
 * @param hasLineage whether the table's rows say which file they are from
 */
public record Rules(TableSpec spec, boolean hasLineage, Instant now) {
    /** A spec that is yet to be inferred will have lineage. */
    public static Rules of(TableDocument document, Instant now) {
        return new Rules(document.spec(), !document.exists() || document.spec().get(MetadataKeys.LINEAGE), now);
    }

    /** Throws when the conditions of an adaptive strategy give no single one. */
    Type strategyFor(FileFacts file, Instant loadTime) {
        String name = spec.writeStrategy().conditions().isEmpty() ? file.name() : file.nameForConditions();
        return spec.strategyFor(name, file.sizeBytes(), file.modified(), loadTime)
                .forFile(Identity.isOneOfMany(file.path(), file.member(), table()));
    }

    /** A member that was appended beside others of its name does not come to overwrite them. */
    public Type strategyToRedo(Loaded file, Instant loadTime) {
        boolean staysAppended = goesBySuffix() && file.file().member() != null && file.strategy() == Type.APPEND;
        return staysAppended ? Type.APPEND : strategyFor(file.file(), loadTime);
    }

    String table() {
        return spec.id().table();
    }

    boolean goesByArrival() {
        return spec.get(MetadataKeys.FILE_ORDER) == MetadataKeys.FileOrder.TIME;
    }

    /** Returns whether it is the file's name alone that makes it overwrite or append. */
    boolean goesBySuffix() {
        return spec.writeStrategy().conditions().isEmpty()
                && spec.writeStrategy().type() == Type.BY_SUFFIX;
    }

    boolean statesAppend() {
        return spec.statesStrategy() && spec.writeStrategy().type() == Type.APPEND;
    }

    OnResend onResend() {
        return spec.get(MetadataKeys.ON_RESEND);
    }

    /**
     * Returns the orders of day, month and year that the names of these files allow, and at least one. Under the first,
     * the files as they arrived go back in time least often.
     */
    public List<NameDateOrder> dateOrdersOf(List<FileFacts> files) {
        Optional<NameDateOrder> stated = spec.metadata().find(MetadataKeys.NAME_DATE_ORDER);
        if (stated.isPresent()) {
            return List.of(stated.get());
        }
        List<Period> periods = files.stream()
                .flatMap(file -> Identity.periodsOf(file, table()))
                .filter(Period::dependsOnOrder)
                .toList();
        if (periods.isEmpty()) {
            return List.of(NameDateOrder.YMD);
        }
        Set<NameDateOrder> allowed = EnumSet.allOf(NameDateOrder.class);
        Set<NameDateOrder> seen = EnumSet.noneOf(NameDateOrder.class);
        for (Period period : periods) {
            List<NameDateOrder> own = plausibleFor(period);
            allowed.retainAll(own);
            seen.addAll(own);
        }
        // Names that contradict each other prove nothing.
        Set<NameDateOrder> orders = allowed.isEmpty() ? seen : allowed;
        return orders.stream()
                .sorted(Comparator.comparing(order -> stepsBack(periods, order)))
                .toList();
    }

    /** Returns each day on which the file's period may start under these orders. A member's own period beats its archive's. */
    public List<LocalDate> firstDaysOf(FileFacts file, List<NameDateOrder> orders) {
        return Identity.periodsOf(file, table())
                .reduce((archive, member) ->
                        member.grain() == Period.Grain.NUMBER && archive.grain() != Period.Grain.NUMBER
                                ? archive
                                : member)
                .stream()
                .flatMap(period ->
                        orders.stream().map(order -> period.under(order).days().first()))
                .distinct()
                .toList();
    }

    /** In {@code 31.01.24} the year is not 2031 while that lies years ahead. */
    private List<NameDateOrder> plausibleFor(Period period) {
        int nextYear = now.atZone(ZoneOffset.UTC).getYear() + 1;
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
