package dev.autoload.batch;

import dev.autoload.archive.ArchivedFiles;
import dev.autoload.archive.TableHistory;
import dev.autoload.change.ChangeBatch;
import dev.autoload.change.SourceChanges;
import dev.autoload.change.memory.ChangeRules;
import dev.autoload.convert.ConvertedBatch;
import dev.autoload.convert.FileResult;
import dev.autoload.convert.PartShape;
import dev.autoload.convert.TargetLimits;
import dev.autoload.convert.event.EventTally;
import dev.autoload.feed.Feed;
import dev.autoload.feed.FeedBatch;
import dev.autoload.feed.FeedConverter;
import dev.autoload.feed.FeedMerges;
import dev.autoload.feed.LoadedValues;
import dev.autoload.feed.ReadPurpose;
import dev.autoload.feed.StoredColumns;
import dev.autoload.infer.StoredValues;
import dev.autoload.intake.Loaded;
import dev.autoload.intake.Rules;
import dev.autoload.io.Location;
import dev.autoload.ledger.Batch;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.RowCounts;
import dev.autoload.progress.PipelineLog;
import dev.autoload.progress.RunReport;
import dev.autoload.rows.Rows;
import dev.autoload.rows.change.StoredRows;
import dev.autoload.spark.RowScripts;
import dev.autoload.spark.SparkEngine;
import dev.autoload.spark.SqlNeeds;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.WriteStrategy;
import dev.autoload.spec.project.TableDocument;
import dev.autoload.spec.write.SpecChange;
import dev.autoload.table.OpenTable;
import dev.autoload.target.Merge;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.Removal;
import dev.autoload.target.StoredTable;
import dev.autoload.target.TableDefinition;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns feeds into the rows that a target commits. It converts them, runs the spec's SQL, and applies change events. */
public record BatchBuilder(
        FeedConverter converter,
        SourceChanges sourceChanges,
        ChangeArchive changeArchive,
        ArchivedFiles archive,
        Ledger ledger,
        PipelineLog log,
        RunReport report) {
    /** Reads and checks every row of a correction, and writes nothing. */
    public FileResult check(OpenTable table, Feed correction) throws IOException {
        List<Feed> feeds = List.of(correction);
        ChangeBatch changes = changesOf(table, feeds, ReadPurpose.CORRECT);
        return converter
                .check(request(table, table.document(), feeds, ReadPurpose.CORRECT, changes))
                .files()
                .get(0);
    }

    /** Reads loaded files again for no commit. The folder keeps all of their rejects until the caller deletes it. */
    public List<FileResult> reread(OpenTable table, List<Feed> feeds, Location folder) throws IOException {
        OpenBatch uncommitted =
                new OpenBatch(table, Batch.Kind.REPLAY, 0, Instant.now(), List.of(), folder, OpenBatch.Need.ROWS);
        return build(uncommitted, feeds, ReadPurpose.CORRECT).converted().files();
    }

    public BuiltBatch build(OpenBatch batch, List<Feed> feeds, ReadPurpose purpose) throws IOException {
        return build(batch, batch.table().document(), feeds, purpose);
    }

    /** Builds the batch under a spec that the table is yet to get. */
    public BuiltBatch build(OpenBatch batch, TableDocument document, List<Feed> feeds, ReadPurpose purpose)
            throws IOException {
        OpenTable table = batch.table();
        List<SpecChange> retypes = purpose == ReadPurpose.LOAD ? sourceChanges.follow(table, feeds) : List.of();
        ChangeBatch changes = changesOf(table, feeds, purpose);
        boolean isAfresh = purpose == ReadPurpose.AFRESH;
        boolean merges = feeds.stream().anyMatch(feed -> feed.strategy().merges());
        boolean needsSql = document.spec().needsSql();
        boolean expires = feeds.stream().anyMatch(feed -> feed.expiry() != null);
        boolean syncs = !feeds.isEmpty() && feeds.stream().allMatch(feed -> feed.strategy() == WriteStrategy.Type.SYNC);
        boolean foldsHistory = (isAfresh && (merges || expires))
                || feeds.stream().anyMatch(feed -> feed.strategy() == WriteStrategy.Type.SYNC);
        boolean writesRows = batch.need() == OpenBatch.Need.ROWS
                || needsSql
                || !document.spec().expectations().isEmpty();
        PartShape shape = merges && feeds.stream().anyMatch(Feed::hasEvents)
                ? PartShape.FOR_EVENTS
                : merges || foldsHistory || needsSql
                        ? PartShape.FOR_SQL
                        // Expectations and an expiry need the rows with their arrays.
                        : expires || !document.spec().expectations().isEmpty() ? PartShape.FINAL : PartShape.FAMILY;

        FeedBatch request =
                request(table, retypes.isEmpty() ? document : document.with(retypes), feeds, purpose, changes);
        ConvertedBatch converted = converter
                .convert(request, batch.id(), writesRows ? batch.folder() : null, shape)
                .after(retypes);
        ParquetFiles parts = new ParquetFiles(converted.schema(), converted.parts());
        List<RowCounts> counts = FeedCounts.of(feeds, converted);
        if (!converted.document().exists()) {
            return new BuiltBatch(converted, null, parts, null, counts, Removal.NONE, null, false);
        }

        TableSpec spec = converted.document().spec();
        EventTally events = FeedMerges.eventsOf(converted.files());
        TableDefinition definition =
                table.definition(spec, isAfresh, changes == null ? List.of() : changes.columns(spec, events));
        if (feeds.stream().anyMatch(feed -> !feed.strategy().keepsKeyUnique())) {
            // A source's delivery may append, whatever the spec states.
            definition = definition.withoutPrimaryKey();
        }
        if (changes != null && converted.files().stream().anyMatch(file -> file.failure() == null)) {
            changes.review(spec, events);
        }
        if (needsSql && !parts.files().isEmpty()) {
            SqlNeeds needs = changes == null ? null : changes.sqlNeeds(spec, events);
            RowScripts.Result scripted =
                    new RowScripts(engine(), spec).apply(parts, factsOf(feeds), needs, batch.folder());
            parts = scripted.parts();
            counts = FeedCounts.afterFilter(feeds, converted, scripted.rowsByFile());
        }

        FeedMerges feedMerges =
                new FeedMerges(engine().jobs(), feeds, converted.files(), spec, definition, changes, batch.folder());
        Removal removal = Removal.NONE.then(isAfresh ? null : feedMerges.expiryOf(feeds.size() - 1));
        Merge merge = null;
        if (parts.files().isEmpty()) {
            parts = new ParquetFiles(definition.schema(), List.of());
        } else if (foldsHistory || (needsSql && !merges)) {
            parts = feedMerges.intoEmptyTable(parts);
        } else if (changes != null) {
            FeedMerges.EventApplier.Applied applied = changes.apply(
                    Rows.of(parts),
                    feedMerges,
                    storedRows(batch, definition, parts),
                    archiveOf(batch, feeds, converted));
            parts = applied.parts();
            merge = applied.merge();
            removal = applied.replacesAll() || table.startsOver() ? Removal.ALL : removal;
        } else if (merges) {
            merge = feedMerges.mergeOf(0);
        }
        return new BuiltBatch(
                converted,
                definition,
                parts,
                merge,
                counts,
                removal,
                changes == null ? null : changes.toRemember(),
                syncs);
    }

    /** Reads the feeds again for their keys alone, so that only a record whose key cannot be read is rejected. */
    public ConvertedBatch readKeys(OpenBatch batch, TableDocument document, List<Feed> feeds) throws IOException {
        return converter.convert(
                request(batch.table(), document, feeds, ReadPurpose.CORRECT, null),
                0,
                batch.folder().resolve("keys"),
                PartShape.KEYS);
    }

    public SparkEngine engine() {
        return converter.engine();
    }

    private @Nullable ChangeBatch changesOf(OpenTable table, List<Feed> feeds, ReadPurpose purpose) throws IOException {
        return feeds.stream().anyMatch(Feed::holdsChanges)
                ? new ChangeBatch(engine(), log, report, table, feeds, purpose)
                : null;
    }

    /** A table that exists is not asked for its count, which a database would scan it for. */
    private StoredRows storedRows(OpenBatch batch, TableDefinition definition, ParquetFiles events) {
        OpenTable table = batch.table();
        boolean isEmpty = table.stored() == null || table.replacesSchema();
        return new StoredRows(engine().jobs(), table.scanner(), isEmpty, definition, events, batch.folder());
    }

    private ChangeBatch.Archive archiveOf(OpenBatch batch, List<Feed> feeds, ConvertedBatch converted) {
        return batch.need() == OpenBatch.Need.COUNTS
                ? ChangeBatch.Archive.NONE
                : () -> changeArchive.rebuildWith(
                        batch.table(),
                        feeds,
                        converted,
                        all -> build(batch.in("archive"), converted.document(), all, ReadPurpose.AFRESH));
    }

    private FeedBatch request(
            OpenTable table,
            TableDocument document,
            List<Feed> feeds,
            ReadPurpose purpose,
            @Nullable ChangeBatch changes) {
        StoredTable stored = table.stored();
        TableSpec spec = document.spec();
        StoredColumns columns = new StoredColumns(engine().jobs(), spec, table.scannerOrEmpty(spec.schema()));
        StoredValues storedValues = stored == null || document.isInferredAnew()
                ? StoredValues.NONE
                : new LoadedValues(ledger, archive, spec, columns, stored.foreignTextColumns());
        TargetLimits limits =
                evolved -> table.family().limits(evolved, table.definition(evolved, purpose == ReadPurpose.AFRESH));
        ChangeRules rules = changes == null ? null : changes.rules();
        return new FeedBatch(
                document,
                feeds,
                purpose == ReadPurpose.LOAD,
                storedValues,
                limits,
                rules,
                () -> Stream.concat(
                                new TableHistory(ledger, Rules.of(document, Instant.now()))
                                        .all().stream().map(Loaded::file),
                                table.waitingFiles().stream())
                        .toList());
    }

    private static List<RowScripts.FileFacts> factsOf(List<Feed> feeds) {
        return feeds.stream()
                .map(feed -> new RowScripts.FileFacts(
                        feed.origin().uri().toString(),
                        feed.origin().name(),
                        feed.source().sizeBytes(),
                        feed.source().modified()))
                .toList();
    }
}
