package dev.autoload.engine;

import static dev.autoload.engine.SparkTypes.column;

import dev.autoload.convert.EventColumns;
import dev.autoload.convert.EventTally;
import dev.autoload.format.Event;
import dev.autoload.format.change.SourceTable;
import dev.autoload.io.Location;
import dev.autoload.parquet.Part;
import dev.autoload.problem.ErrorCode;
import dev.autoload.type.DataType;
import java.io.IOException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.jspecify.annotations.Nullable;

/** Works out what change events make of a table that has one row for each key. It keeps deleted rows if it has a column for that. */
public final class ChangeCopy {
    /**
     * What has left the table, so that no late event brings it back.
     *
     * @param keys files of the keys' columns, each with the position of a delete
     * @param truncatedAt the position of each source's latest truncate
     */
    public record Gone(List<Location> keys, Map<SourceTable, String> truncatedAt) {
        public static final Gone NOTHING = new Gone(List.of(), Map.of());
    }

    /**
     * The outcome of a batch.
     *
     * @param merge null when the parts are the whole table
     * @param incomplete how many rows lack a value that no known event states
     * @param overtaken how many events are older than what an earlier batch did to their keys
     * @param shared how many keys were deleted while two rows had them, so that one row too many may be gone
     */
    public record Result(Parts parts, @Nullable Merge merge, Gone gone, long incomplete, long overtaken, long shared) {}

    /** Past so many files of deleted keys, they are made one. */
    private static final int MOST_FILES = 32;

    private final Engine engine;
    private final Timeline timeline;
    private final List<String> partitionColumns;
    private final Location folder;

    public ChangeCopy(
            Engine engine,
            DataType.Struct table,
            List<String> key,
            List<String> partitionColumns,
            ZoneId zone,
            Location folder) {
        this.engine = engine;
        this.timeline = new Timeline(table, key, zone);
        this.partitionColumns = List.copyOf(partitionColumns);
        this.folder = folder;
    }

    /** The files of deleted keys depend on this: when it changes, they need {@link #retyped}. */
    public String keyTypes() {
        return timeline.deletesSchema().toString();
    }

    public Gone retyped(Gone gone) throws IOException {
        if (gone.keys().isEmpty()) {
            return gone;
        }
        return SparkFailures.translate(Rows.READING, ErrorCode.SPEC_NO_LONGER_FITS, () -> {
            Dataset<Row> stored = Rows.reader(engine).parquet(Rows.pathsOf(gone.keys()));
            DataType.Struct schema = timeline.deletesSchema();
            Column[] columns = Rows.columnsOf(stored);
            for (int i = 0; i < columns.length; i++) {
                if (stored.schema().fields()[i].dataType().equals(SparkTypes.of(DataType.Scalar.DATE))) {
                    columns[i] = new Casts(timeline.zone)
                            .cast(
                                    columns[i],
                                    DataType.Scalar.DATE,
                                    schema.fields().get(i).type());
                }
            }
            Arrays.setAll(
                    columns,
                    i -> columns[i]
                            .cast(SparkTypes.of(schema.fields().get(i).type()))
                            .as(schema.fields().get(i).name()));
            return new Gone(latestOfEachKey(stored.select(columns)), gone.truncatedAt());
        });
    }

    /** {@code sources} are all whose events the table has taken, or takes now. */
    public Result apply(Rows batch, EventTally tally, List<SourceTable> sources, StoredRows stored, Gone gone)
            throws IOException {
        return SparkFailures.translate(
                Rows.READING, ErrorCode.SPEC_NO_LONGER_FITS, () -> fold(batch, tally, sources, stored, gone));
    }

    private Result fold(Rows batch, EventTally tally, List<SourceTable> sources, StoredRows stored, Gone gone)
            throws IOException {
        Truncates known = Truncates.remembered(gone.truncatedAt(), sources);
        Truncates truncates = known;
        Rows keyed = batch;
        if (tally.truncates() > 0) {
            Column isTruncate = column(EventColumns.OPERATION.name()).equalTo(Event.Operation.TRUNCATE.letter());
            truncates = known.and(new Rows(batch.data().where(isTruncate), batch.schema()));
            keyed = new Rows(batch.data().where(isTruncate.unary_$bang()), batch.schema());
        }
        boolean isWhole = stored.isEmpty() || !truncates.equals(known);

        Dataset<Row> events = timeline.ofEvents(keyed);
        List<Dataset<Row>> earlier = new ArrayList<>();
        if (!stored.isEmpty()) {
            earlier.add(
                    isWhole
                            ? timeline.ofEarlier(stored.all(), Timeline.Kind.STORED)
                            : storedWithKeysOf(events, stored));
        }
        if (!gone.keys().isEmpty()) {
            Dataset<Row> deletes = timeline.ofEarlier(deletedKeys(gone.keys()), Timeline.Kind.REMEMBERED_DELETE);
            earlier.add(timeline.withKeysOf(deletes, events));
        }
        if (tally.hasMoves()) {
            events = new KeyMoves(engine, timeline, folder).resolve(events, earlier);
        }

        FoldTask task = new FoldTask(timeline, truncates, isWhole ? partitionColumns : null, folder);
        List<FoldTask.Result> results = timeline.sorted(earlier.stream().reduce(events, Dataset::union))
                .mapPartitions(task)
                .collect();
        if (results.stream().anyMatch(FoldTask.Result::lacksSource)) {
            throw Truncates.ofUnknownSource();
        }

        List<Location> keys = new ArrayList<>(gone.keys());
        results.forEach(result -> result.deletes().forEach(part -> keys.add(part.file())));
        return new Result(
                new Parts(
                        task.rowsSchema(),
                        results.stream()
                                .flatMap(result -> result.rows().stream())
                                .toList()),
                isWhole ? null : Merge.ofChanges(timeline.key),
                new Gone(
                        keys.size() > MOST_FILES
                                ? latestOfEachKey(deletedKeys(keys).data())
                                : keys,
                        truncates.positions()),
                results.stream().mapToLong(FoldTask.Result::incomplete).sum(),
                results.stream().mapToLong(FoldTask.Result::overtaken).sum(),
                results.stream().mapToLong(FoldTask.Result::shared).sum());
    }

    /** Where no value of theirs can be needed, only their keys and positions are read. */
    private Dataset<Row> storedWithKeysOf(Dataset<Row> events, StoredRows stored) throws IOException {
        Rows rows = stored.matching(new Rows(events, timeline.schema).only(timeline.key));
        if (timeline.carried < 0 && timeline.deleted < 0) {
            rows = rows.conformedTo(timeline.deletesSchema(), ZoneOffset.UTC);
        }
        return timeline.ofEarlier(
                new Rows(timeline.withKeysOf(rows.data(), events), rows.schema()), Timeline.Kind.STORED);
    }

    private Rows deletedKeys(List<Location> files) {
        return Rows.ofFiles(engine, timeline.deletesSchema(), files);
    }

    private List<Location> latestOfEachKey(Dataset<Row> deletes) {
        String position = EventColumns.POSITION.name();
        Dataset<Row> latest = Rows.gatheredIfSmall(deletes)
                .groupBy(timeline.key.stream().map(SparkTypes::column).toArray(Column[]::new))
                .agg(functions.max(column(position)).as(position));
        return new Rows(latest.coalesce(MOST_FILES / 4), timeline.deletesSchema())
                .writeUntranslated(List.of(), folder).files().stream()
                        .map(Part::file)
                        .toList();
    }
}
