package dev.autoload.load;

import dev.autoload.app.Workspace;
import dev.autoload.archive.FileArchiver;
import dev.autoload.archive.ReplayFiles;
import dev.autoload.convert.ConvertedBatch;
import dev.autoload.ledger.Outcome;
import dev.autoload.problem.Notice;
import dev.autoload.progress.RunReport;
import dev.autoload.spec.TableId;
import dev.autoload.target.TableChange;
import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Tells the run's report what came of one batch's files. */
record LoadReport(Workspace workspace, TableId table, List<LoadItem> items) {
    void tell(List<ConvertedBatch.Change> changes, @Nullable TableChange write, OptionalLong growth, long rowsBefore)
            throws IOException {
        RunReport report = workspace.report();
        for (LoadItem item : items) {
            String label = item.admission.file().label();
            boolean isLoaded = item.outcome == Outcome.LOADED;
            report.add(new RunReport.FileLine(
                    table,
                    item.name(),
                    item.outcome,
                    isLoaded ? item.admission.strategy().name() : null,
                    item.counts,
                    item.problem,
                    item.admission.verdict().reason()));
            item.notices.forEach(notice -> report.tell(label, notice));
            if (item.problem != null) {
                report.fail(label, item.hasAdvice ? item.problem : FileArchiver.withAdvice(workspace, item.problem));
            } else if (item.result != null && item.counts.rejected() > 0) {
                new ReplayFiles(workspace)
                        .tellRejects(
                                label,
                                item.fileId,
                                item.counts.rejected(),
                                item.result.rejects().footers(),
                                item.result.rejects().first(1));
            }
        }
        List<LoadItem> read =
                items.stream().filter(item -> item.admission.loads()).toList();
        for (ConvertedBatch.Change change : changes) {
            report.tell(
                    table,
                    Notice.note(read.get(change.fileIndex()).name() + " "
                            + change.change().describe()));
        }
        if (write != null && write.removal().all()) {
            report.removed(table, rowsBefore);
        }
        reportResends(write, growth);
    }

    private void reportResends(@Nullable TableChange write, OptionalLong growth) {
        List<LoadItem> resent = items.stream()
                .filter(item -> item.outcome == Outcome.LOADED
                        && !item.admission.replaces().isEmpty())
                .toList();
        if (write == null || resent.isEmpty()) {
            return;
        }
        if (write.merge() == null && !write.removal().all() && growth.isPresent()) {
            workspace.report().removed(table, write.incoming().rowCount() - growth.getAsLong());
        }
        for (LoadItem item : resent) {
            workspace
                    .report()
                    .tell(
                            item.admission.file().label(),
                            Notice.note(item.admission.verdict().reason()));
        }
    }
}
