package dev.autoload.rows.change;

import dev.autoload.convert.event.EventColumns;
import dev.autoload.format.Event;
import dev.autoload.format.change.SourceTable;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.rows.PackedRow;
import dev.autoload.rows.RowCursor;
import dev.autoload.rows.RowJobs;
import dev.autoload.rows.RowTest;
import dev.autoload.rows.Rows;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import java.io.IOException;
import java.io.Serializable;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The latest truncate, and the latest complete snapshot, of each of a table's sources. Either ends all rows that are older.
 *
 * @param snapshots the moment at which each snapshot begins
 * @param onlySource null where the table merges several, so that each row and truncate has to name its own
 */
record Truncates(
        Map<SourceTable, EventTimeline.Moment> latest,
        Map<SourceTable, EventTimeline.Moment> snapshots,
        @Nullable SourceTable onlySource)
        implements Serializable {
    /** These columns name a row's source: the database, the schema and the table. */
    static final List<Field> SOURCE_COLUMNS = EventColumns.ORIGIN.subList(0, 3);

    private static final BinaryOperator<EventTimeline.Moment> LATER = BinaryOperator.maxBy(EventTimeline.Moment.ORDER);

    /** Passes the truncates among events. */
    static RowTest isTruncate(DataType.Struct events) {
        int operation = events.require(EventColumns.OPERATION.name());
        return row -> row.text(operation).equals(Event.Operation.TRUNCATE.letter());
    }

    static Truncates remembered(ChangeCopy.Gone gone, List<SourceTable> sources) {
        return new Truncates(
                momentsOf(gone.truncatedAt()),
                momentsOf(gone.snapshotAt()),
                sources.size() == 1 ? sources.get(0) : null);
    }

    private static Map<SourceTable, EventTimeline.Moment> momentsOf(Map<SourceTable, String> positions) {
        Map<SourceTable, EventTimeline.Moment> moments = new HashMap<>();
        positions.forEach((source, position) ->
                moments.put(source, EventTimeline.Moment.before(position, EventTimeline.Kind.REMEMBERED_DELETE)));
        return moments;
    }

    /** Returns a copy that also has the snapshots which begin at these positions. */
    Truncates andSnapshots(Map<SourceTable, String> starts) {
        Map<SourceTable, EventTimeline.Moment> all = new HashMap<>(snapshots);
        starts.forEach((source, start) -> all.merge(
                source,
                new EventTimeline.Moment(start, 0, 0, 0),
                BinaryOperator.maxBy(Comparator.comparing(EventTimeline.Moment::position))));
        return new Truncates(latest, all, onlySource);
    }

    static AutoloadException ofUnknownSource() {
        return ErrorCode.SPEC_NO_LONGER_FITS.exception(
                "One of the source tables that it merges was truncated, and its rows do not say which one they are from."
                        + " Set `changes.metadataColumns: ALL` in its spec and, if it has been loaded before, run `autoload rebuild` on it.");
    }

    /** Returns a copy that also has these truncate events. */
    Truncates and(RowJobs jobs, Rows events, EventTimeline timeline) throws IOException {
        if (onlySource == null && !timeline.table.fields().containsAll(SOURCE_COLUMNS)) {
            throw ofUnknownSource();
        }
        Truncates all = this;
        for (Truncates found : jobs.scan(timeline.ofEvents(events), rows -> and(rows, timeline))) {
            Map<SourceTable, EventTimeline.Moment> later = new HashMap<>(all.latest);
            found.latest.forEach((source, moment) -> later.merge(source, moment, LATER));
            all = new Truncates(later, snapshots, onlySource);
        }
        return all;
    }

    private Truncates and(RowCursor events, EventTimeline timeline) throws IOException {
        Map<SourceTable, EventTimeline.Moment> all = new HashMap<>(latest);
        for (PackedRow event = events.next(); event != null; event = events.next()) {
            SourceTable source = sourceOf(event, timeline);
            if (source == null) {
                throw ofUnknownSource();
            }
            all.merge(source, timeline.momentOf(event), LATER);
        }
        return new Truncates(all, snapshots, onlySource);
    }

    /** Returns the truncate or snapshot that has ended the row; null when there is none. */
    EventTimeline.@Nullable Moment after(PackedRow row, EventTimeline timeline) {
        if (latest.isEmpty() && snapshots.isEmpty()) {
            return null;
        }
        EventTimeline.Moment truncate = latestOf(row, timeline);
        if (truncate != null && EventTimeline.Moment.ORDER.compare(timeline.momentOf(row), truncate) < 0) {
            return truncate;
        }
        SourceTable source = sourceOf(row, timeline);
        EventTimeline.Moment snapshot = source == null ? null : snapshots.get(source);
        return snapshot != null && timeline.positionOf(row).compareTo(snapshot.position()) < 0 ? snapshot : null;
    }

    /** Returns the latest truncate of the row's source, or of any source if the row does not name its own. */
    EventTimeline.@Nullable Moment latestOf(PackedRow row, EventTimeline timeline) {
        SourceTable source = sourceOf(row, timeline);
        return source != null
                ? latest.get(source)
                : latest.values().stream().max(EventTimeline.Moment.ORDER).orElse(null);
    }

    @Nullable
    SourceTable sourceOf(PackedRow row, EventTimeline timeline) {
        return onlySource != null ? onlySource : timeline.sourceOf(row);
    }

    static Map<SourceTable, String> positionsOf(Map<SourceTable, EventTimeline.Moment> moments) {
        Map<SourceTable, String> positions = new HashMap<>();
        moments.forEach((source, moment) -> positions.put(source, moment.position()));
        return positions;
    }
}
