package dev.autoload.arrival;

import dev.autoload.spec.TableId;

/** Tells where a watcher's round differs from a run, which loads all that there is. */
public interface RoundLimits {
    RoundLimits TO_THE_END = new RoundLimits() {};

    /** Returns whether a file that is about to settle is waited for. */
    default boolean waitsForFiles() {
        return true;
    }

    /** Returns whether the table is left alone this time. */
    default boolean skips(TableId table) {
        return false;
    }

    /** Returns whether the table's other files are left for the next round. It is asked before each batch. */
    default boolean yields(int batchesDone) {
        return false;
    }
}
