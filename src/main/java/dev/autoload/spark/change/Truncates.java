package dev.autoload.spark.change;

import static dev.autoload.spark.dataset.SparkTypes.column;

import dev.autoload.convert.event.EventColumns;
import dev.autoload.format.change.SourceTable;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spark.SparkRows;
import dev.autoload.spark.dataset.Datasets;
import dev.autoload.type.Field;
import java.io.Serializable;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.functions;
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
    Truncates and(SparkRows events) {
        if (onlySource == null && !events.schema().fields().containsAll(SOURCE_COLUMNS)) {
            throw ofUnknownSource();
        }
        Column[] source = SOURCE_COLUMNS.stream()
                .filter(unused -> onlySource == null)
                .map(field -> column(field.name()))
                .toArray(Column[]::new);
        Map<SourceTable, EventTimeline.Moment> all = new HashMap<>(latest);
        for (Row found : Datasets.gatheredIfSmall(events.data())
                .groupBy(source)
                .agg(functions.max(functions.struct(EventTimeline.order().toArray(Column[]::new))))
                .collectAsList()) {
            Row last = found.getStruct(source.length);
            all.merge(
                    onlySource != null
                            ? onlySource
                            : new SourceTable(found.getString(0), found.getString(1), found.getString(2)),
                    new EventTimeline.Moment(last.getString(0), last.getInt(1), last.getLong(2), last.getLong(3)),
                    BinaryOperator.maxBy(EventTimeline.Moment.ORDER));
        }
        return new Truncates(all, snapshots, onlySource);
    }

    /** Returns the truncate or snapshot that has ended the row; null when there is none. */
    EventTimeline.@Nullable Moment after(InternalRow row, EventTimeline timeline) {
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
    EventTimeline.@Nullable Moment latestOf(InternalRow row, EventTimeline timeline) {
        SourceTable source = sourceOf(row, timeline);
        return source != null
                ? latest.get(source)
                : latest.values().stream().max(EventTimeline.Moment.ORDER).orElse(null);
    }

    @Nullable
    SourceTable sourceOf(InternalRow row, EventTimeline timeline) {
        return onlySource != null ? onlySource : timeline.sourceOf(row);
    }

    static Map<SourceTable, String> positionsOf(Map<SourceTable, EventTimeline.Moment> moments) {
        Map<SourceTable, String> positions = new HashMap<>();
        moments.forEach((source, moment) -> positions.put(source, moment.position()));
        return positions;
    }
}
