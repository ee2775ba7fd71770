package dev.autoload.rows.change;

import dev.autoload.format.change.Positions;
import dev.autoload.rows.PackedRow;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows that still have a key which a newer row has taken too. A source that checks its key only at the end of a statement
 * or transaction allows that, as in {@code SET id = id + 1}. Its next delete of the key then takes only one of the rows.
 *
 * <p>The same events also come when a snapshot overlaps the stream, or a file is late. So a plain insert counts only where the
 * delete's values show that it means another row, and a late delete of the older row {@link #isRefutedBy refutes} the overlap.
 */
final class SharedKey {
    /** The row that a delete removes and the row that it keeps. The deleted row is null when its values are lost. */
    record Parting(@Nullable RowVersion deleted, RowVersion kept) {}

    private final EventTimeline timeline;

    /** Holds the other rows that have the key, oldest first. */
    private final List<RowVersion> others = new ArrayList<>();

    private final KeyNotes.Overlap start;

    /** Holds the row that took the key, with none of the older row's values in place of those that it lacks. */
    private final RowVersion newer;

    private final boolean changedKey;
    private boolean hasKeptRow;

    private SharedKey(RowVersion newer, KeyNotes.Overlap start, boolean changedKey) {
        this.timeline = newer.timeline();
        this.newer = newer;
        this.start = start;
        this.changedKey = changedKey;
    }

    /**
     * Starts an overlap when a row arrives at a key that is in use, or continues an overlap of the same transaction.
     */
    static SharedKey of(@Nullable SharedKey earlier, RowVersion older, String olderPosition, RowVersion newer) {
        EventTimeline timeline = older.timeline();
        PackedRow arrival = newer.row();
        String place = Positions.placeOf(timeline.positionOf(arrival));
        KeyNotes.Overlap overlap =
                new KeyNotes.Overlap(Positions.placeOf(olderPosition), place, true, timeline.transactionOf(arrival));
        SharedKey shared = new SharedKey(newer, overlap, timeline.mayShareKey(arrival));
        if (earlier != null && earlier.isSure() && earlier.isOpenFor(arrival)) {
            shared.others.addAll(earlier.others);
        }
        shared.others.add(older);
        return shared;
    }

    /** Continues an overlap that an earlier batch noted. The stored row stands in for the older one, which is lost. */
    static SharedKey noted(KeyNotes.Overlap overlap, RowVersion stored) {
        SharedKey shared = new SharedKey(stored, overlap, true);
        shared.others.addAll(overlap.isOpen() ? List.of(stored) : List.of());
        shared.hasKeptRow = !overlap.isOpen();
        return shared;
    }

    /**
     * Tells whether the late events or the truncate show that the older row had left the key before the newer one came.
     */
    static boolean isRefutedBy(
            KeyNotes.Overlap overlap,
            PackedRow stored,
            List<PackedRow> lateEvents,
            EventTimeline.@Nullable Moment truncate,
            EventTimeline timeline) {
        return (truncate != null && isWithin(overlap, truncate.position()))
                || lateEvents.stream()
                        .filter(event ->
                                isWithin(overlap, timeline.positionOf(event)) && !timeline.haveSamePlace(event, stored))
                        .findFirst()
                        .filter(event -> timeline.kindOf(event) == EventTimeline.Kind.DELETE)
                        .isPresent();
    }

    private static boolean isWithin(KeyNotes.Overlap overlap, String position) {
        String place = Positions.placeOf(position);
        return place.compareTo(overlap.since()) > 0 && place.compareTo(overlap.arrival()) < 0;
    }

    /** Tells whether the key is still shared at this event. No key is shared past the end of a transaction. */
    boolean isOpenFor(PackedRow event) {
        Integer transaction = timeline.transactionOf(event);
        return !others.isEmpty()
                && (transaction == null || start.transaction() == null || transaction.equals(start.transaction()));
    }

    /** Returns the row that an update changes. If that is not the latest, the latest takes its place among the others. */
    RowVersion updatedBy(PackedRow update, RowVersion latest) {
        int other = otherMeantBy(update, latest);
        return other < 0 ? latest : others.set(other, latest);
    }

    /**
     * Returns the row that a delete removes and the row that it keeps, or null when nothing shows that a row is left.
     */
    @Nullable
    Parting partedBy(PackedRow delete, RowVersion latest) {
        int other = otherMeantBy(delete, latest);
        if (other < 0 && !isSure()) {
            return null;
        }
        hasKeptRow = true;
        Integer before = timeline.beforeOf(delete);
        if (other < 0 && before != null && before.equals(timeline.afterOf(latest.row()))) {
            return new Parting(latest, others.remove(others.size() - 1));
        }
        RowVersion deleted = others.remove(Math.max(other, 0));
        return new Parting(
                deleted.equals(newer) && hasLostRow() ? null : deleted,
                latest.row().equals(newer.row()) ? newer : latest);
    }

    /** Returns the index of the other row that the event's old values are of, or -1. A stored row has no checksum. */
    private int otherMeantBy(PackedRow event, RowVersion latest) {
        Integer before = timeline.beforeOf(event);
        Integer own = timeline.afterOf(latest.row());
        if (before == null || own == null || before.equals(own)) {
            return -1;
        }
        List<@Nullable Integer> checksums = new ArrayList<>();
        others.forEach(other -> checksums.add(timeline.afterOf(other.row())));
        int equal = checksums.indexOf(before);
        return equal >= 0 || !(changedKey || start.transaction() != null) ? equal : checksums.indexOf(null);
    }

    /**
     * Tells whether the rows are known to share the key. That takes a place in the log, since without one a change of
     * key that is sent again looks like another row's.
     */
    private boolean isSure() {
        return changedKey && Positions.hasPlace(start.arrival());
    }

    /** Tells whether one of the rows is known only by an earlier batch's note. */
    boolean hasLostRow() {
        return timeline.kindOf(newer.row()) != EventTimeline.Kind.ROW;
    }

    /** Tells whether a delete has removed one row and left another. */
    boolean hasKeptRow() {
        return hasKeptRow;
    }

    /** Returns what later batches need to know, if anything. */
    KeyNotes.@Nullable Overlap note() {
        boolean isOpen = isSure() && !others.isEmpty();
        return isOpen || (hasKeptRow && Positions.hasPlace(start.arrival()))
                ? new KeyNotes.Overlap(start.since(), start.arrival(), isOpen, isOpen ? start.transaction() : null)
                : null;
    }
}
