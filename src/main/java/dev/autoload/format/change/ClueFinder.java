package dev.autoload.format.change;

import static dev.autoload.format.RawRecord.NONE;

import dev.autoload.format.Event;
import dev.autoload.format.Event.Operation;
import dev.autoload.format.RawRecord;
import dev.autoload.type.ValueKind;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the {@link Event.Clues} of the envelope's event, for a table that has a row for each key. */
final class ClueFinder {
    private final EventMapping plan;
    private final EventEnvelope envelope;
    private final Fingerprint scratch = new Fingerprint();

    ClueFinder(EventMapping plan, EventEnvelope envelope) {
        this.plan = plan;
        this.envelope = envelope;
    }

    /**
     * Finds the clues of one of the event's rows.
     *
     * @param operation what that row does, which for the old key of an update is a delete
     * @param changesKey whether the row is known to have had another key
     */
    Event.Clues find(MemberLookup<EventColumn> columns, Operation operation, boolean changesKey) {
        if (envelope.snapshotPart != Event.SnapshotPart.NONE) {
            return new Event.Clues(envelope.snapshotPart, null, null, false, List.of(), false);
        }
        boolean isNew = operation == Operation.INSERT || changesKey;
        Integer before = isNew || !isWhole(columns, envelope.before) ? null : checksum(columns, envelope.before);
        Integer after = isNew || (operation.hasRow() && before != null) ? checksum(columns, envelope.after) : null;
        boolean mayLeaveOut = (operation == Operation.UPDATE || changesKey) && envelope.position.isInPostgresStream();
        return new Event.Clues(
                Event.SnapshotPart.NONE,
                before,
                after,
                changesKey || (isNew && envelope.hasDeferrableKey),
                mayLeaveOut ? doubtful(columns) : List.of(),
                envelope.position.lacksCommit());
    }

    /** Tells an event from the others of its key at its place in a binlog. It is stored, so it has no hidden value. */
    String binlogIdentity(MemberLookup<EventColumn> columns, Operation operation) {
        scratch.clear().add(operation.letter()).add(envelope.position.ownPart());
        addValues(columns, envelope.before, false);
        addValues(columns, envelope.after, false);
        return HexFormat.of().toHexDigits(scratch.checksum());
    }

    private @Nullable Integer checksum(MemberLookup<EventColumn> columns, int image) {
        scratch.clear();
        addValues(columns, image, true);
        return image == NONE ? null : scratch.checksum();
    }

    private void addValues(MemberLookup<EventColumn> columns, int image, boolean withPrivate) {
        RawRecord record = envelope.record;
        int index = 0;
        for (int node = record.firstMember(image); node != NONE; node = record.nextSibling(node)) {
            EventColumn column = columns.find(index++, record.name(node));
            if (isValue(column) && (withPrivate || !plan.isPrivate(column.name()))) {
                scratch.add(record, node);
            }
        }
    }

    /**
     * Tells whether the image holds a whole row. Where PostgreSQL logs only the key, Debezium fills the other columns
     * with nulls, zeros and empty texts.
     */
    private boolean isWhole(MemberLookup<EventColumn> columns, int image) {
        RawRecord record = envelope.record;
        int index = 0;
        for (int node = record.firstMember(image); node != NONE; node = record.nextSibling(node)) {
            if (envelope.hasDeferrableKey || (isValue(columns.find(index++, record.name(node))) && !isDummy(node))) {
                return true;
            }
        }
        return false;
    }

    private boolean isDummy(int node) {
        RawRecord record = envelope.record;
        if (!record.hasText(node)) {
            return !record.isContainer(node) || record.firstChild(node) == NONE;
        }
        return switch (record.text(node)) {
            case "0", "0.0", "false", "AA==", "1970-01-01T00:00:00Z", "1970-01-01T00:00:00.000000Z" -> true;
            default -> false;
        };
    }

    /**
     * Returns the columns whose nulls may stand for unchanged values. An old row that has the value shows that the log
     * has whole rows, and so that the null is meant.
     */
    private List<Event.Doubt> doubtful(MemberLookup<EventColumn> columns) {
        RawRecord record = envelope.record;
        List<Event.Doubt> doubts = List.of();
        int index = 0;
        for (int node = record.firstMember(envelope.after); node != NONE; node = record.nextSibling(node)) {
            EventColumn column = columns.find(index++, record.name(node));
            Event.Doubt doubt = column.doubt();
            if (doubt != null
                    && record.kind(node) == ValueKind.NULL
                    && isValue(column)
                    && record.isNull(record.member(envelope.before, column.name()))) {
                doubts = doubts.isEmpty() ? new ArrayList<>() : doubts;
                doubts.add(doubt);
            }
        }
        return doubts;
    }

    private boolean isValue(EventColumn column) {
        return !column.excluded()
                && !(envelope.flat && column.metadata())
                && !plan.key().contains(column.name());
    }
}
