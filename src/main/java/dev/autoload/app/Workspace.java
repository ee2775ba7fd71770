package dev.autoload.app;

import dev.autoload.directory.DirectoryLock;
import dev.autoload.directory.SpecStore;
import dev.autoload.directory.StatePermissions;
import dev.autoload.io.Location;
import dev.autoload.problem.Problem;
import dev.autoload.progress.RunListener;
import dev.autoload.progress.RunReport;
import dev.autoload.spec.Application;
import dev.autoload.spec.TableId;
import dev.autoload.spec.project.Project;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A data directory, open for one command. Opened for a run it holds the lock, and has finished or undone what an
 * earlier run left. Opened for a dry run it changes nothing, and works in a temporary folder.
 */
public final class Workspace implements Closeable {
    private static final String GITIGNORE =
            "# Written by Autoload: data and state do not belong in git.\n*\n!.gitignore\n";

    /** Always asks to stop, so that a target that cannot be reached is not tried again. */
    private static final RunListener IMPATIENT = new RunListener() {
        @Override
        public boolean wantsStop() {
            return true;
        }
    };

    private final Services services;
    private final @Nullable DirectoryLock lock;

    private Workspace(Services services, @Nullable DirectoryLock lock) {
        this.services = services;
        this.lock = lock;
    }

    /** The supplier reads the project from disk each time, and throws when its settings are at fault. */
    public static Workspace open(Supplier<Project> projects, Duration patience, RunListener listener)
            throws IOException {
        Project project = projects.get();
        return open(
                projects,
                project,
                DirectoryLock.acquire(project.application().localStateDir(), patience, listener),
                listener);
    }

    /** Takes the lock over. The project is read again if the lock had to be waited for. */
    public static Workspace open(Supplier<Project> projects, Project project, DirectoryLock lock, RunListener listener)
            throws IOException {
        Closeable opened = lock;
        try {
            SpecStore specs = new SpecStore(projects, lock.wasAwaited() ? projects.get() : project);
            StatePermissions.guardLedger(specs.application().localStateDir());
            StatePermissions.guardAreas(specs.project());
            Workspace workspace = new Workspace(new RunServices(specs, listener), lock);
            opened = workspace;
            keepOutOfGit(project.application());
            workspace.services.recovery().recover(lock.wasAbandoned());
            return workspace;
        } catch (IOException | RuntimeException failure) {
            opened.close();
            throw failure;
        }
    }

    public static Workspace forDryRun(Supplier<Project> projects, RunListener listener) throws IOException {
        return new Workspace(new DryRunServices(new SpecStore(projects, projects.get()), listener), null);
    }

    /** Returns the tables that the next run would hold until a rebuild, by that run's own checks. It changes nothing. */
    public static Map<TableId, Problem> tablesNeedingRebuild(Project project) throws IOException {
        try (Workspace workspace = forDryRun(() -> project, IMPATIENT)) {
            return workspace.services.idleTables().needingRebuild();
        }
    }

    private static void keepOutOfGit(Application application) throws IOException {
        Location folder =
                application.datasets().localPath().isPresent() ? application.datasets() : application.stateDir();
        Location gitignore = folder.resolve(".gitignore");
        if (!gitignore.exists()) {
            gitignore.replace(Location.Content.of(GITIGNORE));
        }
    }

    public Services services() {
        return services;
    }

    public RunReport report() {
        return services.report;
    }

    public SpecStore specs() {
        return services.specs;
    }

    public Application application() {
        return services.application;
    }

    @Override
    public void close() throws IOException {
        try (lock;
                services.ledger;
                services.targets) {
            services.workFolder.delete();
        }
    }
}
