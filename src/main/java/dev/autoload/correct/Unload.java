package dev.autoload.correct;

import dev.autoload.app.Workspace;
import dev.autoload.archive.FileArchiver;
import dev.autoload.archive.TableHistory;
import dev.autoload.feed.ArchiveFeeds;
import dev.autoload.intake.Loaded;
import dev.autoload.intake.Rules;
import dev.autoload.landing.DeliveryFolder;
import dev.autoload.landing.FileName;
import dev.autoload.ledger.Batch;
import dev.autoload.ledger.Entry;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.Outcome;
import dev.autoload.ledger.RowCounts;
import dev.autoload.load.BatchRecords;
import dev.autoload.load.BatchRunner;
import dev.autoload.load.HistoryRewrite;
import dev.autoload.load.Loader;
import dev.autoload.load.RereadFile;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.progress.RunReport;
import dev.autoload.spark.Rows;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.TableId;
import dev.autoload.spec.WriteStrategy;
import dev.autoload.table.OpenTable;
import dev.autoload.target.Filter;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.Projection;
import dev.autoload.target.Removal;
import dev.autoload.target.TableDefinition;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;

/** Takes one file's rows back out of its table, and brings back what it had displaced. */
public record Unload(Workspace workspace, TableId id, String fileName) {
    /** How much goes, of a name that may have been used for several files. */
    public enum Extent {
        LAST,
        ALL,
        /** Also every copy of their data, whether or not their rows are still in the table. */
        PURGE
    }

    public void run(Extent extent) throws IOException {
        boolean purge = extent == Extent.PURGE;
        Instant start = Instant.now();
        List<LedgerFile> versions = versions();
        List<LedgerFile> all = versions.stream().filter(LedgerFile::isLive).toList();
        List<LedgerFile> live = all.stream()
                .filter(file -> extent != Extent.LAST
                        || file.deliveryId() == all.get(all.size() - 1).deliveryId())
                .toList();
        if (live.isEmpty() && !(purge && !versions.isEmpty())) {
            throw new AutoloadException(
                    ErrorCode.USAGE,
                    "No rows of %s are in %s. The files that are: autoload sql \"select distinct _file from %s\""
                            .formatted(fileName, id, id));
        }
        OpenTable table = workspace.tables().open(id);
        if (!live.isEmpty()) {
            Set<Long> erased = purge ? versions.stream().map(LedgerFile::id).collect(Collectors.toSet()) : Set.of();
            workspace.tables().checkWritable(table);
            unload(table, live, restorable(table, live, erased));
        }
        if (live.size() < all.size()) {
            workspace
                    .report()
                    .tell(
                            id,
                            Notice.note("That was the last " + fileName
                                    + ". Earlier ones stay; `--all` takes them out too."));
        }
        workspace.report().spent(id, Duration.between(start, Instant.now()));
        FileArchiver.settle(workspace);
        if (purge) {
            new Purge(workspace, table).erase(versions);
        }
    }

    /** By the name in {@code _file}, that of its archive, or a path that ends in either. */
    private List<LedgerFile> versions() {
        for (String name = DeliveryFolder.fileMeantBy(fileName); ; name = name.substring(name.indexOf('/') + 1)) {
            List<LedgerFile> found = workspace
                    .ledger()
                    .files()
                    .everNamed(id, name, FileName.of(name).resendKey());
            if (!found.isEmpty() || !name.contains("/")) {
                return found;
            }
        }
    }

    /** Takes files out, and brings nothing back. */
    public static void withdraw(Workspace workspace, OpenTable table, List<Loaded> files) throws IOException {
        new Unload(workspace, table.id(), "")
                .unload(
                        table,
                        files.stream()
                                .map(file -> workspace.ledger().files().get(file.id()))
                                .toList(),
                        List.of());
    }

    /** A person who asks for rows to go is not stopped by an earlier file that retention has removed. */
    private List<Loaded> restorable(OpenTable table, List<LedgerFile> unloaded, Set<Long> erased) throws IOException {
        ArchiveFeeds history = new ArchiveFeeds(workspace, table.spec(), true);
        List<Loaded> found = new ArrayList<>();
        for (Loaded file :
                new TableHistory(workspace, Rules.of(table.document(), Instant.now())).restoredBy(unloaded)) {
            if (erased.contains(file.id())) {
                continue;
            }
            if (history.has(file)) {
                found.add(file.as(Loaded.State.LIVE));
            } else {
                workspace
                        .log()
                        .warn(
                                id,
                                "The rows of the earlier " + file.file().name()
                                        + " cannot come back, since the archive no longer has it.");
            }
        }
        return found;
    }

    private void unload(OpenTable table, List<LedgerFile> files, List<Loaded> restored) throws IOException {
        List<LedgerFile> live = workspace.ledger().files().live(id);
        boolean wasMerged = live.stream()
                .anyMatch(file -> WriteStrategy.Type.valueOf(Objects.requireNonNull(file.strategy()))
                        .merges());
        Set<String> names = files.stream().map(LedgerFile::name).collect(Collectors.toSet());
        boolean sharesName =
                live.stream().filter(file -> names.contains(file.name())).count() > files.size();
        if (wasMerged || sharesName || !restored.isEmpty() || !table.spec().get(MetadataKeys.LINEAGE)) {
            refold(table, files, restored);
        } else {
            remove(table, files);
        }
        files.forEach(file -> workspace
                .report()
                .add(new RunReport.FileLine(id, file.name(), Outcome.UNLOADED, null, RowCounts.NONE, null)));
    }

    private void refold(OpenTable table, List<LedgerFile> files, List<Loaded> restored) throws IOException {
        List<Loaded> removed = files.stream()
                .map(file -> TableHistory.loadedOf(
                                workspace.ledger().files().loaded().get(file))
                        .as(Loaded.State.UNLOADED))
                .toList();
        HistoryRewrite.Edit edit = new HistoryRewrite.Edit(restored, removed, Map.of());
        long before = table.rowCount();
        Loader.prepareNumbers(workspace);
        try (BatchRunner commit = new BatchRunner(workspace, table, Batch.Kind.REBUILD)) {
            HistoryRewrite.Result result =
                    new HistoryRewrite(workspace, table, table.document(), commit).apply(edit, List.of());
            boolean isWhole = result.write().removal().all();
            List<RereadFile> reread = RereadFile.of(result.steps(), result.built()).stream()
                    .filter(each -> isWhole || edit.touches(each.file()))
                    .toList();
            BatchRecords records = new BatchRecords(workspace.ledger(), commit.batch(), table.spec());
            OptionalLong growth = commit.complete(
                    () -> {
                        files.forEach(file -> record(workspace.ledger(), commit.batch(), file));
                        for (RereadFile each : reread) {
                            each.record(records);
                        }
                    },
                    result.write(),
                    table.document());
            for (RereadFile each : reread) {
                each.report(workspace, id);
            }
            long brought =
                    reread.stream().mapToLong(each -> each.counts().accepted()).sum();
            workspace.report().removed(id, isWhole ? before : Math.max(0, brought - growth.orElse(brought)));
        }
    }

    private void remove(OpenTable table, List<LedgerFile> files) throws IOException {
        Removal removal =
                Removal.ofFiles(files.stream().map(LedgerFile::name).distinct().toList());
        long before = table.rowCount();
        Filter.Condition removed = new Filter.RemovedBy(removal);
        long after = workspace.isDryRun()
                ? before
                        - Rows.of(
                                        workspace.engine(),
                                        table.sink()
                                                .scan(
                                                        table.target().table(),
                                                        Projection.of(removal.decidingColumns()),
                                                        removed))
                                .where(removed)
                                .count()
                : 0;
        Loader.prepareNumbers(workspace);
        try (BatchRunner commit = new BatchRunner(workspace, table, Batch.Kind.UNLOAD)) {
            TableDefinition definition = table.definition(table.spec(), false);
            commit.complete(
                    () -> files.forEach(file -> record(workspace.ledger(), commit.batch(), file)),
                    commit.write(
                            definition, removal, new ParquetFiles(definition.schema(), List.of()), null, List.of()),
                    table.document());
        }
        workspace.report().removed(id, before - (workspace.isDryRun() ? after : table.rowCount()));
    }

    private static void record(Ledger ledger, Batch batch, LedgerFile file) {
        ledger.files().end(file.id(), LedgerFile.Ending.UNLOADED, batch.id());
        ledger.entries()
                .add(new Entry(
                        batch.id(),
                        file.id(),
                        batch.started(),
                        Outcome.UNLOADED,
                        RowCounts.NONE,
                        null,
                        "success",
                        null,
                        null));
    }
}
