package dev.autoload.load;

import dev.autoload.app.Workspace;
import dev.autoload.archive.FileArchiver;
import dev.autoload.arrival.Arrival;
import dev.autoload.arrival.ChangeQueue;
import dev.autoload.arrival.FileRouter;
import dev.autoload.arrival.GrownFiles;
import dev.autoload.arrival.RoundLimits;
import dev.autoload.arrival.Stager;
import dev.autoload.arrival.UnroutedFile;
import dev.autoload.arrival.WaitingFile;
import dev.autoload.audit.AuditWriter;
import dev.autoload.change.memory.ChangeMemory;
import dev.autoload.landing.Landed;
import dev.autoload.ledger.Outcome;
import dev.autoload.ledger.Pipeline;
import dev.autoload.ledger.RowCounts;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.progress.Failures;
import dev.autoload.progress.RunReport;
import dev.autoload.spark.SparkRunner;
import dev.autoload.spec.ApplicationKeys;
import dev.autoload.spec.ChangeKeys;
import dev.autoload.spec.Domain;
import dev.autoload.spec.Finding;
import dev.autoload.spec.Scope;
import dev.autoload.spec.TableId;
import dev.autoload.spec.project.TableDocument;
import dev.autoload.target.delta.Rehearsal;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** The main job: stages what has landed, and loads each table's files. What happened is in the workspace's report. */
public final class Loader {
    /** Unless the user asks for more: each table that loads holds buffers of its own. */
    private static final int MOST_TABLES_AT_ONCE = 4;

    private final Workspace workspace;
    private final Scope scope;
    private final int parallel;
    private final RoundLimits pace;
    private final ChangeQueue changeQueue;
    private final Set<TableId> visited = ConcurrentHashMap.newKeySet();
    private final Set<TableId> held = ConcurrentHashMap.newKeySet();

    /** With {@code parallel} null, the project's setting says how many tables load at once. */
    public Loader(Workspace workspace, Scope scope, @Nullable Integer parallel) {
        this(workspace, scope, parallel, RoundLimits.TO_THE_END);
    }

    public Loader(Workspace workspace, Scope scope, @Nullable Integer parallel, RoundLimits pace) {
        this.pace = pace;
        this.workspace = workspace;
        this.scope = scope;
        this.changeQueue = new ChangeQueue(workspace, scope);
        this.parallel = parallel != null
                ? parallel
                : workspace
                        .application()
                        .settings()
                        .find(ApplicationKeys.PARALLEL)
                        .orElse(Math.min(Runtime.getRuntime().availableProcessors(), MOST_TABLES_AT_ONCE));
    }

    public void stageAndLoad() throws IOException {
        Stager stager = stager();
        List<Landed> ready = stager.ready();
        restageGrown(!ready.isEmpty());
        if (workspace.isDryRun()) {
            List<Landed> all = new ArrayList<>(stager.staged());
            all.addAll(ready);
            load(all, FileRouter.NewTables.INFER);
        } else {
            if (stager.anyBlocked(ready)) {
                load(stager.staged(), FileRouter.NewTables.INFER);
                workspace.specs().reload();
            }
            stager.stage(ready, workspace.listener());
            load(stager.staged(), FileRouter.NewTables.INFER);
        }
        changeQueue.report();
        checkIdleTables();
    }

    /** The report lists the staged files as pending. */
    public void stage() throws IOException {
        restageGrown(true);
        Stager stager = stager();
        List<Landed> ready = stager.withSpecs(stager.ready());
        for (Landed file : workspace.isDryRun() ? ready : stager.stage(ready, workspace.listener())) {
            TableId table = stager.tableOf(file).orElseGet(() -> new TableId(file.domain(), ""));
            workspace
                    .report()
                    .add(new RunReport.FileLine(table, file.path(), Outcome.PENDING, null, RowCounts.NONE, null));
        }
    }

    public void loadStaged() throws IOException {
        restageGrown(true);
        load(stager().staged(), FileRouter.NewTables.REFUSE);
        changeQueue.report();
        checkIdleTables();
    }

    private void restageGrown(boolean hasWork) {
        GrownFiles grown = workspace.grownFiles();
        if (workspace.isDryRun()) {
            grown.announce(grown.findRecent(scope, hasWork));
        } else {
            grown.restage(grown.findRecent(scope, hasWork));
        }
    }

    private Stager stager() {
        return new Stager(workspace.specs().project(), workspace.report(), scope, pace);
    }

    private void load(List<Landed> files, FileRouter.NewTables newTables) throws IOException {
        load(files, newTables, false);
    }

    /** For files that are back in stage. {@code forced} lifts their limits. */
    public void retry(List<Landed> files, boolean forced) throws IOException {
        load(files, FileRouter.NewTables.INFER, forced);
        changeQueue.report();
    }

    private void load(List<Landed> files, FileRouter.NewTables newTables, boolean forced) throws IOException {
        if (files.isEmpty()) {
            return;
        }
        SparkRunner.warmUp(workspace.engine());
        long largest =
                files.stream().mapToLong(file -> file.info().sizeBytes()).max().orElse(0);
        try (Rehearsal unused = Rehearsal.before(workspace.isDryRun() ? 0 : largest)) {
            FileRouter.Sorted sorted = workspace.router().sort(files, changeQueue, newTables, forced);
            prepareNumbers(workspace);
            for (UnroutedFile refusal : sorted.unrouted()) {
                try {
                    if (!workspace.isDryRun()) {
                        workspace.unroutedFiles().settle(refusal);
                    }
                    refusal.reportTo(workspace.report(), problem -> FileArchiver.withAdvice(workspace, problem));
                } catch (IOException failure) {
                    workspace.report().fail(refusal.file().label(), Failures.explain(failure, workspace.application()));
                }
            }
            for (Arrival finished : workspace.isDryRun() ? List.<Arrival>of() : sorted.finished()) {
                finished.register(workspace);
                finished.claim(workspace);
            }
            loadTables(sorted.queues());
        } finally {
            FileArchiver.settle(workspace);
        }
    }

    /** Comes before a command's first batch. An audit target that is down says so when its rows are due. */
    public static void prepareNumbers(Workspace workspace) {
        try {
            if (!workspace.isDryRun()) {
                new AuditWriter(workspace).skipPastAuditedNumbers();
            }
        } catch (IOException | AutoloadException reportedByTheFlush) {
            // Each table's own marker still guards its rows.
        }
    }

    private void loadTables(Map<TableId, List<WaitingFile>> queues) throws IOException {
        List<Callable<Boolean>> loads = new ArrayList<>();
        queues.forEach((table, files) -> {
            if (scope.has(table) && !held.contains(table) && !pace.skips(table)) {
                visited.add(table);
                loads.add(() -> new PipelineLoad(workspace, table, files, pace).run() || held.add(table));
            }
        });
        ExecutorService threads = Executors.newFixedThreadPool(Math.max(1, Math.min(parallel, loads.size())));
        try {
            for (Future<Boolean> load : threads.invokeAll(loads)) {
                load.get();
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while tables were loading");
        } catch (ExecutionException failure) {
            if (failure.getCause() instanceof Error error) {
                throw error;
            }
            throw new IllegalStateException(failure.getCause());
        } finally {
            threads.shutdown();
        }
    }

    /** A broken spec, an edit that needs a rebuild and a deleted table are told at once, not when a file next comes. */
    private void checkIdleTables() {
        for (Finding finding : workspace.specs().project().findings()) {
            boolean inScope = finding.domain() == null
                    || (finding.table() == null
                            ? scope.hasDomain(finding.domain())
                            : scope.has(new TableId(finding.domain(), finding.table())));
            if (inScope && !finding.isError() && !visited.isEmpty()) {
                workspace.report().tell("", Notice.warning(finding.toString()));
            }
        }
        for (Domain domain : workspace.specs().project().domains()) {
            domain.brokenTables().stream()
                    .filter(broken -> scope.has(broken.id()) && visited.add(broken.id()))
                    .forEach(broken -> workspace.log().hold(broken.id(), broken.problem()));
        }
        for (Pipeline pipeline : workspace.ledger().pipelines().all()) {
            if (scope.has(pipeline.id()) && !pace.skips(pipeline.id()) && visited.add(pipeline.id())) {
                try {
                    checkIdle(pipeline);
                } catch (IOException | RuntimeException failure) {
                    workspace.log().hold(pipeline.id(), Failures.explain(failure, workspace.application()));
                }
            }
        }
    }

    private void checkIdle(Pipeline pipeline) throws IOException {
        TableDocument document = workspace.specs().project().table(pipeline.id());
        if (pipeline.target() != null
                && workspace.tables().checkExists(pipeline.id(), pipeline.target())
                && document.exists()) {
            boolean isAsCommitted = workspace.tables().isAsCommitted(pipeline, document.spec());
            boolean wasFailing =
                    pipeline.error() != null && pipeline.error().code().owner() == ErrorCode.Owner.ENVIRONMENT;
            if (ChangeKeys.areIn(document.spec().metadata())) {
                ChangeMemory.of(workspace.application(), pipeline.id())
                        .checkFollows(document.spec(), pipeline.lastBatch());
            }
            if (!isAsCommitted || wasFailing) {
                workspace.tables().openToWrite(pipeline.id());
            }
        }
        if (workspace.report().failures().stream()
                .noneMatch(failure -> failure.subject().equals(pipeline.id().toString()))) {
            workspace.log().recovered(pipeline.id());
        }
    }
}
