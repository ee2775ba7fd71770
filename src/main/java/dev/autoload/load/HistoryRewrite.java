package dev.autoload.load;

import dev.autoload.app.Workspace;
import dev.autoload.archive.TableHistory;
import dev.autoload.feed.ArchiveFeeds;
import dev.autoload.feed.Feed;
import dev.autoload.feed.FeedMerges;
import dev.autoload.intake.FileTimeline;
import dev.autoload.intake.Loaded;
import dev.autoload.intake.Rules;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spark.KeyedRows;
import dev.autoload.spark.Rows;
import dev.autoload.spec.WriteStrategy.Type;
import dev.autoload.spec.project.TableDocument;
import dev.autoload.table.OpenTable;
import dev.autoload.target.Merge;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.Removal;
import dev.autoload.target.TableChange;
import dev.autoload.target.TableDefinition;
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
public final class HistoryRewrite {
    /** Under these the last file with a key decides, so applying the files from some point on once more changes nothing else. */
    private static final Set<Type> LAST_WINS =
            Set.of(Type.UPSERT_BY_KEY, Type.DELETE_THEN_INSERT, Type.OVERWRITE_BY_PARTITION);

    /**
     * How the table's live files change.
     *
     * @param added those that become live
     * @param removed each in the state that it gets
     * @param feeds by their ids, those of files that are not to be read from the archive as the ledger has them
     */
    public record Edit(List<Loaded> added, List<Loaded> removed, Map<Long, List<Feed>> feeds) {
        public boolean touches(Loaded file) {
            // Rows are taken out by their file's name, so a file that stays under the same name is written again.
            return feeds.containsKey(file.id())
                    || added.stream().anyMatch(other -> other.id() == file.id())
                    || removed.stream()
                            .anyMatch(other ->
                                    other.file().name().equals(file.file().name()));
        }
    }

    /** The built batch has a result for each feed of the steps. */
    public record Result(TableChange write, List<ArchiveFeeds.Step> steps, BatchBuilder.Built built) {}

    private final Workspace workspace;
    private final OpenTable table;
    private final TableDocument document;
    private final BatchRunner commit;
    private final Rules rules;
    private final ArchiveFeeds history;

    /** With the spec as the commit will leave it. */
    public HistoryRewrite(Workspace workspace, OpenTable table, TableDocument document, BatchRunner commit) {
        this.workspace = workspace;
        this.table = table;
        this.document = document;
        this.commit = commit;
        this.rules = Rules.of(document, commit.batch().started());
        this.history = new ArchiveFeeds(workspace, document.spec(), true);
    }

    /**
     * The write that gives a file's newly corrected rows that file's place in the order, for a table with merged files.
     *
     * @param feeds all that the source now gives: its own feed without any corrected line, those of its earlier corrections, and
     *     that of the new ones. Their strategy and load time are of no account.
     */
    public TableChange replayed(LedgerFile source, List<Feed> feeds) throws IOException {
        return apply(new Edit(List.of(), List.of(), Map.of(source.id(), feeds)), List.of())
                .write();
    }

    public Result apply(Edit edit, List<String> presql) throws IOException {
        List<Loaded> known = new TableHistory(workspace, rules).all();
        List<Loaded> before = FileTimeline.inOrder(known, rules);
        List<Loaded> after = FileTimeline.inOrder(FileTimeline.edited(known, edit.added(), edit.removed()), rules);
        Set<Type> strategies = new HashSet<>();
        for (Loaded file : after) {
            strategies.add(history.strategyOf(file));
            strategies.add(file.strategy());
        }
        edit.removed().forEach(file -> strategies.add(file.strategy()));
        Removal removal = Removal.ofFiles(edit.removed().stream()
                .map(file -> file.file().name())
                .distinct()
                .toList());
        boolean isPartial = (edit.removed().isEmpty() || rules.hasLineage()) && FileTimeline.keepOrder(before, after);
        if (isPartial
                && edit.feeds().keySet().stream().allMatch(id -> id >= Loaded.FIRST_PLANNED)
                && strategies.stream().noneMatch(Type::merges)) {
            return added(history.of(after.stream().filter(edit::touches).toList(), edit.feeds()), removal, presql);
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
        BatchBuilder.Built built = build(steps, BatchBuilder.Mode.AFRESH);
        return new Result(commit.write(definitionOf(built), Removal.ALL, built.parts(), null, presql), steps, built);
    }

    /** In a table that does not merge, a file's rows are its own. */
    private Result added(List<ArchiveFeeds.Step> steps, Removal removal, List<String> presql) throws IOException {
        BatchBuilder.Built built = build(steps, BatchBuilder.Mode.CORRECT);
        return new Result(commit.write(definitionOf(built), removal, built.parts(), null, presql), steps, built);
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
        BatchBuilder.Built built = build(all, BatchBuilder.Mode.CORRECT);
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
            KeyedRows keys = new KeyedRows(merge);
            parts = keys.sharingKeysWith(Rows.of(workspace.engine(), parts), touched)
                    .ofFileRange(0, feeds.size())
                    .write(List.of(), commit.folder());
            if (removal != null) {
                parts = folded(parts, feeds, built);
                merge = keys.replacing();
            }
        }
        boolean isEmpty = parts.rowCount() == 0;
        return new Result(
                commit.write(
                        definition,
                        Objects.requireNonNullElse(removal, Removal.NONE),
                        isEmpty ? new ParquetFiles(definition.schema(), List.of()) : parts,
                        isEmpty ? null : merge,
                        presql),
                steps,
                built);
    }

    private ParquetFiles folded(ParquetFiles parts, List<Feed> feeds, BatchBuilder.Built built) throws IOException {
        TableDefinition table = definitionOf(built);
        TableDefinition unpartitioned = new TableDefinition(
                table.schema(), List.of(), table.attributes(), table.comment(), table.tags(), table.zone());
        ParquetFiles rows = new FeedMerges(
                        workspace.engine(),
                        feeds,
                        built.converted().files(),
                        document.spec(),
                        unpartitioned,
                        null,
                        commit.folder())
                .intoEmptyTable(parts);
        return KeyedRows.asBatch(Rows.of(workspace.engine(), rows)).write(List.of(), commit.folder());
    }

    private BatchBuilder.Built build(List<ArchiveFeeds.Step> steps, BatchBuilder.Mode mode) throws IOException {
        BatchBuilder.Built built = new BatchBuilder(workspace, table, document, ArchiveFeeds.feedsOf(steps), mode)
                .build(commit.batch().id(), commit.folder().resolve("refold"));
        RereadFile.failureAmong(steps, built).ifPresent(failure -> {
            throw new AutoloadException(ErrorCode.ARCHIVE_INCOMPLETE, failure.message());
        });
        return built;
    }

    private void refuseUnlessFilesExplainTable(List<String> presql) throws IOException {
        if (!presql.isEmpty()) {
            throw new AutoloadException(
                    ErrorCode.ARCHIVE_INCOMPLETE,
                    "Nothing was changed: what the table's presql did between its files cannot be done again.");
        }
        if (table.hasForeignRows()) {
            throw new AutoloadException(
                    ErrorCode.ARCHIVE_INCOMPLETE,
                    "Nothing was changed: " + table.target()
                            + " holds rows that came another way, which the archive cannot"
                            + " restore. `autoload rebuild --force` gives them up.");
        }
    }

    private static TableDefinition definitionOf(BatchBuilder.Built built) {
        return Objects.requireNonNull(built.definition());
    }
}
