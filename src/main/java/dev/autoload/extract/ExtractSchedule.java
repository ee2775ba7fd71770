package dev.autoload.extract;

import dev.autoload.problem.ErrorCode;
import dev.autoload.progress.Failures;
import dev.autoload.progress.RunListener;
import dev.autoload.progress.RunReport;
import dev.autoload.source.Extraction;
import dev.autoload.source.RunLog;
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
public final class ExtractSchedule implements AutoCloseable {
    private static final Duration FIRST_RETRY = Duration.ofSeconds(10);
    private static final Duration LONGEST_RETRY = Duration.ofMinutes(5);

    private static final class Turn {
        final String source;
        Instant started = Instant.EPOCH;
        Instant ended = Instant.EPOCH;
        int failuresInRow;

        @Nullable
        FutureTask<RunReport> running;

        Set<Record> told = Set.of();

        Turn(String source) {
            this.source = source;
        }
    }

    private final Scope scope;
    private final RunListener observer;
    private final Map<String, Turn> turns = new TreeMap<>();
    private volatile boolean isClosed;

    public ExtractSchedule(Scope scope, RunListener outside) {
        this.scope = scope;
        this.observer = new RunListener() {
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

    /** After a failure it tries sooner than a long interval would, and ever later than a short one. */
    static Duration retryAfter(Duration interval, int failuresInRow) {
        Duration first =
                Collections.max(List.of(Duration.ofSeconds(1), Collections.min(List.of(interval, FIRST_RETRY))));
        return Collections.min(List.of(
                first.multipliedBy(1L << Math.min(failuresInRow - 1, 30)),
                Collections.max(List.of(interval, LONGEST_RETRY))));
    }

    public void startDue(Project project) throws IOException {
        for (SourceSpec source : project.sources()) {
            Optional<Duration> interval = source.settings().find(SourceKeys.INTERVAL);
            if ((interval.isPresent() || source.problem().isPresent())
                    && scope.hasDomain(source.domain())
                    && scope.tables().isEmpty()) {
                Turn turn = turnOf(project, source);
                if (turn.running == null && isDue(turn, interval.orElse(LONGEST_RETRY))) {
                    turn.started = Instant.now();
                    turn.running = new FutureTask<>(() -> extract(project, source));
                    new Thread(turn.running, "extract-" + source.name()).start();
                }
            }
        }
    }

    /** A watcher that is started again does not extract sooner for that. */
    private Turn turnOf(Project project, SourceSpec source) throws IOException {
        Turn turn = turns.get(source.name());
        if (turn == null) {
            turn = new Turn(source.name());
            turns.put(source.name(), turn);
            RunLog log = RunLog.read(SourceFolder.of(project.application(), source.name()));
            if (log.started() != null
                    && log.failures().isEmpty()
                    && source.problem().isEmpty()) {
                turn.started = log.started();
            }
        }
        return turn;
    }

    private static boolean isDue(Turn turn, Duration interval) {
        Instant now = Instant.now();
        Duration sinceStart = Duration.between(turn.started, now).abs();
        if (turn.failuresInRow == 0) {
            return sinceStart.compareTo(Collections.max(List.of(interval, Duration.ofSeconds(1)))) >= 0;
        }
        return Duration.between(turn.ended, now).abs().compareTo(retryAfter(interval, turn.failuresInRow)) >= 0;
    }

    private RunReport extract(Project project, SourceSpec source) {
        try {
            return new ExtractRun(project, source, observer)
                    .extract(Extraction.Request.ALL, Duration.ZERO)
                    .messages();
        } catch (IOException | RuntimeException failure) {
            RunReport report = new RunReport();
            report.fail(source.name(), Failures.explain(failure, project.application()));
            return report;
        }
    }

    /** What the extracts that have ended say, and their source's last one did not. */
    public RunReport news() {
        RunReport news = new RunReport();
        for (Turn turn : turns.values()) {
            if (turn.running != null && turn.running.isDone()) {
                RunReport report = outcomeOf(turn.running);
                turn.running = null;
                List<RunReport.Failure> failures = report.failures().stream()
                        .filter(failure -> !Set.of(ErrorCode.LOCKED, ErrorCode.INTERRUPTED)
                                .contains(failure.problem().code()))
                        .toList();
                failures.stream()
                        .filter(failure -> !turn.told.contains(failure))
                        .forEach(failure -> news.fail(failure.subject(), failure.problem()));
                news.tellFrom(report, notice -> !turn.told.contains(notice));
                turn.told = Stream.<Record>concat(failures.stream(), report.notices().stream())
                        .collect(Collectors.toSet());
                turn.ended = Instant.now();
                // One table that keeps failing must not change the pace of the others.
                boolean isDown = failures.stream()
                        .anyMatch(failure -> Set.of("", turn.source).contains(failure.subject())
                                && failure.problem().code().owner() != ErrorCode.Owner.USER);
                turn.failuresInRow = isDown ? turn.failuresInRow + 1 : 0;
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

    /** An edit may have mended what failed. */
    public void wakeFailing() {
        turns.values().stream()
                .filter(turn -> turn.told.stream().anyMatch(RunReport.Failure.class::isInstance))
                .forEach(turn -> {
                    turn.started = Instant.EPOCH;
                    turn.failuresInRow = 0;
                });
    }

    /** Stops the extracts that are running, and waits for them. */
    @Override
    public void close() {
        isClosed = true;
        turns.values().stream()
                .map(turn -> turn.running)
                .filter(Objects::nonNull)
                .forEach(ExtractSchedule::outcomeOf);
    }
}
