package dev.autoload.watch;

import dev.autoload.extract.ExtractRun;
import dev.autoload.progress.Failures;
import dev.autoload.progress.RunListener;
import dev.autoload.progress.RunReport;
import dev.autoload.source.ExtractLog;
import dev.autoload.source.Extraction;
import dev.autoload.source.Shipment;
import dev.autoload.source.SourceFolder;
import dev.autoload.spec.Scope;
import dev.autoload.spec.project.Project;
import dev.autoload.spec.source.SourceKeys;
import dev.autoload.spec.source.SourceSpec;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Runs a watcher's sources at their intervals, each on a thread of its own. They only land; the watcher's rounds load. */
final class ExtractSchedule implements AutoCloseable {
    private final Scope scope;
    private final RunListener listener;
    private final Map<String, SourceTimer> timers = new TreeMap<>();
    private final Map<String, FutureTask<RunReport>> running = new HashMap<>();
    private volatile boolean isClosed;

    ExtractSchedule(Scope scope, RunListener outside) {
        this.scope = scope;
        this.listener = new RunListener() {
            @Override
            public void shipping(Shipment.Step step) {
                outside.shipping(step);
            }

            @Override
            public boolean wantsStop() {
                return isClosed || outside.wantsStop();
            }
        };
    }

    void startDue(Project project) throws IOException {
        for (SourceSpec source : project.sources()) {
            Optional<Duration> interval = source.settings().find(SourceKeys.INTERVAL);
            if ((interval.isPresent() || source.problem().isPresent())
                    && scope.hasDomain(source.domain())
                    && scope.tables().isEmpty()) {
                SourceTimer timer = timerOf(project, source);
                if (!running.containsKey(source.name())
                        && timer.isDue(interval.orElse(SourceTimer.LONGEST_RETRY), Instant.now())) {
                    timer.started(Instant.now());
                    FutureTask<RunReport> task = new FutureTask<>(() -> extract(project, source));
                    running.put(source.name(), task);
                    new Thread(task, "extract-" + source.name()).start();
                }
            }
        }
    }

    /** Takes the last start from the source's log, so that restarting the watcher does not make it extract sooner. */
    private SourceTimer timerOf(Project project, SourceSpec source) throws IOException {
        SourceTimer timer = timers.get(source.name());
        if (timer == null) {
            timer = new SourceTimer(source.name());
            timers.put(source.name(), timer);
            ExtractLog log = ExtractLog.read(SourceFolder.of(project.application(), source.name()));
            if (log.started() != null
                    && log.failures().isEmpty()
                    && source.problem().isEmpty()) {
                timer.started(log.started());
            }
        }
        return timer;
    }

    private RunReport extract(Project project, SourceSpec source) {
        try {
            return new ExtractRun(project, source, listener)
                    .extract(Extraction.Request.ALL, Duration.ZERO)
                    .messages();
        } catch (IOException | RuntimeException failure) {
            RunReport report = new RunReport();
            report.fail(source.name(), Failures.explain(failure, project.application()));
            return report;
        }
    }

    /** Returns the messages of the extracts that have ended, without those that the source's extract before them had. */
    RunReport news() {
        RunReport news = new RunReport();
        timers.forEach((source, timer) -> {
            FutureTask<RunReport> task = running.get(source);
            if (task != null && task.isDone()) {
                timer.ended(outcomeOf(task), Instant.now(), news);
                running.remove(source);
            }
        });
        return news;
    }

    private static RunReport outcomeOf(FutureTask<RunReport> task) {
        try {
            return task.get();
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            return new RunReport();
        } catch (ExecutionException fatal) {
            throw (Error) Objects.requireNonNull(fatal.getCause());
        }
    }

    /** Makes the failing sources due at once, since an edit may have mended them. */
    void wakeFailing() {
        timers.values().forEach(SourceTimer::wakeIfFailing);
    }

    /** Stops the extracts that are running, and waits for them. */
    @Override
    public void close() {
        isClosed = true;
        running.values().forEach(ExtractSchedule::outcomeOf);
    }
}
