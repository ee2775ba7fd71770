package dev.autoload.watch;

import dev.autoload.extract.ExtractRun;
import dev.autoload.problem.ErrorCode;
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
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a watcher's sources at their intervals, each on a thread of its own. They only land; the watcher's rounds load. */
final class ExtractSchedule implements AutoCloseable {
    private static final Duration FIRST_RETRY = Duration.ofSeconds(10);
    private static final Duration LONGEST_RETRY = Duration.ofMinutes(5);

    private static final class ScheduledSource {
        final String source;
        Instant started = Instant.EPOCH;
        Instant ended = Instant.EPOCH;
        int failuresInRow;

        @Nullable
        FutureTask<RunReport> running;

        Set<Record> told = Set.of();

        ScheduledSource(String source) {
            this.source = source;
        }
    }

    private final Scope scope;
    private final RunListener listener;
    private final Map<String, ScheduledSource> sources = new TreeMap<>();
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

    /** Returns the pause after a failure. It starts shorter than a long interval, and grows longer than a short one. */
    static Duration retryAfter(Duration interval, int failuresInRow) {
        Duration first =
                Collections.max(List.of(Duration.ofSeconds(1), Collections.min(List.of(interval, FIRST_RETRY))));
        return Collections.min(List.of(
                first.multipliedBy(1L << Math.min(failuresInRow - 1, 30)),
                Collections.max(List.of(interval, LONGEST_RETRY))));
    }

    void startDue(Project project) throws IOException {
        for (SourceSpec source : project.sources()) {
            Optional<Duration> interval = source.settings().find(SourceKeys.INTERVAL);
            if ((interval.isPresent() || source.problem().isPresent())
                    && scope.hasDomain(source.domain())
                    && scope.tables().isEmpty()) {
                ScheduledSource entry = scheduled(project, source);
                if (entry.running == null && isDue(entry, interval.orElse(LONGEST_RETRY))) {
                    entry.started = Instant.now();
                    entry.running = new FutureTask<>(() -> extract(project, source));
                    new Thread(entry.running, "extract-" + source.name()).start();
                }
            }
        }
    }

    /** Takes the last start from the source's log, so that restarting the watcher does not make it extract sooner. */
    private ScheduledSource scheduled(Project project, SourceSpec source) throws IOException {
        ScheduledSource entry = sources.get(source.name());
        if (entry == null) {
            entry = new ScheduledSource(source.name());
            sources.put(source.name(), entry);
            ExtractLog log = ExtractLog.read(SourceFolder.of(project.application(), source.name()));
            if (log.started() != null
                    && log.failures().isEmpty()
                    && source.problem().isEmpty()) {
                entry.started = log.started();
            }
        }
        return entry;
    }

    private static boolean isDue(ScheduledSource entry, Duration interval) {
        Instant now = Instant.now();
        Duration sinceStart = Duration.between(entry.started, now).abs();
        if (entry.failuresInRow == 0) {
            return sinceStart.compareTo(Collections.max(List.of(interval, Duration.ofSeconds(1)))) >= 0;
        }
        return Duration.between(entry.ended, now).abs().compareTo(retryAfter(interval, entry.failuresInRow)) >= 0;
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
        for (ScheduledSource entry : sources.values()) {
            if (entry.running != null && entry.running.isDone()) {
                RunReport report = outcomeOf(entry.running);
                entry.running = null;
                List<RunReport.Failure> failures = report.failures().stream()
                        .filter(failure -> !Set.of(ErrorCode.LOCKED, ErrorCode.INTERRUPTED)
                                .contains(failure.problem().code()))
                        .toList();
                failures.stream()
                        .filter(failure -> !entry.told.contains(failure))
                        .forEach(failure -> news.fail(failure.subject(), failure.problem()));
                news.tellFrom(report, notice -> !entry.told.contains(notice));
                entry.told = Stream.<Record>concat(failures.stream(), report.notices().stream())
                        .collect(Collectors.toSet());
                entry.ended = Instant.now();
                // One table that keeps failing must not change the pace of the others.
                boolean isDown = failures.stream()
                        .anyMatch(failure -> Set.of("", entry.source).contains(failure.subject())
                                && failure.problem().code().owner() != ErrorCode.Owner.USER);
                entry.failuresInRow = isDown ? entry.failuresInRow + 1 : 0;
            }
        }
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
        sources.values().stream()
                .filter(entry -> entry.told.stream().anyMatch(RunReport.Failure.class::isInstance))
                .forEach(entry -> {
                    entry.started = Instant.EPOCH;
                    entry.failuresInRow = 0;
                });
    }

    /** Stops the extracts that are running, and waits for them. */
    @Override
    public void close() {
        isClosed = true;
        sources.values().stream()
                .map(entry -> entry.running)
                .filter(Objects::nonNull)
                .forEach(ExtractSchedule::outcomeOf);
    }
}
