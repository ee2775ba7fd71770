package dev.autoload.ledger;

import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.TableId;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Represents an event or a rejected row, which is an error.
 *
 * @param id unique among both, and stable
 * @param table its name is empty where no table takes the file
 * @param batchId 0 for none
 */
public record Incident(
        long id,
        Instant time,
        Events.Kind kind,
        TableId table,
        long batchId,
        @Nullable String fileName,
        @Nullable ErrorCode code,
        String message,
        @Nullable Row row) {
    /**
     * @param text null when it may hold a private value
     * @param isClosed it was replayed or read again since
     * @param rejectedInFile how many of the file's rows its batch rejected
     */
    public record Row(
            long line, @Nullable String column, @Nullable String text, boolean isClosed, long rejectedInFile) {}
}
