package dev.autoload.intake;

import dev.autoload.landing.Period;
import dev.autoload.spec.MetadataKeys.NameDateOrder;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Gives bounds on where a name can stand in its table's order. The ledger keeps the upper bound of each file, so that a
 * plan for the newest files needs none of the older ones.
 */
public final class PlaceBounds {
    private PlaceBounds() {}

    /** Returns the upper bound, which for several days is the end of the last. It is empty without period or part. */
    public static String latest(FileFacts file, String table) {
        return identities(file, table)
                .flatMap(identity -> Stream.of(identity.place(), identity.landedPlace(), identity.reach()))
                .max(Comparator.naturalOrder())
                .orElse("");
    }

    /** Returns the start of the file's period, since a part is compared with the whole. It is empty for a name without period or part. */
    public static String earliest(FileFacts file, String table) {
        return identities(file, table)
                .flatMap(identity -> Stream.of(identity.place(), identity.landedPlace(), identity.periodPlace()))
                .filter(place -> !place.isEmpty())
                .min(Comparator.naturalOrder())
                .orElse("");
    }

    /** Returns whether only the names of the table's other files can tell which date this one's is. */
    public static boolean dependOnOthers(FileFacts file, String table) {
        return Identity.periodsOf(file, table).anyMatch(Period::dependsOnOrder);
    }

    private static Stream<Identity> identities(FileFacts file, String table) {
        List<NameDateOrder> orders =
                dependOnOthers(file, table) ? List.of(NameDateOrder.values()) : List.of(NameDateOrder.YMD);
        return orders.stream().map(order -> Identity.of(file, table, order));
    }
}
