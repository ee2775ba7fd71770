package dev.autoload.load;

import dev.autoload.arrival.BatchSplitter;
import dev.autoload.arrival.RoundLimits;
import dev.autoload.arrival.TablePlanner;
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
import dev.autoload.progress.RunListener;
import dev.autoload.progress.RunReport;
import dev.autoload.spec.TableId;
import dev.autoload.spec.project.TableDocument;
import dev.autoload.table.TableOpener;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Loads the files that wait for a group of tables, unless a table is paused. A failure holds back this group, and no other. */
public record TableLoader(
        SpecStore specs,
        Ledger ledger,
        TableOpener tables,
        BatchSplitter splitter,
        JointLoader joint,
        PipelineLog log,
        RunReport report,
        RunListener listener) {
    /** Loads those of the tables that are due, and returns the ones that have files left waiting. */
    List<TableId> load(TableGroup group, Predicate<TableId> isDue, RoundLimits limits) {
        Instant start = Instant.now();
        Map<TableId, List<WaitingFile>> due = new LinkedHashMap<>(group.queues());
        due.keySet().removeIf(isDue.negate());
        List<TableQueue> queues = new ArrayList<>();
        due.forEach((id, files) -> open(id, files).ifPresent(queues::add));
        try {
            new GroupSteps(group, queues, joint, limits, log, listener).run();
            for (TableQueue queue : queues) {
                if (queue.files.isEmpty() || !tellIfPaused(queue.table.id(), queue.files)) {
                    log.recovered(queue.table.id());
                }
                tellIfBehindArchive(queue, group);
            }
        } catch (IOException | RuntimeException failure) {
            List<TableQueue> waiting =
                    queues.stream().filter(queue -> !queue.files.isEmpty()).toList();
            (waiting.isEmpty() ? queues : waiting).forEach(queue -> hold(queue.table.id(), queue.files, failure));
        } finally {
            queues.forEach(TableQueue::close);
        }
        due.forEach((id, files) -> {
            files.forEach(file -> report.add(new RunReport.FileLine(id, file.lineageName(), Outcome.PENDING)));
            report.spent(id, Duration.between(start, Instant.now()));
        });
        return due.keySet().stream()
                .filter(id -> !group.queues().getOrDefault(id, List.of()).isEmpty())
                .toList();
    }

    private Optional<TableQueue> open(TableId id, List<WaitingFile> files) {
        try {
            return tellIfPaused(id, files)
                    ? Optional.empty()
                    : Optional.of(new TableQueue(
                            tables.openToWrite(id, documentOf(id, files)),
                            files,
                            new TablePlanner(ledger, log, id),
                            splitter,
                            joint.inference()));
        } catch (IOException | RuntimeException failure) {
            hold(id, files, failure);
            return Optional.empty();
        }
    }

    private void hold(TableId id, List<WaitingFile> files, Exception failure) {
        log.hold(id, Failures.explain(failure, specs.application()).followedBy("\n" + waiting(files)));
    }

    private void tellIfBehindArchive(TableQueue queue, TableGroup group) {
        if (group.queues().size() > 1
                && !queue.files.isEmpty()
                && group.archives().contains(queue.files.get(0).arrival())) {
            report.note(
                    queue.table.id(),
                    queue.files.get(0).landed() + " loads into all of its tables together. " + waiting(queue.files));
        }
    }

    /** Where the files themselves say where a new table is stored, its spec must be known before it is opened. */
    private TableDocument documentOf(TableId id, List<WaitingFile> queue) throws IOException {
        TableDocument document = specs.document(id);
        return !document.exists() && queue.stream().anyMatch(file -> file.kind().namesTarget())
                ? joint.inference().documentOf(document, queue)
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
