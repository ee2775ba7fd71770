package dev.autoload.watch;

import dev.autoload.problem.ErrorCode;
import dev.autoload.progress.RunReport;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** When a watcher next tries what keeps failing: after a second, then twice as late each time, up to five minutes. */
final class Backoff {
    private static final Duration FIRST = Duration.ofSeconds(1);
    private static final Duration LONGEST = Duration.ofMinutes(5);

    private record Rest(Duration length, Instant end) {}

    /** By the subject of the failure, which is empty when the whole round failed. */
    private final Map<String, Rest> rests = new ConcurrentHashMap<>();

    /** After a round, which tried all whose rest had ended when it started. */
    void record(RunReport round, Instant start) {
        Set<String> failing = round.failures().stream()
                .filter(failure -> failure.problem().code().owner() != ErrorCode.Owner.DATA)
                .map(RunReport.Failure::subject)
                .collect(Collectors.toSet());
        rests.entrySet()
                .removeIf(rest -> !failing.contains(rest.getKey())
                        && !rest.getValue().end().isAfter(start)
                        && !failing.contains(""));
        for (String subject : failing) {
            Rest last = rests.get(subject);
            if (last == null || !last.end().isAfter(Instant.now())) {
                Duration length = last == null
                        ? FIRST
                        : Collections.min(List.of(last.length().multipliedBy(2), LONGEST));
                rests.put(subject, new Rest(length, Instant.now().plus(length)));
            }
        }
    }

    boolean rests(String subject) {
        Rest rest = rests.get(subject);
        return rest != null && rest.end().isAfter(Instant.now());
    }

    boolean isAnyDue() {
        return rests.keySet().stream().anyMatch(subject -> !rests(subject));
    }

    Set<String> subjects() {
        return rests.keySet();
    }

    void wakeAll() {
        rests.replaceAll((subject, rest) -> new Rest(FIRST, Instant.EPOCH));
    }
}
