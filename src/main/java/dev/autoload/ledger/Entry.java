package dev.autoload.ledger;

import dev.autoload.problem.ErrorCode;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Holds what one batch did with one file: a row of {@code audit.audit}.
 *
 * @param batchId 0 for what was settled without a batch
 * @param replayForm how the texts of this entry's rejects and corrections make a file, as JSON
 * @param consumedHash of the replay file as {@code replay} read it
 */
public record Entry(
        long batchId,
        long fileId,
        Instant time,
        Outcome outcome,
        RowCounts counts,
        @Nullable ErrorCode errorCode,
        String message,
        @Nullable String replayForm,
        @Nullable String consumedHash) {}
