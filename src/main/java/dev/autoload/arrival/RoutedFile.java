package dev.autoload.arrival;

import dev.autoload.problem.Problem;
import dev.autoload.spec.TableId;
import org.jspecify.annotations.Nullable;

/** A file with the table that takes it, or with the reason why none does. With neither, it holds nothing to load. */
public record RoutedFile(
        WaitingFile file, @Nullable TableId table, @Nullable Problem problem) {
    static RoutedFile to(TableId table, WaitingFile file) {
        return new RoutedFile(file, table, null);
    }

    static RoutedFile refused(WaitingFile file, Problem problem) {
        return new RoutedFile(file, null, problem);
    }

    static RoutedFile empty(WaitingFile file) {
        return new RoutedFile(file, null, null);
    }
}
