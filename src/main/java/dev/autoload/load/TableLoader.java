package dev.autoload.load;

import dev.autoload.arrival.RoundLimits;
import dev.autoload.arrival.WaitingFile;
import dev.autoload.directory.SpecStore;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.Outcome;
import dev.autoload.ledger.Pipeline;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.problem.Words;
import dev.autoload.progress.Failures;
import dev.autoload.progress.PipelineLog;
import dev.autoload.progress.RunReport;
import dev.autoload.spec.TableId;
import dev.autoload.spec.project.TableDocument;
import dev.autoload.table.TableOpener;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Loads the files that wait for one table, unless it is paused. A failure holds back this table, and no other. */
public record TableLoader(
        SpecStore specs,
        Ledger ledger,
        TableOpener tables,
        SpecInference inference,
        QueueLoader queues,
        PipelineLog log,
        RunReport report) {
    /** Returns whether no file is left waiting. */
    boolean load(TableId id, List<WaitingFile> files, RoundLimits limits) {
        Instant start = Instant.now();
        List<WaitingFile> queue = new ArrayList<>(files);
        try {
            if (!tellIfPaused(id, queue)) {
                queues.load(tables.openToWrite(id, documentOf(id, queue)), queue, limits);
                if (queue.isEmpty() || !tellIfPaused(id, queue)) {
                    log.recovered(id);
                }
            }
        } catch (IOException | RuntimeException failure) {
            Problem cause = Failures.explain(failure, specs.application());
            log.hold(id, cause.followedBy("\n" + waiting(queue)));
        }
        for (WaitingFile file : queue) {
            report.add(new RunReport.FileLine(id, file.lineageName(), Outcome.PENDING));
        }
        report.spent(id, Duration.between(start, Instant.now()));
        return queue.isEmpty();
    }

    /** Where the files themselves say where a new table is stored, its spec must be known before it is opened. */
    private TableDocument documentOf(TableId id, List<WaitingFile> queue) throws IOException {
        TableDocument document = specs.document(id);
        return !document.exists() && queue.stream().anyMatch(file -> file.kind().namesTarget())
                ? inference.documentOf(document, queue)
                : document;
    }

    /** Returns whether the pipeline is stopped or halted, and if so tells the user how to go on. */
    private boolean tellIfPaused(TableId id, List<WaitingFile> queue) {
        Pipeline pipeline = ledger.pipelines().get(id);
        String name = Words.shellWord(id.toString());
        if (pipeline.state() == Pipeline.State.STOPPED) {
            report.note(id, "Stopped, until `autoload pipeline start " + name + "`. " + waiting(queue));
            return true;
        }
        if (pipeline.state() == Pipeline.State.HALTED) {
            ErrorCode code = pipeline.error() == null
                    ? ErrorCode.FILE_UNREADABLE
                    : pipeline.error().code();
            String message = "A file failed under `onError: STOP`. Mend it and run `autoload retry`, or give it up with"
                    + " `autoload pipeline skip " + name + "`. " + waiting(queue);
            report.fail(id, new Problem(code, message));
            return true;
        }
        return false;
    }

    private static String waiting(List<WaitingFile> queue) {
        return Words.count(queue.size(), "file") + (queue.size() == 1 ? " waits" : " wait") + " for the next run.";
    }
}
