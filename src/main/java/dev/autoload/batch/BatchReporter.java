package dev.autoload.batch;

import dev.autoload.archive.ReplayFiles;
import dev.autoload.convert.FileResult;
import dev.autoload.convert.reject.Reject;
import dev.autoload.feed.Feed;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.Outcome;
import dev.autoload.problem.Notice;
import dev.autoload.progress.RunReport;
import dev.autoload.spec.Application;
import dev.autoload.spec.TableId;
import dev.autoload.spec.project.TableDocument;
import dev.autoload.table.OpenTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;

/**
 * Puts in the run's report what batches of every kind have to tell.
 *
 * @param recordedFiles finds by its id a file whose rejected rows are in a replay file, so that the user is sent there
 */
public record BatchReporter(
        RunReport report,
        Application application,
        ReplayFiles replayFiles,
        LongFunction<Optional<LedgerFile>> recordedFiles) {
    void tellSpec(OpenTable table, TableDocument after) {
        if (!after.text().equals(table.textOnDisk())) {
            report.add(new RunReport.SpecLine(
                    table.id(), application.displayPath(after.location()), table.textOnDisk(), after.text()));
        }
    }

    /** Tells how many of a file's rows were rejected, and why the first one was. The results are those of its feeds. */
    public void tellRejects(String label, long fileId, long count, List<FileResult> results) throws IOException {
        if (count == 0) {
            return;
        }
        List<Reject> first = new ArrayList<>();
        long footers = 0;
        for (FileResult result : results) {
            footers += result.rejects().footers();
            first.addAll(result.rejects().first(first.isEmpty() ? 1 : 0));
        }
        replayFiles.tellRejects(label, recordedFiles.apply(fileId).orElse(null), count, footers, first);
    }

    public void tellReread(TableId table, List<RereadFile> files) throws IOException {
        for (RereadFile file : files) {
            Feed feed = file.ownFeed();
            String label = table.domain() + "/" + feed.lineageName();
            report.add(new RunReport.FileLine(
                    table, feed.lineageName(), Outcome.LOADED, feed.strategy().name(), file.counts(), null));
            file.results().stream()
                    .flatMap(result -> result.notices().stream())
                    .filter(notice -> notice.level() == Notice.Level.WARNING)
                    .forEach(notice -> report.tell(label, notice));
            tellRejects(label, file.file().id(), file.counts().rejected(), file.results());
        }
    }
}
