package dev.autoload.ledger;

import dev.autoload.spec.TableId;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Represents the files that one commit applies to one table. */
public record Batch(
        long id, TableId pipeline, Kind kind, State state, Instant started, TableAddress target, Plan plan) {
    public enum Kind {
        LOAD,
        REPLAY,
        REBUILD,
        UNLOAD
    }

    public enum State {
        /** It is being converted, and the target is untouched. */
        OPEN,
        /** Its results are in the ledger. Only the target knows whether it has them too. */
        PREPARED,
        /** It is in the target. The spec and the replay files may still have to be written. */
        COMMITTED,
        DONE,
        /** It was undone, and its files wait for another batch. */
        ABANDONED
    }

    /**
     * Holds what the batch will have done, recorded before the commit so that another run can finish it.
     *
     * @param writes false when no file of the batch changes the table, so that there is no commit
     * @param empties whether all earlier rows go
     * @param specBefore null when the batch creates the spec
     * @param specAfter null when the spec stays as it is
     */
    public record Plan(
            boolean writes,
            boolean empties,
            @Nullable String shape,
            @Nullable String specBefore,
            @Nullable String specAfter) {
        public static final Plan NOTHING = new Plan(false, false, null, null, null);
    }
}
