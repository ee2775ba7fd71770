package dev.autoload.rows.change;

import dev.autoload.format.change.Positions;
import dev.autoload.rows.PackedRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Works out what one key's rows of an {@link EventTimeline} add up to. It takes them earliest first, and keeps them. */
final class KeyHistory {
    private final EventTimeline timeline;
    private final Truncates truncates;
    private final PackedRow first;
    private final SeenEvents seen;
    private final KeyGaps gaps;
    private final boolean trustsNamesakes;

    /** Holds the batch's deletes of the key, and the batch's rows that are new under the key. */
    private final List<PackedRow> comingsAndGoings = new ArrayList<>();

    /** Holds the row that the source has, or null after a delete. */
    private @Nullable RowVersion live;

    /** Holds the latest row that passed the spec's filter, even after a delete. */
    private @Nullable RowVersion shown;

    /** Holds the row that the latest delete removed. */
    private @Nullable RowVersion departed;

    private @Nullable SharedKey shared;

    /** Holds the row that gives the key its position. */
    private PackedRow latest;

    /** Is true when this batch has changed the key's row, position or notes. */
    private boolean isChanged;

    private boolean isGone;
    private boolean isStored;
    private boolean isStoredAsDeleted;
    private boolean hasNewValues;
    private long events;
    private long overtaken;

    /**
     * With {@code trustsNamesakes}, a row that comes from another key takes what it lacks from the row that has its new key. That
     * is right where a snapshot already had the change, and wrong where two rows share the key, so it is the last resort.
     */
    KeyHistory(EventTimeline timeline, Truncates truncates, PackedRow first, boolean trustsNamesakes) {
        this.trustsNamesakes = trustsNamesakes;
        this.timeline = timeline;
        this.truncates = truncates;
        this.first = first;
        this.latest = first;
        this.seen = new SeenEvents(timeline);
        this.gaps = new KeyGaps(timeline);
    }

    void add(PackedRow next) throws IOException {
        EventTimeline.Kind kind = timeline.kindOf(next);
        if (kind == EventTimeline.Kind.STORED || kind == EventTimeline.Kind.REMEMBERED_DELETE) {
            addEarlier(next, kind == EventTimeline.Kind.STORED);
            return;
        }
        events++;
        gaps.addEvent(next, kind, shared);
        SeenEvents.Verdict verdict = seen.add(next);
        if (verdict == SeenEvents.Verdict.OVERTAKEN) {
            overtaken++;
            return;
        }
        if (kind == EventTimeline.Kind.DELETE || timeline.isNewUnderKey(next)) {
            comingsAndGoings.add(next);
        }
        boolean isResend = verdict == SeenEvents.Verdict.SAME;
        if (kind == EventTimeline.Kind.DELETE) {
            delete(next, isResend);
        } else {
            put(next);
        }
        latest = isResend ? latest : next;
        isChanged = true;
    }

    private void put(PackedRow row) throws IOException {
        RowVersion next = RowVersion.of(timeline, row);
        next = timeline.isNewUnderKey(row) ? next.asNewUnderKey() : next;
        gaps.addRow(next);
        RowVersion earlier = live;
        if (earlier == null || isGone) {
            shared = null;
        } else if (timeline.isNewUnderKey(row) && !timeline.haveSamePlace(row, latest)) {
            boolean isStillThere = truncates.after(earlier.row(), timeline) == null;
            shared = isStillThere ? SharedKey.of(shared, earlier, timeline.positionOf(latest), next) : null;
        } else if (shared != null && !timeline.haveSamePlace(row, latest)) {
            if (shared.isOpenFor(row)) {
                earlier = shared.updatedBy(row, earlier);
            } else {
                shared = null;
            }
        }
        boolean isOtherRow = timeline.isNewUnderKey(row) && !timeline.haveSamePlace(row, latest);
        become(isOtherRow && !trustsNamesakes ? next : next.after(earlier));
        hasNewValues = true;
    }

    private void delete(PackedRow delete, boolean isSameAsLatest) {
        RowVersion row = live;
        if (shared != null && row != null) {
            // The delete that removed the other row may be sent again. Outside a binlog, its place in the log shows
            // that.
            boolean isAtSamePlace = timeline.notesOf(delete).isEmpty() && timeline.haveSamePlace(delete, latest);
            if (isSameAsLatest || (shared.hasKeptRow() && isAtSamePlace)) {
                return;
            }
            SharedKey.Parting parting = shared.isOpenFor(delete) ? shared.partedBy(delete, row) : null;
            if (parting != null) {
                departed = parting.deleted();
                become(parting.kept());
                return;
            }
        }
        leave();
    }

    private void addEarlier(PackedRow row, boolean isInTable) throws IOException {
        String text = timeline.notesOf(row);
        KeyNotes notes = text.isEmpty() ? KeyNotes.NONE : KeyNotes.parse(text);
        overtaken = events;
        gaps.addEarlier(row, notes, live);
        latest = row;
        seen.addEarlier(row, notes.seen());
        isChanged = events > 0 && !seen.identities().equals(notes.seen());
        isStored |= isInTable;
        if (!isInTable && !notes.isFiltered()) {
            leave();
            return;
        }
        RowVersion stated = RowVersion.of(timeline, row);
        RowVersion filled = stated.after(live);
        become(filled);
        hasNewValues = isInTable ? !filled.carried().equals(stated.carried()) : hasNewValues;
        isGone = timeline.isMarkedDeleted(row);
        isStoredAsDeleted |= isGone;
        KeyNotes.Overlap overlap = notes.overlap();
        shared = overlap == null ? null : SharedKey.noted(overlap, filled);
        if (overlap != null
                && SharedKey.isRefutedBy(overlap, row, comingsAndGoings, truncates.latestOf(row, timeline), timeline)) {
            isChanged = true;
            shared = null;
            if (!overlap.isOpen()) {
                leave();
            }
        }
    }

    private void become(RowVersion row) {
        live = row;
        shown = timeline.isFiltered(row.row()) ? shown : row;
        isGone = false;
    }

    private void leave() {
        departed = live == null ? departed : live;
        live = null;
        shared = null;
    }

    /** Ends the key's row at a truncate or snapshot, which must come after all of the key's rows. */
    void truncateAt(EventTimeline.Moment moment) {
        isGone = true;
        overtaken = moment.isOfEarlierBatch() ? events : overtaken;
    }

    /** Returns the row that an event takes its unchanged values from: for a changed key, the one that has just left. */
    @Nullable
    RowVersion earlierVersionOf(PackedRow event) {
        if (live == null || !timeline.isNewUnderKey(event)) {
            return live == null ? departed : live;
        }
        boolean isYetToLeave =
                !Positions.postgresLead(timeline.positionOf(event)).isEmpty() && !timeline.haveSamePlace(latest, event);
        if (!isYetToLeave) {
            return departed;
        }
        // Of two rows with the key, only the delete tells which one leaves.
        return shared != null && shared.isOpenFor(event) ? null : live;
    }

    /** A filter that reads a value needs it from the earlier files, even for a row that the table does not show. */
    boolean needsEarlierFiles(BorrowedValues known, boolean filterNeedsValues) {
        return gaps.needsEarlierFiles(filterNeedsValues && live != null ? live : shown, overtaken > 0, known);
    }

    BorrowedValues borrowed(boolean sqlNeedsValues) {
        return gaps.borrowed(sqlNeedsValues);
    }

    boolean hasEvents() {
        return events > 0;
    }

    /** Returns how many of the key's events are older than something that an earlier batch or file did. */
    long overtaken() {
        return overtaken;
    }

    /** Returns a row from which the key's values can be read. */
    PackedRow first() {
        return first;
    }

    /** Returns the latest row that the table may show, or null when only deletes and filtered rows are known. */
    @Nullable
    RowVersion row() {
        return shown;
    }

    /** Tells whether the source has no row with the key, or has one that the filter leaves out. */
    boolean isDeleted() {
        return live == null || isGone || isFiltered();
    }

    boolean isFiltered() {
        return live != null && timeline.isFiltered(live.row());
    }

    /** Tells whether this batch has a delete, or a filtered row, that later batches must know of. */
    boolean hasNewDelete() {
        return isChanged && (live == null || isFiltered());
    }

    /** Returns the key's position with its notes, in the form that is stored. */
    String notedPosition() {
        if (shared == null && seen.identities().isEmpty() && !isFiltered()) {
            return timeline.positionOf(latest);
        }
        KeyNotes notes = new KeyNotes(seen.identities(), shared == null ? null : shared.note(), isFiltered());
        return timeline.positionOf(latest) + notes.spelt();
    }

    boolean isStored() {
        return isStored;
    }

    /** Tells whether the table's row stays as it is. */
    boolean isAsStored() {
        return isStored && !hasNewValues && isDeleted() == isStoredAsDeleted && (!isChanged || isDeleted());
    }

    boolean hasNewValues() {
        return hasNewValues;
    }
}
