package dev.autoload.source.log;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Holds the transactions that a snapshot of PostgreSQL saw. The log has only the low 32 bits of their numbers, which
 * wrap around.
 *
 * @param next the first that had not begun
 * @param running those that had begun and not ended
 */
record SnapshotVisibility(int next, Set<Integer> running) {
    /** Parses the result of {@code pg_current_snapshot()}, such as {@code 10:20:10,14}. */
    static SnapshotVisibility parse(String text) {
        String[] parts = text.split(":", -1);
        return new SnapshotVisibility(
                (int) Long.parseLong(parts[1]),
                Stream.of(parts[2].split(","))
                        .filter(number -> !number.isEmpty())
                        .map(number -> (int) Long.parseLong(number))
                        .collect(Collectors.toSet()));
    }

    /** Tells whether the snapshot saw a transaction that has since committed. */
    boolean saw(long transaction) {
        return (int) transaction - next < 0 && !running.contains((int) transaction);
    }
}
