package dev.autoload.watch;

import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.progress.RunReport;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** Decides when a watcher next extracts one source, and remembers what that source's last extract said. */
final class SourceTimer {
    static final Duration LONGEST_RETRY = Duration.ofMinutes(5);
    private static final Duration FIRST_RETRY = Duration.ofSeconds(10);
    private static final Duration SHORTEST_INTERVAL = Duration.ofSeconds(1);

    /** These say nothing about the source. */
    private static final Set<ErrorCode> IGNORED = Set.of(ErrorCode.LOCKED, ErrorCode.INTERRUPTED);

    private final String source;
    private Instant started = Instant.EPOCH;
    private Instant ended = Instant.EPOCH;
    private int failuresInRow;
    private List<RunReport.Failure> lastFailures = List.of();
    private List<Notice> lastNotices = List.of();

    SourceTimer(String source) {
        this.source = source;
    }

    /** Returns the pause after a failure. It starts shorter than a long interval, and grows longer than a short one. */
    static Duration retryAfter(Duration interval, int failuresInRow) {
        Duration first = Collections.max(List.of(SHORTEST_INTERVAL, Collections.min(List.of(interval, FIRST_RETRY))));
        Duration longest = Collections.max(List.of(interval, LONGEST_RETRY));
        return Collections.min(List.of(first.multipliedBy(1L << Math.min(failuresInRow - 1, 30)), longest));
    }

    boolean isDue(Duration interval, Instant now) {
        return failuresInRow == 0
                ? hasPassed(Collections.max(List.of(interval, SHORTEST_INTERVAL)), started, now)
                : hasPassed(retryAfter(interval, failuresInRow), ended, now);
    }

    // The clock may have been set back.
    private static boolean hasPassed(Duration time, Instant since, Instant now) {
        return Duration.between(since, now).abs().compareTo(time) >= 0;
    }

    void started(Instant moment) {
        started = moment;
    }

    /** Takes note of an extract's report, and adds to the news what the extract before it did not say. */
    void ended(RunReport report, Instant now, RunReport news) {
        List<RunReport.Failure> failures = report.failures().stream()
                .filter(failure -> !IGNORED.contains(failure.problem().code()))
                .toList();
        failures.stream()
                .filter(failure -> !lastFailures.contains(failure))
                .forEach(failure -> news.fail(failure.subject(), failure.problem()));
        news.tellFrom(report, notice -> !lastNotices.contains(notice));
        lastFailures = failures;
        lastNotices = report.notices();
        ended = now;
        failuresInRow = failures.stream().anyMatch(this::isOutage) ? failuresInRow + 1 : 0;
    }

    // One table that keeps failing must not change the pace of the others.
    private boolean isOutage(RunReport.Failure failure) {
        return (failure.subject().isEmpty() || failure.subject().equals(source))
                && failure.problem().code().owner() != ErrorCode.Owner.USER;
    }

    void wakeIfFailing() {
        if (!lastFailures.isEmpty()) {
            started = Instant.EPOCH;
            failuresInRow = 0;
        }
    }
}
