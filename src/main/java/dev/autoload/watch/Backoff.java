package dev.autoload.watch;

import dev.autoload.problem.ErrorCode;
import dev.autoload.progress.RunReport;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Decides when a watcher next tries what keeps failing: after a second, then twice as late each time, up to five minutes. */
final class Backoff {
    private static final Duration FIRST = Duration.ofSeconds(1);
    private static final Duration LONGEST = Duration.ofMinutes(5);

    private record Delay(Duration length, Instant end) {}

    /** The key is the subject of the failure, which is empty when the whole round failed. */
    private final Map<String, Delay> delays = new ConcurrentHashMap<>();

    private final InstantSource clock;

    Backoff(InstantSource clock) {
        this.clock = clock;
    }

    /** Takes note of a round, which tried every subject whose delay had ended when it started. */
    void record(RunReport round, Instant start) {
        Set<String> failing = round.failures().stream()
                .filter(failure -> failure.problem().code().owner() != ErrorCode.Owner.DATA)
                .map(RunReport.Failure::subject)
                .collect(Collectors.toSet());
        if (!failing.contains("")) {
            delays.entrySet()
                    .removeIf(delay -> !failing.contains(delay.getKey())
                            && !delay.getValue().end().isAfter(start));
        }
        for (String subject : failing) {
            Delay last = delays.get(subject);
            if (last == null || !last.end().isAfter(clock.instant())) {
                Duration length = last == null
                        ? FIRST
                        : Collections.min(List.of(last.length().multipliedBy(2), LONGEST));
                delays.put(subject, new Delay(length, clock.instant().plus(length)));
            }
        }
    }

    boolean isDelayed(String subject) {
        Delay delay = delays.get(subject);
        return delay != null && delay.end().isAfter(clock.instant());
    }

    boolean isAnyDue() {
        return delays.keySet().stream().anyMatch(subject -> !isDelayed(subject));
    }

    Set<String> subjects() {
        return delays.keySet();
    }

    void wakeAll() {
        delays.replaceAll((subject, delay) -> new Delay(FIRST, Instant.EPOCH));
    }
}
