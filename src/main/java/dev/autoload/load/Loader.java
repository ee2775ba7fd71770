package dev.autoload.load;

import dev.autoload.arrival.ChangeQueue;
import dev.autoload.arrival.FileRouter;
import dev.autoload.arrival.RoundLimits;
import dev.autoload.arrival.Stager;
import dev.autoload.arrival.WaitingFile;
import dev.autoload.batch.BatchExecutor;
import dev.autoload.directory.SpecStore;
import dev.autoload.io.Requests;
import dev.autoload.landing.Landed;
import dev.autoload.ledger.Outcome;
import dev.autoload.progress.RunReport;
import dev.autoload.spec.ApplicationKeys;
import dev.autoload.spec.Scope;
import dev.autoload.spec.TableId;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Does the main job for one command: it stages what has landed, and loads each table's files. The report tells the result. */
public final class Loader {
    /** Applies unless the user asks for more, since each table that loads holds buffers of its own. */
    private static final int MOST_TABLES_AT_ONCE = 4;

    /**
     * What a command asks of its loader.
     *
     * @param parallel how many tables load at once; null to leave that to the project's setting
     */
    public record Options(Scope scope, @Nullable Integer parallel, RoundLimits limits) {
        public static Options of(Scope scope) {
            return new Options(scope, null, RoundLimits.TO_THE_END);
        }
    }

    private final SpecStore specs;
    private final RunReport report;
    private final FileRouter router;
    private final FileMover mover;
    private final RelatedTables related;
    private final TableLoader tables;
    private final IdleTables idleTables;
    private final BatchExecutor executor;
    private final Options options;
    private final ChangeQueue changeQueue;
    private final Set<TableId> visited = new HashSet<>();
    private final Set<TableId> held = ConcurrentHashMap.newKeySet();

    public Loader(
            SpecStore specs,
            RunReport report,
            FileRouter router,
            FileMover mover,
            RelatedTables related,
            TableLoader tables,
            IdleTables idleTables,
            BatchExecutor executor,
            Options options) {
        this.specs = specs;
        this.report = report;
        this.router = router;
        this.mover = mover;
        this.related = related;
        this.tables = tables;
        this.idleTables = idleTables;
        this.executor = executor;
        this.options = options;
        this.changeQueue = router.newChangeQueue(options.scope());
    }

    public void stageAndLoad() throws IOException {
        Stager stager = stager();
        List<Landed> ready = stager.ready();
        mover.restageGrown(options.scope(), !ready.isEmpty());
        List<Landed> staged = mover.stageWithEarlier(stager, ready, () -> {
            load(stager.staged(), FileRouter.NewTables.INFER, false);
            specs.reload();
        });
        load(staged, FileRouter.NewTables.INFER, false);
        finish();
    }

    /** Only stages, and reports the staged files as pending. */
    public void stage() throws IOException {
        mover.restageGrown(options.scope(), true);
        Stager stager = stager();
        for (Landed file : mover.stage(stager, stager.withSpecs(stager.ready()))) {
            TableId table = stager.tableOf(file).orElseGet(() -> new TableId(file.domain(), ""));
            report.add(new RunReport.FileLine(table, file.path(), Outcome.PENDING));
        }
    }

    public void loadStaged() throws IOException {
        mover.restageGrown(options.scope(), true);
        load(stager().staged(), FileRouter.NewTables.REFUSE, false);
        finish();
    }

    /** Loads files that are back in stage. Forcing lifts their limits. */
    public void retry(List<Landed> files, boolean forced) throws IOException {
        load(files, FileRouter.NewTables.INFER, forced);
        changeQueue.report();
    }

    private Stager stager() {
        return new Stager(specs.project(), report, options.scope(), options.limits());
    }

    private void finish() {
        changeQueue.report();
        idleTables.check(options.scope(), options.limits(), visited);
    }

    private void load(List<Landed> files, FileRouter.NewTables newTables, boolean forced) throws IOException {
        if (files.isEmpty()) {
            return;
        }
        try {
            executor.warmUp();
            FileRouter.Sorted sorted = router.sort(files, changeQueue, newTables, forced);
            mover.settleWithoutBatch(sorted);
            loadTables(sorted.queues());
        } finally {
            executor.auditAndArchive();
        }
    }

    private void loadTables(Map<TableId, List<WaitingFile>> queues) throws IOException {
        List<TableId> due = queues.keySet().stream()
                .filter(table -> options.scope().has(table)
                        && !held.contains(table)
                        && !options.limits().skips(table))
                .toList();
        visited.addAll(due);
        List<TableGroup> groups = related.groupsOf(queues);
        Requests.atOnce(
                groups, tablesAtOnce(), group -> held.addAll(tables.load(group, due::contains, options.limits())));
    }

    private int tablesAtOnce() {
        return Optional.ofNullable(options.parallel())
                .or(() -> specs.application().settings().find(ApplicationKeys.PARALLEL))
                .orElse(Math.min(Runtime.getRuntime().availableProcessors(), MOST_TABLES_AT_ONCE));
    }
}
