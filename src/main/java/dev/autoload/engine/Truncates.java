package dev.autoload.engine;

import static dev.autoload.engine.SparkTypes.column;

import dev.autoload.convert.EventColumns;
import dev.autoload.format.change.SourceTable;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.type.Field;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.jspecify.annotations.Nullable;

/**
 * The latest truncate of each of a table's sources.
 *
 * @param onlySource null where the table merges several, so that each row and truncate has to name its own
 */
record Truncates(
        Map<SourceTable, Timeline.Moment> latest, @Nullable SourceTable onlySource) implements Serializable {
    /** The database, the schema and the table. */
    static final List<Field> SOURCE_COLUMNS = EventColumns.ORIGIN.subList(0, 3);

    static Truncates remembered(Map<SourceTable, String> positions, List<SourceTable> sources) {
        Map<SourceTable, Timeline.Moment> latest = new HashMap<>();
        positions.forEach((source, position) ->
                latest.put(source, Timeline.Moment.before(position, Timeline.Kind.REMEMBERED_DELETE)));
        return new Truncates(latest, sources.size() == 1 ? sources.get(0) : null);
    }

    static AutoloadException ofUnknownSource() {
        return new AutoloadException(
                ErrorCode.SPEC_NO_LONGER_FITS,
                "One of the source tables that it merges was truncated, and its rows do not say which one they are from."
                        + " Set `changes.metadataColumns: ALL` in its spec and, if it has been loaded before, run `autoload rebuild` on it.");
    }

    /** With these truncate events too. */
    Truncates and(Rows events) {
        if (onlySource == null && !events.schema().fields().containsAll(SOURCE_COLUMNS)) {
            throw ofUnknownSource();
        }
        Column[] source = SOURCE_COLUMNS.stream()
                .filter(unused -> onlySource == null)
                .map(field -> column(field.name()))
                .toArray(Column[]::new);
        Map<SourceTable, Timeline.Moment> all = new HashMap<>(latest);
        for (Row found : Rows.gatheredIfSmall(events.data())
                .groupBy(source)
                .agg(functions.max(functions.struct(Timeline.order().toArray(Column[]::new))))
                .collectAsList()) {
            Row last = found.getStruct(source.length);
            all.merge(
                    onlySource != null
                            ? onlySource
                            : new SourceTable(found.getString(0), found.getString(1), found.getString(2)),
                    new Timeline.Moment(last.getString(0), last.getInt(1), last.getLong(2), last.getLong(3)),
                    BinaryOperator.maxBy(Timeline.Moment.ORDER));
        }
        return new Truncates(all, onlySource);
    }

    /** For a row that does not name its source, the latest of all. Null when there is none. */
    Timeline.@Nullable Moment of(@Nullable SourceTable source) {
        return source != null
                ? latest.get(source)
                : latest.values().stream().max(Timeline.Moment.ORDER).orElse(null);
    }

    Map<SourceTable, String> positions() {
        Map<SourceTable, String> positions = new HashMap<>();
        latest.forEach((source, moment) -> positions.put(source, moment.position()));
        return positions;
    }
}
