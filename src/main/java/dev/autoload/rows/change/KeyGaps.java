package dev.autoload.rows.change;

import dev.autoload.format.change.Positions;
import dev.autoload.rows.PackedRow;
import org.jspecify.annotations.Nullable;

/** Notices where one key's events need something that the table does not have, but its earlier files may. */
final class KeyGaps {
    private final EventTimeline timeline;
    private @Nullable PackedRow firstEvent;
    private @Nullable PackedRow lastEvent;
    private @Nullable PackedRow firstDelete;
    private @Nullable PackedRow lastLeavingOut;
    private @Nullable PackedRow lastMove;
    private @Nullable PackedRow lastUnknownMove;
    private @Nullable PackedRow lastDoubtful;
    private @Nullable PackedRow lateRow;
    private @Nullable PackedRow withoutIdentities;
    private boolean wasFiltered;
    private boolean meetsUnknownPast;

    KeyGaps(EventTimeline timeline) {
        this.timeline = timeline;
    }

    void addEvent(PackedRow event, EventTimeline.Kind kind, @Nullable SharedKey shared) {
        firstEvent = firstEvent == null ? event : firstEvent;
        lastEvent = event;
        firstDelete = firstDelete == null && kind == EventTimeline.Kind.DELETE ? event : firstDelete;
        meetsUnknownPast |=
                cannotBeOrdered(event) || (shared != null && shared.hasLostRow() && shared.isOpenFor(event));
    }

    /** Records an event's row, before any value is filled in from the key's earlier rows. */
    void addRow(RowVersion stated) {
        if (!timeline.isNewUnderKey(stated.row())
                && !timeline.doubtfulNullsOf(stated.row()).isEmpty()) {
            lastDoubtful = stated.row();
        }
        if (stated.carried().isEmpty()) {
            return;
        }
        lastLeavingOut = stated.row();
        if (timeline.isNewUnderKey(stated.row())) {
            lastMove = stated.row();
            lastUnknownMove = stated.lacksValue() ? stated.row() : lastUnknownMove;
        }
    }

    /** Records what an earlier batch stored, and the row that the late events before it have left. */
    void addEarlier(PackedRow row, KeyNotes notes, @Nullable RowVersion late) {
        wasFiltered |= notes.isFiltered() && timeline.kindOf(row) == EventTimeline.Kind.REMEMBERED_DELETE;
        lateRow = late != null && timeline.kindOf(late.row()) == EventTimeline.Kind.ROW ? late.row() : lateRow;
        withoutIdentities = notes.seen().isEmpty() ? row : withoutIdentities;
        meetsUnknownPast |= lastEvent != null && cannotBeOrdered(lastEvent);
    }

    /**
     * Tells whether the event is at the binlog place of a row that was stored without the identities of its events, as
     * release 0.1.0 did. Such an event may be new or sent again.
     */
    private boolean cannotBeOrdered(PackedRow event) {
        return withoutIdentities != null
                && !timeline.notesOf(event).isEmpty()
                && timeline.haveSamePlace(event, withoutIdentities);
    }

    BorrowedValues borrowed(boolean sqlNeedsValues) {
        PackedRow latest = sqlNeedsValues ? lastLeavingOut : lastMove;
        return latest == null && lastDoubtful == null
                ? BorrowedValues.NOTHING
                : new BorrowedValues(placeOf(latest), placeOf(lastUnknownMove), placeOf(lastDoubtful));
    }

    /**
     * Tells whether the earlier files may give another result for this key, or for one that its row has moved to.
     *
     * @param result the row whose values count
     * @param isLate whether an earlier batch has overtaken some of the events
     * @param known what the earlier batches have borrowed
     */
    boolean needsEarlierFiles(@Nullable RowVersion result, boolean isLate, BorrowedValues known) {
        return meetsUnknownPast
                || lastUnknownMove != null
                || (wasFiltered && result != null && mayLackValue(result))
                || (isLate && isUpTo(firstEvent, known.latest()))
                || isUpTo(firstDelete, known.latestUnknown())
                || (lateRow != null
                        && isUpTo(lateRow, known.latestDoubtful())
                        && ToastSizes.hasLargeValueWithoutPlaceholder(lateRow, timeline.table));
    }

    private boolean mayLackValue(RowVersion row) {
        return timeline.kindOf(row.row()) == EventTimeline.Kind.ROW
                && (row.lacksValue() || !timeline.doubtfulNullsOf(row.row()).isEmpty());
    }

    private boolean isUpTo(@Nullable PackedRow event, String place) {
        return event != null && !place.isEmpty() && placeOf(event).compareTo(place) <= 0;
    }

    private String placeOf(@Nullable PackedRow event) {
        return event == null ? "" : Positions.placeElseWhole(timeline.positionOf(event));
    }
}
