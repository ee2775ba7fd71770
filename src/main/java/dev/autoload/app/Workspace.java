package dev.autoload.app;

import dev.autoload.archive.ArchivedFiles;
import dev.autoload.arrival.FileRouter;
import dev.autoload.arrival.GrownFiles;
import dev.autoload.arrival.UnroutedFiles;
import dev.autoload.directory.DirectoryLock;
import dev.autoload.directory.SpecStore;
import dev.autoload.directory.StatePermissions;
import dev.autoload.directory.Targets;
import dev.autoload.directory.WorkFolder;
import dev.autoload.feed.ArchiveFeeds;
import dev.autoload.feed.FeedConverter;
import dev.autoload.io.Location;
import dev.autoload.io.Scratch;
import dev.autoload.landing.Areas;
import dev.autoload.ledger.Ledger;
import dev.autoload.preview.BatchPreviewer;
import dev.autoload.preview.Forecast;
import dev.autoload.progress.DryRunPipelineLog;
import dev.autoload.progress.LedgerPipelineLog;
import dev.autoload.progress.PipelineLog;
import dev.autoload.progress.RunListener;
import dev.autoload.progress.RunReport;
import dev.autoload.progress.TargetRetries;
import dev.autoload.recover.Recovery;
import dev.autoload.spark.SparkEngine;
import dev.autoload.spec.Application;
import dev.autoload.spec.project.Project;
import dev.autoload.table.TableOpener;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A data directory, open for one command. Opened for writing it holds the lock, and has finished or undone what an
 * earlier run left. Opened for a dry run it changes nothing, and works in a temporary folder.
 */
public final class Workspace implements Closeable {
    private static final String GITIGNORE =
            "# Written by Autoload: data and state do not belong in git.\n*\n!.gitignore\n";

    private final SpecStore specs;
    private final @Nullable DirectoryLock lock;
    private final Ledger ledger;
    private final SparkEngine engine;
    private final Targets sinks;
    private final WorkFolder workFolder;
    private final RunListener observer;
    private final RunReport report = new RunReport();

    private Workspace(Supplier<Project> projects, Project project, @Nullable DirectoryLock lock, RunListener observer)
            throws IOException {
        this.specs = new SpecStore(projects, project);
        this.lock = lock;
        this.observer = observer;
        // A dry run works in a temporary folder, which the executors of a cluster cannot see.
        this.engine = lock == null
                ? SparkEngine.onThisMachine(project.application())
                : new SparkEngine(project.application());
        this.sinks = new Targets(engine);
        this.workFolder = new WorkFolder(
                lock == null
                        ? Scratch.newFolder("dry-run")
                        : project.application().datasets().resolve(".autoload/work"),
                project.application());
        Path state = project.application().localStateDir();
        if (lock != null) {
            StatePermissions.guardLedger(state);
            StatePermissions.guardAreas(project);
        }
        this.ledger = lock == null ? Ledger.openForReading(state) : Ledger.openForWriting(state);
    }

    /** The supplier reads the project from disk each time, and throws when its settings are at fault. */
    public static Workspace open(Supplier<Project> projects, Duration patience, RunListener observer)
            throws IOException {
        Project project = projects.get();
        return open(
                projects,
                project,
                DirectoryLock.acquire(project.application().localStateDir(), patience, observer),
                observer);
    }

    /** Takes the lock over. */
    public static Workspace open(Supplier<Project> projects, Project project, DirectoryLock lock, RunListener observer)
            throws IOException {
        Closeable opened = lock;
        try {
            Workspace workspace = new Workspace(projects, lock.wasAwaited() ? projects.get() : project, lock, observer);
            opened = workspace;
            Location datasets = project.application().datasets();
            Location gitignore = (datasets.localPath().isPresent()
                            ? datasets
                            : project.application().stateDir())
                    .resolve(".gitignore");
            if (!gitignore.exists()) {
                gitignore.replace(Location.Content.of(GITIGNORE));
            }
            new Recovery(workspace).recover(lock.wasAbandoned());
            return workspace;
        } catch (IOException | RuntimeException failure) {
            opened.close();
            throw failure;
        }
    }

    public static Workspace forDryRun(Supplier<Project> projects, RunListener observer) throws IOException {
        return new Workspace(projects, projects.get(), null, observer);
    }

    public RunReport report() {
        return report;
    }

    public boolean isDryRun() {
        return lock == null;
    }

    public Application application() {
        return engine.application();
    }

    public SpecStore specs() {
        return specs;
    }

    public Ledger ledger() {
        return ledger;
    }

    public SparkEngine engine() {
        return engine;
    }

    public Targets targets() {
        return sinks;
    }

    public Areas areas() {
        return new Areas(application());
    }

    public WorkFolder workFolder() {
        return workFolder;
    }

    public RunListener listener() {
        return observer;
    }

    public TargetRetries retries() {
        return new TargetRetries(application(), observer);
    }

    public TableOpener tables() {
        return new TableOpener(specs, ledger, sinks, retries(), log());
    }

    public PipelineLog log() {
        return lock == null ? new DryRunPipelineLog(report) : new LedgerPipelineLog(report, ledger);
    }

    public FileRouter router() {
        return new FileRouter(specs, ledger, workFolder, report);
    }

    public Forecast forecast() {
        return new Forecast(
                router(),
                log(),
                new BatchPreviewer(engine, targets(), ledger, new ArchivedFiles(areas(), ledger, workFolder)));
    }

    public GrownFiles grownFiles() {
        return new GrownFiles(ledger, areas(), report, listener());
    }

    public UnroutedFiles unroutedFiles() {
        return new UnroutedFiles(ledger, areas());
    }

    public FeedConverter converter() {
        return new FeedConverter(engine, listener());
    }

    public ArchiveFeeds.Factory archiveFeeds() {
        return (spec, forced) -> new ArchiveFeeds(ledger, areas(), workFolder, spec, forced);
    }

    @Override
    public void close() throws IOException {
        try (lock;
                ledger;
                sinks) {
            workFolder.delete();
        }
    }
}
