package dev.autoload.ledger;

import org.jspecify.annotations.Nullable;

/** Holds what became of a file's rows. The changes are null unless they are change events. */
public record RowCounts(
        long read,
        long accepted,
        long rejected,
        long filtered,
        @Nullable Changes changes) {
    public static final RowCounts NONE = new RowCounts(0, 0, 0, 0);

    /**
     * Counts the accepted events by kind, whether or not a later one undoes them.
     *
     * @param skipped the messages that are of no row, such as tombstones; not among those read
     */
    public record Changes(long inserts, long updates, long deletes, long skipped) {
        Changes plus(@Nullable Changes other) {
            return other == null
                    ? this
                    : new Changes(
                            inserts + other.inserts,
                            updates + other.updates,
                            deletes + other.deletes,
                            skipped + other.skipped);
        }
    }

    public RowCounts(long read, long accepted, long rejected, long filtered) {
        this(read, accepted, rejected, filtered, null);
    }

    public RowCounts plus(RowCounts other) {
        return new RowCounts(
                read + other.read,
                accepted + other.accepted,
                rejected + other.rejected,
                filtered + other.filtered,
                changes == null ? other.changes : changes.plus(other.changes));
    }
}
