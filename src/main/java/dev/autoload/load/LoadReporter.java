package dev.autoload.load;

import dev.autoload.archive.FailedFileAdvice;
import dev.autoload.arrival.PlannedFile;
import dev.autoload.batch.BatchReporter;
import dev.autoload.convert.ConvertedBatch;
import dev.autoload.progress.RunReport;
import dev.autoload.spec.TableId;
import dev.autoload.target.TableChange;
import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Puts in the run's report what became of each file of a load. */
public record LoadReporter(RunReport report, BatchReporter batches, FailedFileAdvice advice) {
    /** The change is null if the table was left as it was. The rows before count only when it removes them all. */
    void tell(LoadBatch load, @Nullable TableChange change, OptionalLong growth, long rowsBefore) throws IOException {
        TableId table = load.table.id();
        for (LoadItem item : load.items) {
            tellFile(table, item);
        }
        for (ConvertedBatch.Change drift : load.specChanges) {
            report.note(
                    table,
                    load.read.get(drift.fileIndex()).name() + " "
                            + drift.change().describe());
        }
        if (change == null) {
            return;
        }
        List<PlannedFile> resent = load.loaded().stream()
                .map(item -> item.planned)
                .filter(file -> !file.replaces().isEmpty())
                .toList();
        if (change.removal().all()) {
            report.removed(table, rowsBefore);
        } else if (!resent.isEmpty() && change.merge() == null && growth.isPresent()) {
            report.removed(table, change.incoming().rowCount() - growth.getAsLong());
        }
        resent.forEach(file -> report.note(file.file().label(), file.verdict().reason()));
    }

    private void tellFile(TableId table, LoadItem item) throws IOException {
        String label = item.planned.file().label();
        String reason = item.planned.verdict().reason();
        report.add(new RunReport.FileLine(
                table, item.name(), item.outcome, item.strategyUsed(), item.counts, item.problem, reason));
        item.notices.forEach(notice -> report.tell(label, notice));
        if (item.problem != null) {
            report.fail(label, item.hasAdvice ? item.problem : advice.addTo(item.problem));
        } else if (item.result != null) {
            batches.tellRejects(label, item.fileId, item.counts.rejected(), List.of(item.result));
        }
    }
}
