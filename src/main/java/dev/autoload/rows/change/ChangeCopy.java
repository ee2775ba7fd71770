package dev.autoload.rows.change;

import dev.autoload.convert.event.EventColumns;
import dev.autoload.convert.event.EventTally;
import dev.autoload.format.change.SourceTable;
import dev.autoload.io.Location;
import dev.autoload.parquet.Part;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.rows.KeyFilter;
import dev.autoload.rows.RowJobs;
import dev.autoload.rows.RowOrder;
import dev.autoload.rows.RowTest;
import dev.autoload.rows.Rows;
import dev.autoload.rows.sort.Sorted;
import dev.autoload.target.Merge;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.Projection;
import dev.autoload.type.DataType;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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

    private final RowJobs jobs;
    private final EventTimeline timeline;
    private final Location folder;

    /** {@code doubtful} maps the source's names to the table's, for columns whose nulls may mean "unchanged". */
    public ChangeCopy(
            RowJobs jobs,
            DataType.Struct table,
            List<String> key,
            Map<String, String> doubtful,
            List<String> partitionColumns,
            ZoneId zone,
            Location folder) {
        this.jobs = jobs;
        this.timeline = new EventTimeline(table, key, partitionColumns, doubtful, zone);
        this.folder = folder;
    }

    /** Returns the key's types as text. When that changes, the files of deleted keys have to be {@link #retyped}. */
    public String keyTypes() {
        return timeline.deletesSchema().toString();
    }

    public Gone retyped(Gone gone) throws IOException {
        try {
            return new Gone(latestOfEachKey(gone.keys()), gone.truncatedAt(), gone.snapshotAt(), gone.borrowed());
        } catch (AutoloadException failure) {
            if (failure.code() != ErrorCode.SPEC_NO_LONGER_FITS) {
                throw failure;
            }
            throw failure.code()
                    .exception(
                            "A key that was deleted earlier would change as " + timeline.keySchema()
                                    + ", and an old event could then bring its row back. In the spec, give the key a type that holds all of its values, such as decimal(38,9).",
                            failure);
        }
    }

    public Result apply(Batch batch, StoredRows stored, Gone gone) throws IOException {
        boolean needsValues = timeline.carried >= 0 || timeline.deleted >= 0 || timeline.hasDoubtfulColumns();
        return attempt(batch, stored, gone, needsValues);
    }

    /** Without {@code needsValues} it reads only stored keys and positions, and starts again if that is too little. */
    private Result attempt(Batch batch, StoredRows stored, Gone gone, boolean needsValues) throws IOException {
        Truncates known = Truncates.remembered(gone, batch.sources());
        Truncates truncates = known.andSnapshots(batch.snapshotAt());
        Rows keyed = batch.events();
        if (batch.tally().truncates() > 0) {
            RowTest isTruncate = Truncates.isTruncate(keyed.schema());
            truncates = truncates.and(jobs, keyed.where(isTruncate), timeline);
            keyed = keyed.where(isTruncate.negated());
        }
        boolean isWhole = stored.isEmpty() || !truncates.latest().equals(known.latest());
        boolean seesAllRows = isWhole || !truncates.equals(known);
        boolean isOfBinlog = batch.tally().context().hasIdentities();
        Rows events = timeline.ofEvents(keyed);
        KeyFilter keys = seesAllRows && gone.keys().isEmpty() ? KeyFilter.ALL : timeline.keysOf(jobs, keyed);
        Rows earlier = timeline.ofEarlier(
                keys.applyTo(deletedKeys(gone.keys())), EventTimeline.Kind.REMEMBERED_DELETE, isOfBinlog);
        if (!stored.isEmpty()) {
            Rows rows = seesAllRows ? stored.all() : keys.applyTo(storedWithKeysOf(keyed, stored, needsValues));
            earlier = earlier.and(timeline.ofEarlier(rows, EventTimeline.Kind.STORED, isOfBinlog));
        }
        if (batch.tally().hasMoves()
                || (batch.mayShareKeys() && timeline.hasDoubtfulColumns())
                || batch.sql() != null) {
            events = new KeyMoves(jobs, timeline, truncates, folder).resolve(events, earlier, batch.sql());
        }
        KeyResultTask task = new KeyResultTask(
                timeline,
                truncates,
                isWhole ? timeline.partitionColumns : null,
                seesAllRows,
                gone.borrowed(),
                batch.sql() != null,
                batch.filterNeedsValues(),
                folder,
                jobs.sizes());
        List<KeyResultTask.Result> results =
                timeline.sorted(jobs, events.and(earlier), folder).reduce(jobs, task);
        if (results.stream().anyMatch(KeyResultTask.Result::lacksSource)) {
            throw Truncates.ofUnknownSource();
        }

        if (!needsValues && !seesAllRows && results.stream().anyMatch(KeyResultTask.Result::rewritesStored)) {
            return attempt(batch, stored, gone, true);
        }
        List<Location> deletes = new ArrayList<>(gone.keys());
        results.forEach(result -> result.deletes().forEach(part -> deletes.add(part.file())));
        return new Result(
                new ParquetFiles(
                        task.rowsSchema(),
                        results.stream()
                                .flatMap(result -> result.rows().stream())
                                .toList()),
                isWhole ? null : Merge.ofChanges(timeline.key),
                new Gone(
                        deletes.size() > MOST_FILES ? latestOfEachKey(deletes) : deletes,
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

    private Rows storedWithKeysOf(Rows events, StoredRows stored, boolean needsValues) throws IOException {
        Projection columns = needsValues
                ? Projection.ALL
                : Projection.of(timeline.deletesSchema().names());
        return stored.matching(events.conformedTo(timeline.keySchema(), timeline.zone), columns);
    }

    /** Reads the files by the places of their columns, since those may have had other names and narrower types. */
    private Rows deletedKeys(List<Location> files) throws IOException {
        DataType.Struct schema = timeline.deletesSchema();
        Rows all = Rows.none(schema);
        for (Location file : files) {
            all = all.and(Rows.ofPart(file).renamed(schema.names()).conformedTo(schema, timeline.zone));
        }
        return all;
    }

    private List<Location> latestOfEachKey(List<Location> files) throws IOException {
        DataType.Struct schema = timeline.deletesSchema();
        RowOrder latestFirst = RowOrder.descending(schema, List.of(EventColumns.POSITION.name()));
        return Sorted.of(jobs, deletedKeys(files), timeline.keyOrder(schema), latestFirst, folder)
                .write(jobs.inOneTask(), schema, List.of(), folder, (key, out) -> out.accept(key.take()))
                .files()
                .stream()
                .map(Part::file)
                .toList();
    }
}
