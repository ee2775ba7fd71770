package dev.autoload.batch;

import dev.autoload.archive.TableHistory;
import dev.autoload.intake.Loaded;
import dev.autoload.ledger.Batch;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.Outcome;
import dev.autoload.ledger.RowCounts;
import dev.autoload.progress.RunReport;
import dev.autoload.spark.SparkEngine;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.WriteStrategy;
import dev.autoload.table.OpenTable;
import dev.autoload.target.Filter;
import dev.autoload.target.Projection;
import dev.autoload.target.Removal;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Takes the rows of loaded files out of their table, in one batch. */
public record FileRemover(
        Ledger ledger,
        HistoryRewrite.Factory rewrites,
        SparkEngine engine,
        BatchExecutor executor,
        BatchReporter reporter,
        RunReport report) {
    /** The restored files are those that the removed ones had displaced, and whose rows come back. */
    public void remove(OpenTable table, List<LedgerFile> files, List<Loaded> restored) throws IOException {
        boolean isByName = restored.isEmpty() && ownRowsByName(table, files);
        BatchPlan.Preparation preparation =
                batch -> Optional.of(isByName ? prepareRemoval(batch, files) : prepareRewrite(batch, files, restored));
        executor.execute(new BatchPlan(table, isByName ? Batch.Kind.UNLOAD : Batch.Kind.REBUILD, preparation));
        files.forEach(file -> report.add(new RunReport.FileLine(table.id(), file.name(), Outcome.UNLOADED)));
    }

    /** Returns whether the rows that bear these files' names are all that the files did to the table. */
    private boolean ownRowsByName(OpenTable table, List<LedgerFile> files) {
        List<LedgerFile> live = ledger.files().live(table.id());
        Set<String> names = files.stream().map(LedgerFile::name).collect(Collectors.toSet());
        return table.spec().get(MetadataKeys.LINEAGE)
                && live.stream()
                        .allMatch(file -> WriteStrategy.Type.valueOf(Objects.requireNonNull(file.strategy()))
                                .ownsRows())
                && live.stream().filter(file -> names.contains(file.name())).count() <= files.size();
    }

    private PreparedBatch prepareRemoval(OpenBatch batch, List<LedgerFile> files) throws IOException {
        OpenTable table = batch.table();
        Removal removal = Removal.ofFiles(files.stream().map(LedgerFile::name).toList());
        long before = table.rowCount();
        return new PreparedBatch(batch.removing(removal), records -> record(records, files), growth -> {
            long stillThere = growth.isPresent() ? 0 : countOf(table, removal);
            report.removed(table.id(), before - table.rowCount() + stillThere);
        });
    }

    private long countOf(OpenTable table, Removal removal) throws IOException {
        Filter.Condition removed = new Filter.RemovedBy(removal);
        return engine.rowEngine().count(table.scanner().scan(Projection.of(removed.columns()), removed), removed);
    }

    private PreparedBatch prepareRewrite(OpenBatch batch, List<LedgerFile> files, List<Loaded> restored)
            throws IOException {
        OpenTable table = batch.table();
        List<Loaded> removed = files.stream()
                .map(file ->
                        TableHistory.loadedOf(ledger.files().loaded().get(file)).as(Loaded.State.UNLOADED))
                .toList();
        HistoryRewrite.Edit edit = new HistoryRewrite.Edit(restored, removed, Map.of());
        long before = table.rowCount();
        HistoryRewrite.Result result = rewrites.of(batch, table.document()).apply(edit, List.of());
        boolean isWhole = result.update().change().removal().all();
        List<RereadFile> reread = result.reread().stream()
                .filter(each -> isWhole || edit.touches(each.file()))
                .toList();
        long brought =
                reread.stream().mapToLong(each -> each.counts().accepted()).sum();
        return new PreparedBatch(
                result.update(),
                records -> {
                    record(records, files);
                    records.addReread(reread);
                },
                growth -> {
                    reporter.tellReread(table.id(), reread);
                    report.removed(table.id(), isWhole ? before : Math.max(0, brought - growth.orElse(brought)));
                });
    }

    private void record(BatchRecords records, List<LedgerFile> files) {
        for (LedgerFile file : files) {
            ledger.files()
                    .end(file.id(), LedgerFile.Ending.UNLOADED, records.batch().id());
            records.addEntry(file.id(), Outcome.UNLOADED, RowCounts.NONE, null, null);
        }
    }
}
