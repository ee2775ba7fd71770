package dev.autoload.watch;

import dev.autoload.app.Services;
import dev.autoload.app.Workspace;
import dev.autoload.arrival.RoundLimits;
import dev.autoload.arrival.Stager;
import dev.autoload.directory.DirectoryLock;
import dev.autoload.io.FileInfo;
import dev.autoload.io.Location;
import dev.autoload.io.Sleep;
import dev.autoload.landing.Landed;
import dev.autoload.ledger.Outcome;
import dev.autoload.load.Loader;
import dev.autoload.progress.Failures;
import dev.autoload.progress.RunListener;
import dev.autoload.progress.RunReport;
import dev.autoload.spark.SqlWarmUp;
import dev.autoload.spec.Application;
import dev.autoload.spec.Environment;
import dev.autoload.spec.Expectation;
import dev.autoload.spec.Scope;
import dev.autoload.spec.TableId;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.project.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/** Loads files as they settle, a round at a time. Between rounds it only lists folders, and holds no lock. */
public final class Watch {
    /** After this long a round starts no second batch for a table, so that a backlog holds up no other table. */
    private static final Duration ROUND = Duration.ofSeconds(1);

    /** The settings are read again after this long, since an edit behind a symbolic link changes no listing. */
    private static final Duration SETTINGS_LIFETIME = Duration.ofMinutes(1);

    private static final Duration STOP_CHECK = Duration.ofMillis(50);
    private static final int REST_PER_LOOK = 10;

    private record FileVersion(String domain, String path, long sizeBytes, Instant modified) {}

    private final Supplier<Project> projects;
    private final Scope scope;
    private final @Nullable Integer parallel;
    private final RunListener listener;
    private final Backoff backoff = new Backoff(InstantSource.system());
    private final ExtractSchedule sources;
    private final RepeatFilter repeats = new RepeatFilter();
    private Project project;
    private Instant projectRead = Instant.now();
    private List<FileInfo> settings = List.of();
    private Instant knock = Instant.EPOCH;
    private boolean isRoundOwed = true;
    private boolean hasWarmedSql;

    /** These are the files and the messages about them that the last round could do nothing about. */
    private Set<Record> stuck = Set.of();

    /** These are the archived files that may yet grow, with their sizes as of the last round. */
    private Map<Location, Long> archived = Map.of();

    /** Throws when the settings are at fault now. A later fault in them is reported and waited out. */
    public Watch(Supplier<Project> projects, Scope scope, @Nullable Integer parallel, RunListener listener) {
        this.projects = projects;
        this.scope = scope;
        this.parallel = parallel;
        this.listener = listener;
        this.sources = new ExtractSchedule(scope, listener);
        this.project = projects.get();
    }

    /** Gives the output each report that has something new to tell, and returns when the listener wants a stop. */
    public void run(Duration interval, IOConsumer<RunReport> output) throws IOException {
        try (sources) {
            watch(interval, output);
        }
    }

    private void watch(Duration interval, IOConsumer<RunReport> output) throws IOException {
        while (!listener.wantsStop()) {
            RunReport ofSources = sources.news();
            if (!ofSources.isEmpty()) {
                output.accept(ofSources);
            }
            Instant start = Instant.now();
            Optional<RunReport> round;
            try {
                round = roundIfDue();
            } catch (IOException | RuntimeException failure) {
                RunReport failed = new RunReport();
                failed.fail("", Failures.explain(failure, project.application()));
                round = Optional.of(failed);
            }
            if (round.isPresent()) {
                backoff.record(round.get(), start);
                RunReport fresh = repeats.newsIn(round.get(), backoff.subjects());
                if (!fresh.isEmpty()) {
                    output.accept(fresh);
                }
            }
            if (round.filter(Watch::settledAny).isEmpty()) {
                // However many files wait, looking at them takes a small share of the time.
                Duration rest = round.isPresent()
                        ? interval
                        : Duration.between(start, Instant.now()).multipliedBy(REST_PER_LOOK);
                rest(Collections.max(List.of(interval, Collections.min(List.of(rest, ROUND)))));
            }
        }
    }

    private void rest(Duration time) throws IOException {
        long end = System.nanoTime() + time.toNanos();
        while (end - System.nanoTime() > 0 && !listener.wantsStop()) {
            Sleep.of(Collections.min(List.of(time, STOP_CHECK)));
        }
    }

    private Optional<RunReport> roundIfDue() throws IOException {
        noticeChanges();
        if (backoff.isDelayed("")) {
            sources.startDue(project);
            return Optional.empty();
        }
        if (backoff.isAnyDue()
                || isRoundOwed
                || Duration.between(projectRead, Instant.now()).abs().compareTo(SETTINGS_LIFETIME) > 0) {
            readProject();
        }
        sources.startDue(project);
        Set<Record> found = look();
        if (!isRoundOwed && !backoff.isAnyDue() && stuck.containsAll(found)) {
            stuck = found;
            return Optional.empty();
        }
        Path stateFolder = project.application().localStateDir();
        readProject();
        Optional<DirectoryLock> lock = DirectoryLock.forWatcher(stateFolder);
        if (lock.isEmpty()) {
            return Optional.empty();
        }
        Round round = new Round(stateFolder);
        RunReport report = load(lock.get(), round);
        isRoundOwed = round.hasYielded;
        stuck = settledAny(report) ? Set.of() : found;
        return Optional.of(report);
    }

    private void readProject() {
        project = projects.get();
        projectRead = Instant.now();
        if (!hasWarmedSql
                && project.domains().stream()
                        .flatMap(domain -> domain.tables().stream())
                        .anyMatch(this::willNeedSql)) {
            hasWarmedSql = true;
            SqlWarmUp.start(project.application());
        }
    }

    private boolean willNeedSql(TableSpec table) {
        return scope.has(table.id())
                && (table.needsSql() || table.expectations().stream().anyMatch(Expectation::isSql));
    }

    /** An edit or a command may have mended what failed, so everything is tried again at once. */
    private void noticeChanges() throws IOException {
        List<FileInfo> settingsNow = new ArrayList<>();
        Application application = project.application();
        for (Location folder : new LinkedHashSet<>(
                List.of(application.metadata(), application.root().resolve("metadata")))) {
            folder.walk().stream().filter(file -> !file.name().startsWith(".")).forEach(settingsNow::add);
        }
        application.root().resolve(Environment.FILE).stat().ifPresent(settingsNow::add);
        if (!settingsNow.equals(settings)) {
            sources.wakeFailing();
        }
        Instant knockNow = DirectoryLock.lastKnock(project.application().localStateDir());
        if (!settingsNow.equals(settings) || !knockNow.equals(knock)) {
            settings = settingsNow;
            knock = knockNow;
            isRoundOwed = true;
            backoff.wakeAll();
        }
    }

    private Set<Record> look() throws IOException {
        RunReport remarks = new RunReport();
        Set<Record> found = new HashSet<>();
        for (Landed file : new Stager(project, remarks, scope, RoundLimits.TO_THE_END).due()) {
            FileInfo info = file.info();
            found.add(new FileVersion(file.domain(), file.path(), info.sizeBytes(), info.modified()));
        }
        for (Map.Entry<Location, Long> loaded : archived.entrySet()) {
            Optional<FileInfo> now = loaded.getKey().stat();
            now.filter(file -> file.sizeBytes() > loaded.getValue()).ifPresent(found::add);
        }
        found.addAll(remarks.notices());
        found.addAll(remarks.failures());
        return found;
    }

    private RunReport load(DirectoryLock lock, RoundLimits limits) throws IOException {
        try (Workspace workspace = Workspace.open(projects, project, lock, listener)) {
            try {
                Services services = workspace.services();
                services.loader(new Loader.Options(scope, parallel, limits)).stageAndLoad();
                archived = services.grownFiles().watched(scope);
            } catch (IOException | RuntimeException failure) {
                workspace.report().fail("", Failures.explain(failure, workspace.application()));
            }
            return workspace.report();
        }
    }

    private static boolean settledAny(RunReport report) {
        return report.files().stream().anyMatch(file -> file.outcome() != Outcome.PENDING);
    }

    private final class Round implements RoundLimits {
        private final Path stateFolder;
        private final long start = System.nanoTime();
        private volatile boolean hasYielded;

        Round(Path stateFolder) {
            this.stateFolder = stateFolder;
        }

        @Override
        public boolean waitsForFiles() {
            return false;
        }

        @Override
        public boolean skips(TableId table) {
            return backoff.isDelayed(table.toString());
        }

        @Override
        public boolean yields(int batchesDone) {
            boolean yields = DirectoryLock.isWanted(stateFolder)
                    || (batchesDone > 0 && System.nanoTime() - start > ROUND.toNanos());
            if (yields) {
                hasYielded = true;
            }
            return yields;
        }
    }
}
