package dev.autoload.format.change;

import dev.autoload.format.RawRecord;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Words;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Holds what the survey saw of one table, in a file or a stretch of one. */
final class TableFacts {
    final MemberLookup<ColumnFacts> columns = new MemberLookup<>(name -> new ColumnFacts());

    /** Holds each key that an event names, in order of first appearance. */
    final Set<List<String>> keys = new LinkedHashSet<>();

    @Nullable
    RowSchema firstSchema;

    @Nullable
    RowSchema lastSchema;

    /** Holds the place of its last event, if that was a delete. */
    @Nullable
    String lastDelete;

    /** Holds where its last snapshot was taken. */
    @Nullable
    String lastSnapshot;

    long placedEvents;
    long unplacedEvents;

    void state(Map<String, ValueEncoding> encodings) {
        encodings.forEach((name, encoding) -> columns.find(name).stated.add(encoding));
    }

    void see(EventEnvelope event, Fingerprint scratch, Placeholder placeholder) {
        RowSchema schema = RowSchema.inForce(event, lastSchema, scratch);
        if (schema != null && !schema.equals(lastSchema)) {
            firstSchema = firstSchema == null ? schema : firstSchema;
            lastSchema = schema;
            state(schema.columns());
        }
        List<String> key = event.keyNames();
        if (!key.isEmpty()) {
            keys.add(key);
        }
        lastDelete = event.deletePlace();
        lastSnapshot = event.position.snapshotOr(lastSnapshot);
        if (event.position.isKnown()) {
            placedEvents++;
        } else if (event.problem == null) {
            unplacedEvents++;
        }
        see(event, event.after, placeholder);
        boolean hasOnlyKey = event.before == RawRecord.NONE && !event.operation.hasRow();
        see(event, hasOnlyKey ? event.keyImage : event.before, placeholder);
    }

    private void see(EventEnvelope event, int image, Placeholder placeholder) {
        RawRecord record = event.record;
        int index = 0;
        for (int node = record.firstMember(image); node != RawRecord.NONE; node = record.nextSibling(node)) {
            ColumnFacts column = columns.find(index++, record.name(node));
            if (column.isUnseen && image == event.after) {
                column.isUnseen = false;
                column.inRow = !(event.flat && event.isMetadata(record.name(node)));
            }
            if (record.isContainer(node)) {
                column.measure(record, node, 0, placeholder);
            } else if (!column.hasScalars) {
                column.hasScalars = !record.isNull(node);
            }
        }
    }

    /** Takes in the stretch that follows. */
    void add(TableFacts later) {
        later.columns.all().forEach((name, column) -> columns.find(name).add(column));
        keys.addAll(later.keys);
        firstSchema = firstSchema == null ? later.firstSchema : firstSchema;
        lastSchema = later.lastSchema == null ? lastSchema : later.lastSchema;
        lastDelete = later.lastDelete;
        lastSnapshot = later.lastSnapshot == null ? lastSnapshot : later.lastSnapshot;
        placedEvents += later.placedEvents;
        unplacedEvents += later.unplacedEvents;
    }

    Notice noticeOfUnplaced() {
        return placedEvents == 0
                ? Notice.note("The events have no log position, so they are ordered by file name, then by line.")
                : Notice.warning("No log position is given for " + Words.count(unplacedEvents, "event")
                        + ". Those count as older than all that have one.");
    }
}
