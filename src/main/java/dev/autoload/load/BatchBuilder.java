package dev.autoload.load;

import dev.autoload.app.Workspace;
import dev.autoload.archive.ArchivedFiles;
import dev.autoload.arrival.ChangeEvents;
import dev.autoload.change.ChangeBatch;
import dev.autoload.change.MemoryUpdate;
import dev.autoload.change.SourceChanges;
import dev.autoload.convert.ConvertedBatch;
import dev.autoload.convert.FileResult;
import dev.autoload.convert.PartShape;
import dev.autoload.convert.event.EventTally;
import dev.autoload.feed.Feed;
import dev.autoload.feed.FeedBatch;
import dev.autoload.feed.FeedMerges;
import dev.autoload.feed.LoadedValues;
import dev.autoload.feed.ReadPurpose;
import dev.autoload.infer.StoredValues;
import dev.autoload.io.Location;
import dev.autoload.ledger.RowCounts;
import dev.autoload.spark.RowScripts;
import dev.autoload.spark.Rows;
import dev.autoload.spark.StoredColumns;
import dev.autoload.spark.change.StoredRows;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.project.TableDocument;
import dev.autoload.spec.write.SpecChange;
import dev.autoload.table.OpenTable;
import dev.autoload.target.Merge;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.Removal;
import dev.autoload.target.StoredFiles;
import dev.autoload.target.StoredTable;
import dev.autoload.target.TableDefinition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns a batch's files into what a sink commits: converts them, and runs the spec's SQL if it has any. */
public final class BatchBuilder {
    public enum Mode {
        /** New files, all of one strategy, which may evolve the spec. */
        LOAD,
        /** Corrections, or files that are read again, all of one strategy, under the spec as it is. */
        CORRECT,
        /** The table's whole history under the spec as it is; the result needs no merge. */
        AFRESH
    }

    /**
     * A batch that is ready to commit.
     *
     * @param definition null when a new table's files showed no column
     * @param counts for each feed, after the filter
     * @param removal what the files' content asks for: all rows after a truncate, or those that a manifest expires
     */
    public record Built(
            ConvertedBatch converted,
            @Nullable TableDefinition definition,
            ParquetFiles parts,
            @Nullable Merge merge,
            List<RowCounts> counts,
            Removal removal,
            @Nullable MemoryUpdate memory) {

        /** What the write takes out, given what the files' names and strategy ask for. */
        public Removal removalWith(Removal asked) {
            return removal.all() ? removal : asked.then(removal.expiry());
        }

        public FileResult result(int feed) {
            return converted.files().get(feed);
        }
    }

    private final Workspace workspace;
    private final OpenTable table;
    private final TableDocument document;
    private final List<Feed> feeds;
    private final Mode mode;
    private final @Nullable ChangeBatch changes;
    private final List<SpecChange> retypes;

    public BatchBuilder(Workspace workspace, OpenTable table, List<Feed> feeds, Mode mode) throws IOException {
        this(workspace, table, table.document(), feeds, mode);
    }

    /** Under a spec that the table is yet to get. */
    BatchBuilder(Workspace workspace, OpenTable table, TableDocument document, List<Feed> feeds, Mode mode)
            throws IOException {
        this.document = document;
        this.workspace = workspace;
        this.table = table;
        this.feeds = feeds;
        this.mode = mode;
        this.retypes = mode == Mode.LOAD
                ? new SourceChanges(workspace.ledger(), workspace.areas()).follow(table, feeds)
                : List.of();
        this.changes = feeds.stream().anyMatch(Feed::holdsChanges)
                ? new ChangeBatch(
                        workspace.engine(),
                        workspace.log(),
                        workspace.report(),
                        table,
                        feeds,
                        ReadPurpose.valueOf(mode.name()))
                : null;
    }

    /** Reads and checks every row, and writes nothing. */
    public ConvertedBatch check() throws IOException {
        return workspace.converter().check(conversion());
    }

    public Built build(long batchId, Location folder) throws IOException {
        return build(batchId, folder, true);
    }

    Built build(long batchId, Location folder, boolean storesMemory) throws IOException {
        boolean merges = feeds.stream().anyMatch(feed -> feed.strategy().merges());
        boolean needsSql = document.spec().needsSql();
        boolean onlyCounts = workspace.isDryRun()
                && !needsSql
                && document.spec().expectations().isEmpty();
        boolean folds = mode == Mode.AFRESH && (merges || feeds.stream().anyMatch(feed -> feed.expiry() != null));
        PartShape shape = merges && feeds.stream().anyMatch(Feed::hasEvents)
                ? PartShape.FOR_EVENTS
                : merges || folds || needsSql ? PartShape.FOR_SQL : PartShape.FINAL;
        ConvertedBatch converted = workspace
                .converter()
                .convert(conversion(), batchId, onlyCounts ? null : folder, shape)
                .after(retypes);
        ParquetFiles parts = new ParquetFiles(converted.schema(), converted.parts());
        List<RowCounts> counts = IntStream.range(0, feeds.size())
                .mapToObj(i -> countsOf(feeds.get(i), converted.files().get(i)))
                .toList();
        if (!converted.document().exists()) {
            return new Built(converted, null, parts, null, counts, Removal.NONE, null);
        }
        TableSpec spec = converted.document().spec();
        EventTally events = FeedMerges.eventsOf(converted.files());
        TableDefinition definition = table.definition(
                spec, mode == Mode.AFRESH, changes == null ? List.of() : changes.columns(spec, events));
        if (changes != null && converted.files().stream().anyMatch(file -> file.failure() == null)) {
            changes.review(spec, events);
        }
        if (needsSql && !parts.files().isEmpty()) {
            RowScripts.Result scripted = new RowScripts(workspace.engine(), spec)
                    .apply(parts, facts(), changes == null ? null : changes.sqlNeeds(spec, events), folder);
            parts = scripted.parts();
            counts = afterFilter(converted, counts, scripted.rowsByFile());
        }
        FeedMerges fold =
                new FeedMerges(workspace.engine(), feeds, converted.files(), spec, definition, changes, folder);
        Removal removal = Removal.NONE.then(mode == Mode.AFRESH ? null : fold.expiryOf(feeds.size() - 1));
        Merge merge = null;
        if (parts.files().isEmpty()) {
            parts = new ParquetFiles(definition.schema(), List.of());
        } else if (folds || (needsSql && !merges)) {
            parts = fold.intoEmptyTable(parts);
        } else if (changes != null) {
            ChangeBatch.Applied applied = changes.apply(
                    Rows.of(workspace.engine(), parts),
                    fold,
                    new StoredRows(
                            workspace.engine(),
                            workspace.targets().scanner(table.target()),
                            table.stored() == null || table.replacesSchema(),
                            definition,
                            folder),
                    workspace.isDryRun()
                            ? ChangeBatch.Archive.NONE
                            : () -> new ChangeArchive(workspace, table).rowsWith(feeds, converted, batchId, folder));
            parts = applied.parts();
            merge = applied.merge();
            removal = applied.replacesAll() || table.startsOver() ? Removal.ALL : removal;
        } else if (merges) {
            merge = fold.mergeOf(0);
        }
        MemoryUpdate memory = changes == null ? null : changes.toRemember();
        if (memory != null && storesMemory && !workspace.isDryRun()) {
            memory.store(batchId, workspace.log());
        }
        return new Built(converted, definition, parts, merge, counts, removal, memory);
    }

    private static RowCounts countsOf(Feed feed, FileResult file) {
        EventTally events = file.events();
        return new RowCounts(
                file.read(),
                file.accepted(),
                file.rejected(),
                file.filtered(),
                feed.holdsChanges()
                        ? new RowCounts.Changes(
                                events.inserts(),
                                events.updates(),
                                events.deletes(),
                                feed.source().described() instanceof ChangeEvents part ? part.skipped() : 0)
                        : null);
    }

    private FeedBatch conversion() {
        // A dry run's table lacks what its earlier batches would have put there, and may not exist at all.
        StoredColumns stored = new StoredColumns(
                workspace.engine(),
                (columns, rows) -> table.rowCount() == 0
                        ? StoredFiles.none(document.spec().schema())
                        : table.sink().scan(table.target().table(), columns, rows));
        StoredTable existing = table.stored();
        return new FeedBatch(
                document.with(retypes),
                feeds,
                mode == Mode.LOAD,
                existing == null
                        ? StoredValues.NONE
                        : new LoadedValues(
                                workspace.ledger(),
                                new ArchivedFiles(workspace.areas(), workspace.ledger(), workspace.workFolder()),
                                document.spec(),
                                stored,
                                existing.foreignTextColumns()),
                spec -> table.sink().limits(table.target().table(), table.definition(spec, mode == Mode.AFRESH)),
                changes == null ? null : changes.rules());
    }

    private List<RowScripts.FileFacts> facts() {
        return feeds.stream()
                .map(feed -> new RowScripts.FileFacts(
                        feed.origin().uri().toString(),
                        feed.origin().name(),
                        feed.source().sizeBytes(),
                        feed.source().modified()))
                .toList();
    }

    /** A file and its corrections share one index, so what the filter dropped of them counts against the first. */
    private List<RowCounts> afterFilter(ConvertedBatch converted, List<RowCounts> before, Map<Integer, Long> kept) {
        long[] dropped = new long[feeds.size()];
        int owner = -1;
        for (int i = 0; i < feeds.size(); i++) {
            owner = feeds.get(i).isCorrection() ? owner : i;
            if (converted.files().get(i).failure() == null) {
                dropped[owner < 0 ? i : owner] += before.get(i).accepted();
            }
            dropped[i] -= kept.getOrDefault(i, 0L);
        }
        List<RowCounts> after = new ArrayList<>();
        for (int i = 0; i < feeds.size(); i++) {
            after.add(before.get(i).plus(new RowCounts(0, -dropped[i], 0, dropped[i])));
        }
        return after;
    }
}
