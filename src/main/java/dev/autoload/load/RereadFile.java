package dev.autoload.load;

import dev.autoload.app.Workspace;
import dev.autoload.archive.ReplayFiles;
import dev.autoload.convert.FileResult;
import dev.autoload.convert.reject.Reject;
import dev.autoload.feed.ArchiveFeeds;
import dev.autoload.feed.Feed;
import dev.autoload.intake.Loaded;
import dev.autoload.ledger.Batch;
import dev.autoload.ledger.Entry;
import dev.autoload.ledger.Outcome;
import dev.autoload.ledger.RowCounts;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.progress.RunReport;
import dev.autoload.spec.TableId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** An archived file that was read again, with the results of its own feed and then those of its replayed lines. */
public record RereadFile(Loaded file, Feed own, List<FileResult> results, RowCounts counts) {
    /** One for each of the steps, whose feeds are the batch's first. */
    public static List<RereadFile> of(List<ArchiveFeeds.Step> steps, BatchBuilder.Built built) {
        List<RereadFile> all = new ArrayList<>();
        int index = 0;
        for (ArchiveFeeds.Step step : steps) {
            int end = index + step.feeds().size();
            all.add(new RereadFile(
                    step.file(),
                    step.feeds().get(0),
                    built.converted().files().subList(index, end),
                    built.counts().subList(index, end).stream().reduce(RowCounts.NONE, RowCounts::plus)));
            index = end;
        }
        return all;
    }

    public static Optional<Problem> failureAmong(List<ArchiveFeeds.Step> steps, BatchBuilder.Built built) {
        return of(steps, built).stream()
                .flatMap(each -> each.results.stream()
                        .flatMap(result -> Stream.ofNullable(result.failure()))
                        .map(failure -> new Problem(
                                failure.code(),
                                "Nothing was changed: " + each.own.lineageName() + " fails under today's spec. "
                                        + failure.message())))
                .findFirst();
    }

    /** Its rejects take the place of the earlier ones, and once the batch is committed the file is live. */
    public void record(BatchRecords records) throws IOException {
        Batch batch = records.batch();
        records.ledger().rejects().closeAll(batch.id(), file.id());
        for (FileResult result : results) {
            records.addRejectsAndSplits(file.id(), result);
        }
        String form = counts.rejected() == 0
                ? null
                : ReplayFiles.textOf(results.get(0).replayForm());
        records.ledger()
                .entries()
                .add(new Entry(
                        batch.id(), file.id(), batch.started(), Outcome.LOADED, counts, null, "success", form, null));
    }

    public void report(Workspace workspace, TableId table) throws IOException {
        String label = table.domain() + "/" + own.lineageName();
        workspace
                .report()
                .add(new RunReport.FileLine(
                        table, own.lineageName(), Outcome.LOADED, own.strategy().name(), counts, null));
        List<Reject> first = new ArrayList<>();
        long footers = 0;
        for (FileResult result : results) {
            result.notices().stream()
                    .filter(notice -> notice.level() == Notice.Level.WARNING)
                    .forEach(notice -> workspace.report().tell(label, notice));
            footers += result.rejects().footers();
            first.addAll(result.rejects().first(first.isEmpty() ? 1 : 0));
        }
        if (counts.rejected() > 0) {
            new ReplayFiles(workspace).tellRejects(label, file.id(), counts.rejected(), footers, first);
        }
    }
}
