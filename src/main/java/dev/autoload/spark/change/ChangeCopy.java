package dev.autoload.spark.change;

import static dev.autoload.spark.dataset.SparkTypes.column;

import dev.autoload.convert.event.EventColumns;
import dev.autoload.convert.event.EventTally;
import dev.autoload.format.Event;
import dev.autoload.format.change.SourceTable;
import dev.autoload.io.Location;
import dev.autoload.parquet.Part;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spark.Rows;
import dev.autoload.spark.SparkEngine;
import dev.autoload.spark.SparkRows;
import dev.autoload.spark.dataset.Casts;
import dev.autoload.spark.dataset.Datasets;
import dev.autoload.spark.dataset.SparkFailures;
import dev.autoload.spark.dataset.SparkTypes;
import dev.autoload.target.Merge;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.Projection;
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
     * @param snapshotAt where each source's latest complete snapshot begins
     */
    public record Gone(
            List<Location> keys,
            Map<SourceTable, String> truncatedAt,
            Map<SourceTable, String> snapshotAt,
            BorrowedValues borrowed) {
        public static final Gone NOTHING = new Gone(List.of(), Map.of(), Map.of(), BorrowedValues.NOTHING);
    }

    /** Runs the spec's SQL again, on events that have been given the values which they left out. */
    @FunctionalInterface
    public interface SecondPass {
        Rows apply(Rows events) throws IOException;
    }

    /**
     * Events to apply.
     *
     * @param sources all source tables whose events the table has taken, or takes now
     * @param snapshotAt the starts of the snapshots that are complete once these events are applied
     * @param mayShareKeys whether some row may have taken a key that was still in use
     * @param sql null unless the spec's SQL needs values that events leave out
     * @param filterNeedsValues whether the spec's filter needs such values
     */
    public record Batch(
            Rows events,
            EventTally tally,
            List<SourceTable> sources,
            Map<SourceTable, String> snapshotAt,
            boolean mayShareKeys,
            @Nullable SecondPass sql,
            boolean filterNeedsValues) {}

    /**
     * The outcome of a batch.
     *
     * @param merge null when the parts are the whole table
     * @param incomplete how many rows lack a value that no known event states
     * @param overtaken how many events are older than what an earlier batch did to their keys
     * @param keptValues how many rows keep a large value where their event has a null
     * @param lacking how many of the table's rows a complete snapshot has removed
     * @param needsEarlierFiles whether the events need something that only the table's earlier files may have
     */
    public record Result(
            ParquetFiles parts,
            @Nullable Merge merge,
            Gone gone,
            long incomplete,
            long overtaken,
            long keptValues,
            long lacking,
            boolean needsEarlierFiles) {}

    /** When there are more files of deleted keys than this, they are merged. */
    private static final int MOST_FILES = 32;

    private final SparkEngine engine;
    private final EventTimeline timeline;
    private final List<String> partitionColumns;
    private final Location folder;

    /** {@code doubtful} maps the source's names to the table's, for columns whose nulls may mean "unchanged". */
    public ChangeCopy(
            SparkEngine engine,
            DataType.Struct table,
            List<String> key,
            Map<String, String> doubtful,
            List<String> partitionColumns,
            ZoneId zone,
            Location folder) {
        this.engine = engine;
        this.timeline = new EventTimeline(table, key, doubtful, zone);
        this.partitionColumns = List.copyOf(partitionColumns);
        this.folder = folder;
    }

    /** Returns the key's types as text. When that changes, the files of deleted keys have to be {@link #retyped}. */
    public String keyTypes() {
        return timeline.deletesSchema().toString();
    }

    public Gone retyped(Gone gone) throws IOException {
        if (gone.keys().isEmpty()) {
            return gone;
        }
        return SparkFailures.translate(SparkRows.REWRITE_FAILED, ErrorCode.SPEC_NO_LONGER_FITS, () -> {
            Dataset<Row> stored = SparkRows.readAsWritten(engine, gone.keys());
            DataType.Struct schema = timeline.deletesSchema();
            Column[] columns = Datasets.columnsOf(stored);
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
            return new Gone(
                    latestOfEachKey(stored.select(columns)), gone.truncatedAt(), gone.snapshotAt(), gone.borrowed());
        });
    }

    public Result apply(Batch batch, StoredRows stored, Gone gone) throws IOException {
        boolean needsValues = timeline.carried >= 0 || timeline.deleted >= 0 || timeline.hasDoubtfulColumns();
        return SparkFailures.translate(
                SparkRows.REWRITE_FAILED,
                ErrorCode.SPEC_NO_LONGER_FITS,
                () -> attempt(batch, stored, gone, needsValues));
    }

    /** Without {@code needsValues} it reads only stored keys and positions, and starts again if that is too little. */
    private Result attempt(Batch batch, StoredRows stored, Gone gone, boolean needsValues) throws IOException {
        Truncates known = Truncates.remembered(gone, batch.sources());
        Truncates truncates = known.andSnapshots(batch.snapshotAt());
        SparkRows keyed = SparkRows.of(batch.events());
        if (batch.tally().truncates() > 0) {
            Column isTruncate = column(EventColumns.OPERATION.name()).equalTo(Event.Operation.TRUNCATE.letter());
            truncates = truncates.and(keyed.where(isTruncate));
            keyed = keyed.where(isTruncate.unary_$bang());
        }
        boolean isWhole = stored.isEmpty() || !truncates.latest().equals(known.latest());
        boolean seesAllRows = isWhole || !truncates.equals(known);
        boolean isOfBinlog = batch.tally().context().hasIdentities();
        Dataset<Row> events = timeline.ofEvents(keyed);
        List<Dataset<Row>> earlier = new ArrayList<>();
        if (!stored.isEmpty()) {
            SparkRows rows = seesAllRows ? stored.all() : storedWithKeysOf(events, stored, needsValues);
            earlier.add(timeline.ofEarlier(rows, EventTimeline.Kind.STORED, isOfBinlog));
        }
        if (!gone.keys().isEmpty()) {
            earlier.add(timeline.withKeysOf(
                    timeline.ofEarlier(deletedKeys(gone.keys()), EventTimeline.Kind.REMEMBERED_DELETE, isOfBinlog),
                    events));
        }
        if (batch.tally().hasMoves()
                || (batch.mayShareKeys() && timeline.hasDoubtfulColumns())
                || batch.sql() != null) {
            events = new KeyMoves(engine, timeline, truncates, folder).resolve(events, earlier, batch.sql());
        }
        KeyResultTask task = new KeyResultTask(
                timeline,
                truncates,
                isWhole ? partitionColumns : null,
                seesAllRows,
                gone.borrowed(),
                batch.sql() != null,
                batch.filterNeedsValues(),
                folder);
        List<KeyResultTask.Result> results = timeline.sorted(earlier.stream().reduce(events, Dataset::union))
                .mapPartitions(task)
                .collect();
        if (results.stream().anyMatch(KeyResultTask.Result::lacksSource)) {
            throw Truncates.ofUnknownSource();
        }

        if (!needsValues && !seesAllRows && results.stream().anyMatch(KeyResultTask.Result::rewritesStored)) {
            return attempt(batch, stored, gone, true);
        }
        List<Location> keys = new ArrayList<>(gone.keys());
        results.forEach(result -> result.deletes().forEach(part -> keys.add(part.file())));
        return new Result(
                new ParquetFiles(
                        task.rowsSchema(),
                        results.stream()
                                .flatMap(result -> result.rows().stream())
                                .toList()),
                isWhole ? null : Merge.ofChanges(timeline.key),
                new Gone(
                        keys.size() > MOST_FILES
                                ? latestOfEachKey(deletedKeys(keys).data())
                                : keys,
                        Truncates.positionsOf(truncates.latest()),
                        Truncates.positionsOf(truncates.snapshots()),
                        results.stream()
                                .map(KeyResultTask.Result::borrowed)
                                .reduce(gone.borrowed(), BorrowedValues::and)),
                results.stream().mapToLong(KeyResultTask.Result::incomplete).sum(),
                results.stream().mapToLong(KeyResultTask.Result::overtaken).sum(),
                results.stream().mapToLong(KeyResultTask.Result::keptValues).sum(),
                results.stream().mapToLong(KeyResultTask.Result::lacking).sum(),
                !stored.isEmpty() && results.stream().anyMatch(KeyResultTask.Result::needsEarlierFiles));
    }

    private SparkRows storedWithKeysOf(Dataset<Row> events, StoredRows stored, boolean needsValues) throws IOException {
        Projection columns = needsValues
                ? Projection.ALL
                : Projection.of(timeline.deletesSchema().names());
        SparkRows rows = stored.matching(new SparkRows(events, timeline.schema).select(timeline.key), columns);
        if (!needsValues) {
            rows = rows.conformedTo(timeline.deletesSchema(), ZoneOffset.UTC);
        }
        return new SparkRows(timeline.withKeysOf(rows.data(), events), rows.schema());
    }

    private SparkRows deletedKeys(List<Location> files) {
        return SparkRows.read(engine, timeline.deletesSchema(), files);
    }

    private List<Location> latestOfEachKey(Dataset<Row> deletes) {
        String position = EventColumns.POSITION.name();
        Dataset<Row> latest = Datasets.gatheredIfSmall(deletes)
                .groupBy(timeline.key.stream().map(SparkTypes::column).toArray(Column[]::new))
                .agg(functions.max(column(position)).as(position));
        return new SparkRows(latest.coalesce(MOST_FILES / 4), timeline.deletesSchema())
                .writeUntranslated(List.of(), folder).files().stream()
                        .map(Part::file)
                        .toList();
    }
}
