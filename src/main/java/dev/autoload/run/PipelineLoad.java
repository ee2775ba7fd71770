package dev.autoload.run;

import dev.autoload.landing.FileName;
import dev.autoload.ledger.Events;
import dev.autoload.ledger.FileIdentity;
import dev.autoload.ledger.Outcome;
import dev.autoload.ledger.Pipeline;
import dev.autoload.ledger.RowCounts;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.problem.Words;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.TableDocument;
import dev.autoload.spec.TableId;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.WriteStrategy.Type;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Loads the files that wait for one table, in order, a batch at a time. Whatever fails holds back no other table. */
final class PipelineLoad {
    private final Workspace workspace;
    private final TableId id;
    private final Pace pace;
    private final List<Candidate> queue;
    private final Identities identities = new Identities();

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
        return namesTarget && !document.exists()
                ? Inference.of(workspace, document, queue).document()
                : document;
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
        queue.sort(orderOf(table.spec(), queue));
        int singles = 0;
        for (int done = 0; !queue.isEmpty() && !pace.yields(done) && isFinished(workspace, id); done++) {
            workspace.checkNotStopped();
            List<Admission> batch = nextBatch(table.spec(), singles-- > 0 ? 1 : Integer.MAX_VALUE);
            // A new table's types come from all the files that wait, also when they take more than one commit.
            if (!table.document().exists() && batch.size() < queue.size()) {
                table.assume(Inference.of(workspace, table.document(), queue).document());
            }
            try {
                if (!batch.isEmpty() && !commit(table, batch) && !queue.isEmpty() && !isRunning()) {
                    return;
                }
            } catch (AutoloadException failure) {
                if (failure.code().owner() != ErrorCode.Owner.DATA) {
                    throw failure;
                }
                // A script or the target refused the rows. Only loading the files one by one tells whose they were.
                singles = batch.size() > 1 ? batch.size() : 0;
                Admission only = batch.get(0);
                if (batch.size() == 1
                        && !commit(
                                table,
                                List.of(Admission.refused(only.file(), only.identity(), workspace.explain(failure))))
                        && !queue.isEmpty()
                        && !isRunning()) {
                    return;
                }
            }
        }
    }

    /** Returns whether every file went well. */
    private boolean commit(OpenTable table, List<Admission> files) throws IOException {
        LoadBatch batch = new LoadBatch(workspace, table, files);
        int firstFailed = batch.run();
        if (batch.stopsOnError() && firstFailed >= 0 && firstFailed < files.size() - 1) {
            return commit(table, files.subList(0, firstFailed + 1));
        }
        queue.subList(0, files.size()).clear();
        return firstFailed < 0;
    }

    /** Deliveries are named in their order. */
    static Comparator<Candidate> orderOf(TableSpec spec, List<Candidate> files) {
        Comparator<Candidate> byName = Comparator.comparing(Candidate::name, FileName.ORDER);
        return spec.get(MetadataKeys.FILE_ORDER) == MetadataKeys.FileOrder.NAME
                        || files.stream().anyMatch(file -> file.described() instanceof Delivered)
                ? byName.thenComparing(Candidate::modified)
                : Comparator.comparing(Candidate::modified).thenComparing(byName);
    }

    /** The longest start of the queue for which one commit gives what a commit for each file would. */
    private List<Admission> nextBatch(TableSpec spec, int atMost) throws IOException {
        boolean eachAlone = !spec.expectations().isEmpty()
                || !spec.presql().isEmpty()
                || !spec.postsql().isEmpty();
        int limit = eachAlone ? 1 : Math.min(atMost, spec.get(MetadataKeys.MAX_FILES_PER_BATCH));
        List<Admission> batch = new ArrayList<>();
        Set<String> names = new HashSet<>();
        Map<String, String> namesByHash = new HashMap<>();
        Admission lastLoading = null;
        while (batch.size() < Math.min(limit, queue.size())) {
            for (Admission next : admit(queue.subList(batch.size(), Math.min(limit, queue.size())), spec)) {
                boolean needsOwnCommit = next.isSnapshot()
                        || next.isLogSnapshot()
                        || (BatchBuilder.isMerge(next.strategy())
                                && !next.replaces().isEmpty());
                boolean differs = next.loads() && lastLoading != null && !lastLoading.goesWith(next);
                if (!batch.isEmpty()
                        && (needsOwnCommit
                                || differs
                                || names.contains(next.identity().resendKey()))) {
                    return batch;
                }
                names.add(next.identity().resendKey());
                String twin = next.loads() && next.canBeTwin()
                        ? namesByHash.putIfAbsent(
                                next.identity().hash(), next.identity().name())
                        : null;
                batch.add(twin == null ? next : next.twinOf(twin));
                lastLoading = next.loads() ? next : lastLoading;
                boolean mayStartOver =
                        next.isLogSnapshot() && !spec.attributes().isEmpty();
                if (next.loads() && (next.strategy() == Type.OVERWRITE || mayStartOver)) {
                    return batch;
                }
            }
        }
        return batch;
    }

    /** Of the first of these files. None when it has vanished, and then it also leaves the queue. */
    private List<Admission> admit(List<Candidate> files, TableSpec spec) throws IOException {
        Candidate file = files.get(0);
        try {
            FileIdentity identity = identities.ofFirst(files);
            Admission admission = new MendedParts(workspace.ledger(), id)
                    .checked(Admission.decide(
                            file, identity, spec, workspace.ledger().files()));
            return List.of(admission.loads() ? DeliveryOrder.checked(workspace, id, admission) : admission);
        } catch (AccessDeniedException denied) {
            return List.of(Admission.refused(file, file.identity("", file.sizeBytes()), Intake.unreadable(denied)));
        } catch (NoSuchFileException gone) {
            workspace.warn(id, file.label() + " vanished from stage before it was loaded.");
            queue.remove(file);
            return List.of();
        }
    }
}
