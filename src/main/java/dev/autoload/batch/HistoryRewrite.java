package dev.autoload.batch;

import dev.autoload.archive.TableHistory;
import dev.autoload.convert.FileResult;
import dev.autoload.feed.ArchiveFeeds;
import dev.autoload.feed.Feed;
import dev.autoload.feed.FeedMerges;
import dev.autoload.feed.ReadPurpose;
import dev.autoload.intake.FileTimeline;
import dev.autoload.intake.Loaded;
import dev.autoload.intake.Rules;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.problem.ErrorCode;
import dev.autoload.rows.RowJobs;
import dev.autoload.rows.RowTest;
import dev.autoload.rows.Rows;
import dev.autoload.rows.merge.KeyJoins;
import dev.autoload.spec.WriteStrategy.Type;
import dev.autoload.spec.project.TableDocument;
import dev.autoload.target.Merge;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.Removal;
import dev.autoload.target.TableDefinition;
import dev.autoload.type.Lineage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a table what its files give after an edit that is not simply one more file at the end: a late file, a resend, an unload or
 * a replay. It reads as little of the archive, and rewrites as little of the table, as the strategy allows. It throws
 * {@code ARCHIVE_INCOMPLETE} when the archive cannot give what it needs.
 */
public record HistoryRewrite(
        BatchBuilder builder, ArchiveFeeds history, Ledger ledger, OpenBatch batch, TableDocument document) {
    /** Under these the last file with a key decides, so applying the files from some point on once more changes nothing else. */
    private static final Set<Type> LAST_WINS =
            Set.of(Type.UPSERT_BY_KEY, Type.DELETE_THEN_INSERT, Type.OVERWRITE_BY_PARTITION);

    /**
     * An edit says how the table's live files change.
     *
     * @param added the files that become live
     * @param removed the files that end, each in the state that it gets
     * @param feeds by file id, the feeds of files that are not to be read from the archive as the ledger has them
     */
    public record Edit(List<Loaded> added, List<Loaded> removed, Map<Long, List<Feed>> feeds) {
        public boolean touches(Loaded file) {
            // Rows are taken out by their file's name, so a file that stays under the same name is written again.
            return feeds.containsKey(file.id())
                    || added.stream().anyMatch(other -> other.id() == file.id())
                    || removed.stream().anyMatch(other -> other.name().equals(file.name()));
        }
    }

    /** The update, and the files that were read again for it. */
    public record Result(TableUpdate update, List<RereadFile> reread) {}

    public record Factory(BatchBuilder builder, ArchiveFeeds.Factory archive, Ledger ledger) {
        /** The document is the spec as the batch will leave it. */
        public HistoryRewrite of(OpenBatch batch, TableDocument document) {
            return new HistoryRewrite(builder, archive.under(document.spec(), true), ledger, batch, document);
        }
    }

    /**
     * Returns the update that gives a file's newly corrected rows that file's place in the order of a table that merges.
     *
     * @param replay the feed of the new corrections
     */
    public TableUpdate replayed(LedgerFile source, Feed replay) throws IOException {
        List<Feed> feeds = history.withNewCorrections(source, replay);
        return apply(new Edit(List.of(), List.of(), Map.of(source.id(), feeds)), List.of())
                .update();
    }

    public Result apply(Edit edit, List<String> presql) throws IOException {
        Rules rules = Rules.of(document, batch.started());
        List<Loaded> known = new TableHistory(ledger, rules).all();
        List<Loaded> before = FileTimeline.inOrder(known, rules);
        List<Loaded> after = FileTimeline.inOrder(FileTimeline.edited(known, edit.added(), edit.removed()), rules);
        Set<Type> strategies = new HashSet<>();
        for (Loaded file : after) {
            strategies.add(history.strategyOf(file));
            strategies.add(file.strategy());
        }
        edit.removed().forEach(file -> strategies.add(file.strategy()));
        Removal removal =
                Removal.ofFiles(edit.removed().stream().map(Loaded::name).toList());
        boolean isPartial = (edit.removed().isEmpty() || rules.hasLineage()) && FileTimeline.keepOrder(before, after);
        if (isPartial
                && edit.feeds().keySet().stream().allMatch(id -> id >= Loaded.FIRST_PLANNED)
                && strategies.stream().allMatch(Type::ownsRows)) {
            // In a table that does not merge, a file's rows are its own.
            List<ArchiveFeeds.Step> steps =
                    history.of(after.stream().filter(edit::touches).toList(), edit.feeds());
            BuiltBatch built = build(steps, ReadPurpose.CORRECT);
            return resultOf(steps, built.with(built.parts(), null), removal, presql);
        }
        boolean hasOneKey = strategies.size() == 1
                && strategies.stream().allMatch(Type::merges)
                && Stream.concat(after.stream(), edit.removed().stream())
                        .allMatch(file -> FileTimeline.hasTellingName(file.file(), file.strategy()));
        if (isPartial && hasOneKey && edit.removed().isEmpty() && LAST_WINS.containsAll(strategies)) {
            List<Loaded> rest =
                    after.stream().dropWhile(file -> !edit.touches(file)).toList();
            return keyed(history.of(rest, edit.feeds()), List.of(), edit, null, presql);
        }
        refuseUnlessFilesExplainTable(presql);
        List<ArchiveFeeds.Step> steps = history.of(after, edit.feeds());
        if (isPartial && hasOneKey && history.hasAll(edit.removed())) {
            return keyed(steps, history.of(edit.removed(), Map.of()), edit, removal, presql);
        }
        return resultOf(steps, build(steps, ReadPurpose.AFRESH), Removal.ALL, presql);
    }

    /** Returns the update that loads all files anew after the edit, whatever it touches. */
    public Result reload(Edit edit, List<String> presql) throws IOException {
        Rules rules = Rules.of(document, batch.started());
        List<Loaded> files = FileTimeline.inOrder(
                FileTimeline.edited(new TableHistory(ledger, rules).all(), edit.added(), edit.removed()), rules);
        refuseUnlessFilesExplainTable(presql);
        List<ArchiveFeeds.Step> steps = history.of(files, edit.feeds());
        Result result = resultOf(steps, build(steps, ReadPurpose.AFRESH), Removal.ALL, presql);
        return new Result(result.update().withoutSync(), result.reread());
    }

    private Result resultOf(List<ArchiveFeeds.Step> steps, BuiltBatch built, Removal removal, List<String> presql) {
        return new Result(batch.update(built, removal, presql).under(document), RereadFile.of(steps, built));
    }

    /**
     * Works on the keys that the edit's files hold or held. With no removal the steps are merged into the stored rows; with one,
     * they are the whole history, and what they give takes the place of those keys' rows.
     */
    private Result keyed(
            List<ArchiveFeeds.Step> steps,
            List<ArchiveFeeds.Step> gone,
            Edit edit,
            @Nullable Removal removal,
            List<String> presql)
            throws IOException {
        List<ArchiveFeeds.Step> all =
                Stream.concat(steps.stream(), gone.stream()).toList();
        BuiltBatch built = build(all, ReadPurpose.CORRECT);
        TableDefinition definition = definitionOf(built);
        Merge merge = built.merge();
        ParquetFiles parts = built.parts();
        if (merge != null) {
            List<Integer> touched = new ArrayList<>();
            int index = 0;
            for (ArchiveFeeds.Step step : all) {
                for (int end = index + step.feeds().size(); index < end; index++) {
                    if (edit.touches(step.file()) || gone.contains(step)) {
                        touched.add(index);
                    }
                }
            }
            List<Feed> feeds = ArchiveFeeds.feedsOf(steps);
            Rows rows = Rows.of(parts);
            int file = rows.schema().require(Lineage.ORDER_FILE);
            Set<Integer> chosen = Set.copyOf(touched);
            parts = KeyJoins.sharingKeys(
                    builder.engine().jobs(),
                    rows.where(RowTest.isOfFiles(0, feeds.size(), rows.schema())),
                    rows.where(row -> chosen.contains((int) row.number(file))),
                    merge.key(),
                    batch.folder());
            if (removal != null) {
                parts = folded(parts, feeds, built);
                merge = merge.replacing();
            }
        }
        BuiltBatch rows = parts.rowCount() == 0
                ? built.with(new ParquetFiles(definition.schema(), List.of()), null)
                : built.with(parts, merge);
        return resultOf(steps, rows, Objects.requireNonNullElse(removal, Removal.NONE), presql);
    }

    private ParquetFiles folded(ParquetFiles parts, List<Feed> feeds, BuiltBatch built) throws IOException {
        TableDefinition table = definitionOf(built);
        TableDefinition unpartitioned = table.with(table.schema(), List.of());
        RowJobs jobs = builder.engine().jobs();
        List<FileResult> results = built.converted().files();
        FeedMerges merges = new FeedMerges(jobs, feeds, results, document.spec(), unpartitioned, null, batch.folder());
        // The rows are merged as a batch of one file.
        Rows rows = Rows.of(merges.intoEmptyTable(parts))
                .map(
                        table.schema().with(Lineage.ORDER),
                        (row, out) -> out.add(row, 0, row.width())
                                .addNumber(0)
                                .addNumber(0)
                                .addNumber(0)
                                .build());
        return jobs.write(rows, List.of(), batch.folder());
    }

    private BuiltBatch build(List<ArchiveFeeds.Step> steps, ReadPurpose purpose) throws IOException {
        BuiltBatch built = builder.build(batch.in("rewrite"), document, ArchiveFeeds.feedsOf(steps), purpose);
        RereadFile.failureAmong(steps, built).ifPresent(failure -> {
            throw ErrorCode.ARCHIVE_INCOMPLETE.exception(failure.message());
        });
        return built;
    }

    private void refuseUnlessFilesExplainTable(List<String> presql) throws IOException {
        if (!presql.isEmpty()) {
            throw ErrorCode.ARCHIVE_INCOMPLETE.exception(
                    "Nothing was changed: what the table's presql did between its files cannot be done again.");
        }
        batch.table().checkNoForeignRows();
    }

    private static TableDefinition definitionOf(BuiltBatch built) {
        return Objects.requireNonNull(built.definition());
    }
}
