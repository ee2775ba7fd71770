package dev.autoload.run;

import dev.autoload.engine.Engine;
import dev.autoload.io.Location;
import dev.autoload.io.Scratch;
import dev.autoload.landing.Areas;
import dev.autoload.ledger.Events;
import dev.autoload.ledger.Ledger;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.problem.Words;
import dev.autoload.spec.Application;
import dev.autoload.spec.Project;
import dev.autoload.spec.TableDocument;
import dev.autoload.spec.TableId;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A data directory, open for one command. Opened for writing it holds the lock, and has finished or undone what an
 * earlier run left. Opened for a dry run it changes nothing, and works in a temporary folder.
 */
public final class Workspace implements Closeable {
    private static final String GITIGNORE =
            "# Written by Autoload: data and state do not belong in git.\n*\n!.gitignore\n";

    private final Supplier<Project> projects;
    private final @Nullable DirectoryLock lock;
    private final Ledger ledger;
    private final Engine engine;
    private final Sinks sinks;
    private final Location workFolder;
    private final Observer observer;
    private final RunReport report = new RunReport();
    private volatile Project project;

    private Workspace(Supplier<Project> projects, Project project, @Nullable DirectoryLock lock, Observer observer)
            throws IOException {
        this.projects = projects;
        this.project = project;
        this.lock = lock;
        this.observer = observer;
        // A dry run works in a temporary folder, which the executors of a cluster cannot see.
        this.engine = lock == null ? Engine.onThisMachine(project.application()) : new Engine(project.application());
        this.sinks = new Sinks(engine);
        this.workFolder = lock == null
                ? Scratch.newFolder("dry-run")
                : project.application().datasets().resolve(".autoload/work");
        Path state = stateFolder(project);
        if (lock != null) {
            StateFiles.guardLedger(state);
            StateFiles.guardAreas(project);
        }
        this.ledger = lock == null ? Ledger.openForReading(state) : Ledger.openForWriting(state);
    }

    /** The supplier reads the project from disk each time, and throws when its settings are at fault. */
    public static Workspace open(Supplier<Project> projects, Duration patience, Observer observer) throws IOException {
        Project project = projects.get();
        return open(projects, project, DirectoryLock.acquire(stateFolder(project), patience, observer), observer);
    }

    /** Takes the lock over. */
    static Workspace open(Supplier<Project> projects, Project project, DirectoryLock lock, Observer observer)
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

    public static Workspace forDryRun(Supplier<Project> projects, Observer observer) throws IOException {
        return new Workspace(projects, projects.get(), null, observer);
    }

    static Path stateFolder(Project project) {
        return project.application()
                .stateDir()
                .localPath()
                .orElseThrow(() -> new AutoloadException(
                        ErrorCode.SPEC_INVALID,
                        "The ledger needs a local disk. Set stateDir in metadata/application.sl.yml."));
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

    Project project() {
        return project;
    }

    void reloadProject() {
        project = projects.get();
    }

    /** The table's spec as it is on disk now, which a person or this run may have changed since the start. */
    synchronized TableDocument document(TableId table) throws IOException {
        TableDocument document = project.table(table);
        if (!document.text().equals(textOf(document.location()))) {
            reloadProject();
        }
        return project.table(table);
    }

    static String textOf(Location file) throws IOException {
        return file.exists() ? file.readText() : "";
    }

    Ledger ledger() {
        return ledger;
    }

    Engine engine() {
        return engine;
    }

    Sinks sinks() {
        return sinks;
    }

    Areas areas() {
        return new Areas(application());
    }

    /** Created here, and not with its first file, so that it never lies open. */
    Location workFolder() {
        try {
            StateFiles.createWorkFolder(workFolder, application());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return workFolder;
    }

    Observer observer() {
        return observer;
    }

    /** The name under which a table's sink remembers the batches of this ledger. */
    String writerOf(TableId pipeline) {
        return "autoload:" + ledger.id() + ":" + pipeline;
    }

    /** As a person at the root would type it. */
    String shown(Location location) {
        return location.relativeTo(application().root()).orElse(location.toString());
    }

    void checkNotStopped() {
        if (observer.wantsStop()) {
            throw new AutoloadException(ErrorCode.INTERRUPTED, "The run was stopped.");
        }
    }

    /** Shows a warning about a table, and keeps it for {@code errors}. */
    void warn(TableId table, String message) {
        report.tell(table, Notice.warning(message));
        if (!isDryRun()) {
            ledger.events().add(Events.Kind.WARNING, table, null, null, null, message);
        }
    }

    /** Adds a failure that ended the command to its report. */
    public void fail(Exception failure) {
        report.fail("", explain(failure));
    }

    /** What to tell the user of a failure, with no secret in it. */
    Problem explain(Exception failure) {
        return explain(failure, application());
    }

    static Problem explain(Exception failure, Application application) {
        Throwable cause = failure instanceof UncheckedIOException unchecked ? unchecked.getCause() : failure;
        Problem problem;
        if (cause instanceof AutoloadException known) {
            problem = known.problem();
        } else if (cause instanceof IOException io) {
            problem = new Problem(ErrorCode.IO_FAILED, Words.reason(io).replaceFirst("\\.?$", "."));
        } else {
            LoggerFactory.getLogger(Workspace.class).error("unexpected failure", failure);
            problem = new Problem(
                    ErrorCode.INTERNAL,
                    "A fault in Autoload: " + failure + ". The log in the state folder says where.");
        }
        return new Problem(problem.code(), application.redact(problem.message()));
    }

    @Override
    public void close() throws IOException {
        try (lock;
                ledger;
                sinks) {
            deleteWork(workFolder);
        }
    }

    static void deleteWork(Location folder) {
        try {
            folder.deleteTree();
        } catch (IOException leftForTheNextRun) {
            // Each run starts by clearing the work folder, and says so if it cannot.
        }
    }
}
