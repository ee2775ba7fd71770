package dev.autoload.engine;

import dev.autoload.spec.WriteStrategy;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A write strategy that looks at the rows which the table already has.
 *
 * @param key for {@code OVERWRITE_BY_PARTITION} the partition columns, whose nulls match each other
 * @param loadTimes when each file of the batch counts as loaded, by {@link Lineage#ORDER_FILE}; for SCD2
 */
public record Merge(
        WriteStrategy.Type type,
        List<String> key,
        @Nullable String timestamp,
        String startColumn,
        String endColumn,
        List<Instant> loadTimes) {

    /** For rows that have one for each key at most. Those marked in {@link EventColumns#DELETES} delete theirs. */
    public static Merge ofChanges(List<String> key) {
        return new Merge(WriteStrategy.Type.CHANGES, key, null, "", "", List.of());
    }
}
