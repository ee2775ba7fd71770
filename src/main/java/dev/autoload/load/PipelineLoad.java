package dev.autoload.load;

import dev.autoload.app.Workspace;
import dev.autoload.arrival.BatchSplitter;
import dev.autoload.arrival.ChangeEvents;
import dev.autoload.arrival.PlannedFile;
import dev.autoload.arrival.RoundLimits;
import dev.autoload.arrival.TablePlanner;
import dev.autoload.arrival.WaitingFile;
import dev.autoload.correct.Unload;
import dev.autoload.infer.FolderColumn;
import dev.autoload.intake.Rules;
import dev.autoload.io.Location;
import dev.autoload.ledger.Outcome;
import dev.autoload.ledger.Pipeline;
import dev.autoload.ledger.RowCounts;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.problem.Words;
import dev.autoload.progress.Failures;
import dev.autoload.progress.RunReport;
import dev.autoload.spec.TableId;
import dev.autoload.spec.project.TableDocument;
import dev.autoload.table.OpenTable;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Loads the files that wait for one table, in order, a batch at a time. Whatever fails holds back no other table. */
public final class PipelineLoad {
    private final Workspace workspace;
    private final TableId id;
    private final RoundLimits pace;
    private final List<WaitingFile> queue;

    PipelineLoad(Workspace workspace, TableId id, List<WaitingFile> files, RoundLimits pace) {
        this.pace = pace;
        this.workspace = workspace;
        this.id = id;
        this.queue = new ArrayList<>(files);
    }

    /** Returns whether no file is left waiting. */
    boolean run() {
        Instant start = Instant.now();
        try {
            if (isRunning()) {
                load(workspace.tables().openToWrite(id, document()));
                workspace.log().recovered(id);
            }
        } catch (IOException | RuntimeException failure) {
            Problem cause = Failures.explain(failure, workspace.application());
            workspace.log().hold(id, new Problem(cause.code(), cause.message() + "\n" + waiting()));
        }
        for (WaitingFile file : queue) {
            workspace
                    .report()
                    .add(new RunReport.FileLine(id, file.lineageName(), Outcome.PENDING, null, RowCounts.NONE, null));
        }
        workspace.report().spent(id, Duration.between(start, Instant.now()));
        return queue.isEmpty();
    }

    /** Where the events themselves say where a new table is stored, its spec must be known before it is opened. */
    private TableDocument document() throws IOException {
        TableDocument document = workspace.specs().document(id);
        boolean namesTarget = queue.stream()
                .anyMatch(file -> file.described() instanceof ChangeEvents events && events.target() != null);
        return namesTarget && !document.exists() ? inferred(document) : document;
    }

    /**
     * Infers the table's spec. A file that also feeds another table may be moved to ingesting while this reads it, and
     * is then read again there.
     */
    private TableDocument inferred(TableDocument blank) throws IOException {
        while (true) {
            List<Location> places = places();
            try {
                TableDocument document =
                        SpecInference.of(workspace, blank, queue).document();
                if (places.equals(places())) {
                    return document;
                }
            } catch (NoSuchFileException missing) {
                if (places.equals(places())) {
                    throw missing;
                }
            }
        }
    }

    private List<Location> places() {
        return queue.stream().map(WaitingFile::content).toList();
    }

    private String waiting() {
        return Words.count(queue.size(), "file") + (queue.size() == 1 ? " waits" : " wait") + " for the next run.";
    }

    private boolean isRunning() {
        Pipeline pipeline = workspace.ledger().pipelines().get(id);
        String name = Words.shellWord(id.toString());
        if (pipeline.state() == Pipeline.State.STOPPED) {
            workspace
                    .report()
                    .tell(id, Notice.note("Stopped, until `autoload pipeline start " + name + "`. " + waiting()));
            return false;
        }
        if (pipeline.state() == Pipeline.State.HALTED) {
            ErrorCode code = pipeline.error() == null
                    ? ErrorCode.FILE_UNREADABLE
                    : pipeline.error().code();
            workspace
                    .report()
                    .fail(
                            id,
                            new Problem(
                                    code,
                                    "A file failed under `onError: STOP`. Mend it and run `autoload retry`, or give it up with"
                                            + " `autoload pipeline skip " + name + "`. " + waiting()));
            return false;
        }
        return true;
    }

    private void load(OpenTable table) throws IOException {
        // The paths are checked before any file is read, since a file that is empty or fails gets an audit row too.
        queue.stream()
                .flatMap(file -> FolderColumn.in(file.wholePath()).stream())
                .forEach(folder -> folder.refuseIfPrivateIn(table.spec()));
        TablePlanner planner = new TablePlanner(workspace, id);
        List<PlannedFile> plan = List.of();
        int singles = 0;
        for (int done = 0;
                !queue.isEmpty() && !pace.yields(done) && !workspace.log().hasUnfinishedBatch(id);
                done++) {
            workspace.listener().checkNotStopped();
            Rules rules = Rules.of(table.document(), Instant.now());
            if (plan.isEmpty()) {
                plan = planner.of(queue, rules);
                queue.clear();
                plan.forEach(file -> queue.add(file.file()));
            }
            List<PlannedFile> batch =
                    new BatchSplitter(workspace, rules).startOf(plan, singles-- > 0 ? 1 : Integer.MAX_VALUE);
            if (batch.isEmpty()) {
                return;
            }
            // A new table's types come from all the files that wait, also when they take more than one commit.
            if (!table.document().exists() && batch.size() < queue.size()) {
                table.assume(inferred(table.document()));
            }
            LoadPlan.Done settled;
            try {
                settled = commit(table, batch);
            } catch (AutoloadException failure) {
                if (failure.code().owner() != ErrorCode.Owner.DATA) {
                    throw failure;
                }
                // A script or the target refused the rows. Only loading the files one by one tells whose they were.
                if (batch.stream()
                                .filter(PlannedFile::loads)
                                .map(PlannedFile::unit)
                                .distinct()
                                .count()
                        > 1) {
                    singles = batch.size();
                    continue;
                }
                Problem problem = Failures.explain(failure, workspace.application());
                settled = commit(
                        table,
                        batch.stream()
                                .map(file -> file.loads() ? file.refused(problem) : file)
                                .toList());
            }
            queue.subList(0, settled.count()).clear();
            if (settled.anyFailed() && !queue.isEmpty() && !isRunning()) {
                return;
            }
            plan = restOf(plan, settled);
        }
    }

    private LoadPlan.Done commit(OpenTable table, List<PlannedFile> files) throws IOException {
        LoadPlan.Result result = new LoadPlan(workspace, table, withoutGaps(table, files)).run();
        return result instanceof LoadPlan.Again again ? commit(table, again.files()) : (LoadPlan.Done) result;
    }

    /** Takes out the rows that a forced archive no longer brings, which leaves nothing of it to load. */
    private List<PlannedFile> withoutGaps(OpenTable table, List<PlannedFile> files) throws IOException {
        List<PlannedFile> left = new ArrayList<>();
        for (PlannedFile file : files) {
            boolean withdraws = file.loads() && file.file().isGap();
            if (withdraws) {
                Unload.withdraw(workspace, table, file.replaces());
            }
            left.add(withdraws ? file.skipped(file.notices().get(0)) : file);
        }
        return left;
    }

    /** Empty when the rest must be planned anew: it counted on a file that did not load, or replaces one that has an id only now. */
    private List<PlannedFile> restOf(List<PlannedFile> plan, LoadPlan.Done settled) {
        List<PlannedFile> rest = plan.subList(settled.count(), plan.size());
        boolean isAsPlanned = plan.subList(0, settled.count()).stream()
                        .filter(PlannedFile::loads)
                        .count()
                == settled.loaded();
        return isAsPlanned
                        && (workspace.isDryRun()
                                || rest.isEmpty()
                                || !rest.get(0).replacesPlannedFile())
                ? rest
                : List.of();
    }
}
