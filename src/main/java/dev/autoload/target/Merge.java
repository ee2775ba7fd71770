package dev.autoload.target;

import dev.autoload.spec.WriteStrategy;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A write strategy that looks at the rows which the table already has.
 *
 * @param key for {@code OVERWRITE_BY_PARTITION} the partition columns, whose nulls match each other
 * @param loadTimes when each file of the batch counts as loaded, by {@link Lineage#ORDER_FILE}; for SCD2
 * @param absent for each column that some of the batch's files lack, the indexes of those files. Their rows leave the
 *     value that their key has. Empty unless the type {@link #upserts}.
 */
public record Merge(
        WriteStrategy.Type type,
        List<String> key,
        @Nullable String timestamp,
        String startColumn,
        String endColumn,
        List<Instant> loadTimes,
        Map<String, List<Integer>> absent) {

    /** For files that lack no column. */
    public Merge(
            WriteStrategy.Type type,
            List<String> key,
            @Nullable String timestamp,
            String startColumn,
            String endColumn,
            List<Instant> loadTimes) {
        this(type, key, timestamp, startColumn, endColumn, loadTimes, Map.of());
    }

    /** Whether a row of a file updates the row of its key, where the other strategies replace rows whole. */
    public static boolean upserts(WriteStrategy.Type type) {
        return type == WriteStrategy.Type.UPSERT_BY_KEY
                || type == WriteStrategy.Type.UPSERT_BY_KEY_AND_TIMESTAMP
                || type == WriteStrategy.Type.SCD2;
    }

    /** Whether none of the batch's files has this absent column. */
    public boolean isAlwaysAbsent(String column) {
        return absent.getOrDefault(column, List.of()).size() == loadTimes.size();
    }

    /** For rows that have one for each key at most. Those marked in {@link EventColumns#DELETES} delete theirs. */
    public static Merge ofChanges(List<String> key) {
        return new Merge(WriteStrategy.Type.CHANGES, key, null, "", "", List.of());
    }
}
