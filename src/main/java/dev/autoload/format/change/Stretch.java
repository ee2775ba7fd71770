package dev.autoload.format.change;

import dev.autoload.format.Split;
import java.io.Serializable;
import java.util.BitSet;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A part of a file that starts where a record does, with what its events need to know of those before it.
 *
 * @param starts by table, for those that have events in it
 * @param lines the only ones that need to be read, counted from its start; null for all
 */
record Stretch(
        Split split,
        long nextOffset,
        long linesBefore,
        long lineCount,
        long storedBytes,
        Map<SourceTable, Start> starts,
        boolean hasUnreadable,
        @Nullable BitSet lines)
        implements Serializable {
    record Start(
            @Nullable RowSchema schema,
            @Nullable String lastDelete,
            @Nullable String lastSnapshot) implements Serializable {}

    long start() {
        return split.start();
    }

    boolean isWorthReading() {
        return hasUnreadable || !starts.isEmpty();
    }
}
