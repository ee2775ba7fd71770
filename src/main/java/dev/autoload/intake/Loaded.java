package dev.autoload.intake;

import dev.autoload.spec.WriteStrategy.Type;

/**
 * Represents a file that was loaded into the table, or that the plan loads before the file in question.
 *
 * @param id rises in the order of loading
 * @param strategy the one that loaded it
 */
public record Loaded(long id, FileFacts file, Type strategy, State state) {
    /** The ids of files that are only planned start here, above all of the ledger's. */
    public static final long FIRST_PLANNED = 1L << 62;

    public enum State {
        LIVE,
        /** A later file overwrote the table, so its rows may be in that one. */
        OVERWRITTEN,
        REPLACED,
        /** It was taken out, or deleted with its table, and counts for nothing. */
        UNLOADED
    }

    public String name() {
        return file.name();
    }

    public Loaded as(State other) {
        return new Loaded(id, file, strategy, other);
    }

    public boolean isPlanned() {
        return id >= FIRST_PLANNED;
    }
}
