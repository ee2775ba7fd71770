package dev.autoload.ledger;

import dev.autoload.problem.Problem;
import dev.autoload.spec.TableId;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Represents one table, as the ledger knows it.
 *
 * @param target null until the first commit, and again once the table was found deleted
 * @param shape the spec's columns as of the last commit, to tell when an edit needs a rebuild
 * @param lastBatch the last batch committed to the target
 * @param lastLoaded when a file last came and was taken
 * @param hasForeignRows the table held rows before its first batch, which a rebuild could not restore
 */
public record Pipeline(
        TableId id,
        State state,
        @Nullable Problem error,
        @Nullable TableAddress target,
        @Nullable String shape,
        long lastBatch,
        @Nullable Instant lastLoaded,
        boolean hasForeignRows,
        long skippedBatches) {
    public enum State {
        RUNNING,
        /** The last run could not load it; the next one tries again. */
        FAILING,
        /** A file failed under {@code onError: STOP}; later files wait for a person. */
        HALTED,
        /** A person paused it with {@code pipeline stop}. */
        STOPPED
    }
}
