package dev.autoload.rows.change;

import java.io.Serializable;

/**
 * Says up to where in the log a late event may change values that the table does not trace back to it. Those are the
 * values of a row that has moved to another key, the results of the spec's SQL, and nulls that may stand for unchanged
 * values. Each member is a place in the log, or empty.
 *
 * @param latest the place of the latest event that has moved an unchanged value, or given it to SQL
 * @param latestUnknown the place of the latest change of key that lacked a value, perhaps since its delete is still to
 *     come
 * @param latestDoubtful the place of the latest event with a null that may stand for an unchanged array or bit string
 */
public record BorrowedValues(String latest, String latestUnknown, String latestDoubtful) implements Serializable {
    public static final BorrowedValues NOTHING = new BorrowedValues("", "", "");

    BorrowedValues and(BorrowedValues other) {
        return other.equals(NOTHING)
                ? this
                : new BorrowedValues(
                        later(latest, other.latest),
                        later(latestUnknown, other.latestUnknown),
                        later(latestDoubtful, other.latestDoubtful));
    }

    private static String later(String one, String other) {
        return one.compareTo(other) >= 0 ? one : other;
    }
}
