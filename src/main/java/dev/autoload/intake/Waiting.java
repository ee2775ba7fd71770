package dev.autoload.intake;

import dev.autoload.spec.WriteStrategy.Type;
import org.jspecify.annotations.Nullable;

/**
 * Represents a file that waits for a decision.
 *
 * @param isRest whether other members of its archive are settled for this table already
 * @param ownStrategy that of a source's delivery or of change events, whose names mean nothing; null for any other file
 */
public record Waiting(
        FileFacts file,
        Attempt attempt,
        boolean isRest,
        @Nullable Type ownStrategy) {
    public enum Attempt {
        FIRST,
        /** It was in doubt before, and nobody has said since what it means. */
        AFTER_DOUBT,
        /** A person has lifted its holds. */
        FORCED
    }

    boolean isForced() {
        return attempt == Attempt.FORCED;
    }
}
