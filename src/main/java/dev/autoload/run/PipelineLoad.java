package dev.autoload.run;

import dev.autoload.infer.FolderColumn;
import dev.autoload.intake.Rules;
import dev.autoload.io.Location;
import dev.autoload.ledger.Events;
import dev.autoload.ledger.Outcome;
import dev.autoload.ledger.Pipeline;
import dev.autoload.ledger.RowCounts;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.problem.Words;
import dev.autoload.spec.TableDocument;
import dev.autoload.spec.TableId;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Loads the files that wait for one table, in order, a batch at a time. Whatever fails holds back no other table. */
final class PipelineLoad {
    private final Workspace workspace;
    private final TableId id;
    private final Pace pace;
    private final List<Candidate> queue;

    PipelineLoad(Workspace workspace, TableId id, List<Candidate> files, Pace pace) {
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
                load(new OpenTable(workspace, id, document()).checked());
                recordRecovery(workspace, id);
            }
        } catch (IOException | RuntimeException failure) {
            Problem cause = workspace.explain(failure);
            hold(workspace, id, new Problem(cause.code(), cause.message() + "\n" + waiting()));
        }
        for (Candidate file : queue) {
            workspace
                    .report()
                    .add(new RunReport.FileLine(id, file.lineageName(), Outcome.PENDING, null, RowCounts.NONE, null));
        }
        workspace.report().spent(id, Duration.between(start, Instant.now()));
        return queue.isEmpty();
    }

    /** Where the events themselves say where a new table is stored, its spec must be known before it is opened. */
    private TableDocument document() throws IOException {
        TableDocument document = workspace.document(id);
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
                TableDocument document = Inference.of(workspace, blank, queue).document();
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
        return queue.stream().map(Candidate::content).toList();
    }

    private String waiting() {
        return Words.count(queue.size(), "file") + (queue.size() == 1 ? " waits" : " wait") + " for the next run.";
    }

    /** Reports a table that cannot be loaded, and marks it so until it can. */
    static void hold(Workspace workspace, TableId id, Problem problem) {
        workspace.report().fail(id, problem);
        if (workspace.isDryRun() || problem.code() == ErrorCode.INTERRUPTED) {
            return;
        }
        try {
            Pipeline pipeline = workspace.ledger().pipelines().get(id);
            boolean isActive = pipeline.state() == Pipeline.State.RUNNING || pipeline.state() == Pipeline.State.FAILING;
            if (isActive && !problem.equals(pipeline.error())) {
                workspace.ledger().pipelines().setState(id, Pipeline.State.FAILING, problem);
                workspace.ledger().events().add(Events.Kind.ERROR, id, null, null, problem.code(), problem.message());
            }
        } catch (AutoloadException ledgerIsFullToo) {
            workspace.report().fail("", ledgerIsFullToo.problem());
        }
    }

    static void recordRecovery(Workspace workspace, TableId id) {
        if (!workspace.isDryRun()
                && workspace.ledger().pipelines().get(id).state() == Pipeline.State.FAILING
                && isFinished(workspace, id)) {
            workspace.ledger().pipelines().setState(id, Pipeline.State.RUNNING, null);
        }
    }

    private static boolean isFinished(Workspace workspace, TableId id) {
        return workspace.isDryRun() || !workspace.ledger().batches().hasUnfinished(id);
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
        TablePlan planner = new TablePlan(workspace, id);
        List<Admission> plan = List.of();
        int singles = 0;
        for (int done = 0; !queue.isEmpty() && !pace.yields(done) && isFinished(workspace, id); done++) {
            workspace.checkNotStopped();
            Rules rules = Rules.of(table.document(), Instant.now());
            if (plan.isEmpty()) {
                plan = planner.of(queue, rules);
                queue.clear();
                plan.forEach(file -> queue.add(file.file()));
            }
            List<Admission> batch = new Batching(workspace, rules).startOf(plan, singles-- > 0 ? 1 : Integer.MAX_VALUE);
            if (batch.isEmpty()) {
                return;
            }
            // A new table's types come from all the files that wait, also when they take more than one commit.
            if (!table.document().exists() && batch.size() < queue.size()) {
                table.assume(inferred(table.document()));
            }
            LoadBatch.Done settled;
            try {
                settled = commit(table, batch);
            } catch (AutoloadException failure) {
                if (failure.code().owner() != ErrorCode.Owner.DATA) {
                    throw failure;
                }
                // A script or the target refused the rows. Only loading the files one by one tells whose they were.
                if (batch.stream()
                                .filter(Admission::loads)
                                .map(Admission::unit)
                                .distinct()
                                .count()
                        > 1) {
                    singles = batch.size();
                    continue;
                }
                Problem problem = workspace.explain(failure);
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

    private LoadBatch.Done commit(OpenTable table, List<Admission> files) throws IOException {
        LoadBatch.Result result = new LoadBatch(workspace, table, withoutGaps(table, files)).run();
        return result instanceof LoadBatch.Again again ? commit(table, again.files()) : (LoadBatch.Done) result;
    }

    /** Takes out the rows that a forced archive no longer brings, which leaves nothing of it to load. */
    private List<Admission> withoutGaps(OpenTable table, List<Admission> files) throws IOException {
        List<Admission> left = new ArrayList<>();
        for (Admission file : files) {
            boolean withdraws = file.loads() && file.file().isGap();
            if (withdraws) {
                Unload.withdraw(workspace, table, file.replaces());
            }
            left.add(withdraws ? file.skipped(file.notices().get(0)) : file);
        }
        return left;
    }

    /** Empty when the rest must be planned anew: it counted on a file that did not load, or replaces one that has an id only now. */
    private List<Admission> restOf(List<Admission> plan, LoadBatch.Done settled) {
        List<Admission> rest = plan.subList(settled.count(), plan.size());
        boolean isAsPlanned = plan.subList(0, settled.count()).stream()
                        .filter(Admission::loads)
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
