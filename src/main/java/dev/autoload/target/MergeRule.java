package dev.autoload.target;

import dev.autoload.spec.WriteStrategy;
import java.io.Serializable;

/**
 * What a write strategy does with the rows of one key. This is the only definition of the strategies: whatever carries
 * out a {@link Merge} reads these four choices, and never the strategy's name.
 */
public record MergeRule(Key key, Incoming incoming, Winner winner, Stored stored) implements Serializable {
    public enum Key {
        ENTITY,
        PARTITION
    }

    /** Which of the incoming rows of a key count. */
    public enum Incoming {
        /** The batch has one row for each key at most, and so needs no order. */
        ONLY_ROW,
        /** The first row in the order of {@link Merge#precedence}. */
        BEST_ROW,
        /** Each file's first row in the order of {@link Merge#precedenceInFile}, if it beats those of earlier files. */
        BEST_ROW_OF_EACH_FILE,
        /** All rows of the last file that has the key. */
        ROWS_OF_LAST_FILE
    }

    /** Whether an incoming row beats what its key had before, in the table or in an earlier file. */
    public enum Winner {
        /** It always does. */
        LAST_LOADED,
        /** It does if its timestamp is strictly later. A null is earlier than any time. */
        LATEST_TIMESTAMP
    }

    /** What becomes of the stored rows of a key when incoming rows beat them. */
    public enum Stored {
        /** The incoming row takes their place, and keeps their values in the columns that its file lacks. */
        UPDATE,
        /** They are deleted, and the incoming rows are added as they are. */
        REPLACE,
        /** The current one gets an end time, and each incoming row is added as a version that ends at the next. */
        CLOSE,
        /**
         * The incoming row takes their place, unless there is just one and it is the same; see {@link Merge#uncompared}. The
         * stored rows of all keys that do not come are deleted, so the writer then owns every row. Some rows always come.
         */
        MIRROR
    }

    /** Throws for a strategy that does not look at the stored rows. */
    public static MergeRule of(WriteStrategy.Type strategy) {
        return switch (strategy) {
            case UPSERT_BY_KEY -> new MergeRule(Key.ENTITY, Incoming.BEST_ROW, Winner.LAST_LOADED, Stored.UPDATE);
            case UPSERT_BY_KEY_AND_TIMESTAMP ->
                new MergeRule(Key.ENTITY, Incoming.BEST_ROW, Winner.LATEST_TIMESTAMP, Stored.UPDATE);
            case CHANGES -> new MergeRule(Key.ENTITY, Incoming.ONLY_ROW, Winner.LAST_LOADED, Stored.UPDATE);
            case DELETE_THEN_INSERT ->
                new MergeRule(Key.ENTITY, Incoming.ROWS_OF_LAST_FILE, Winner.LAST_LOADED, Stored.REPLACE);
            case OVERWRITE_BY_PARTITION ->
                new MergeRule(Key.PARTITION, Incoming.ROWS_OF_LAST_FILE, Winner.LAST_LOADED, Stored.REPLACE);
            case SCD2 ->
                new MergeRule(Key.ENTITY, Incoming.BEST_ROW_OF_EACH_FILE, Winner.LATEST_TIMESTAMP, Stored.CLOSE);
            case SYNC -> new MergeRule(Key.ENTITY, Incoming.ONLY_ROW, Winner.LAST_LOADED, Stored.MIRROR);
            case APPEND, OVERWRITE, BY_SUFFIX -> throw new IllegalArgumentException(strategy + " is no merge");
        };
    }

    /** Tells whether a key keeps its value in a column that a file lacks. */
    public boolean keepsAbsentValues() {
        return stored != Stored.REPLACE && incoming != Incoming.ONLY_ROW;
    }
}
