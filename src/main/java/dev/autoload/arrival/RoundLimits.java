package dev.autoload.arrival;

import dev.autoload.spec.TableId;

/** Where a watcher's round differs from a run, which loads all that there is. */
public interface RoundLimits {
    RoundLimits TO_THE_END = new RoundLimits() {};

    /** Whether a file that is about to settle is waited for. */
    default boolean waitsForFiles() {
        return true;
    }

    /** Whether the table is left alone this time. */
    default boolean skips(TableId table) {
        return false;
    }

    /** Asked before each batch. When true, the table's other files are left for the next round. */
    default boolean yields(int batchesDone) {
        return false;
    }
}
