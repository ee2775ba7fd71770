package dev.autoload.format;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Describes what a change event says beside its row.
 *
 * @param position orders the events of a table when compared as bytes: the place in the source's log, then the file's
 *     name. Tables store it, so its spelling never changes.
 * @param identity equal for an event and its resend, and stored too. Outside a change log it is short, and only the
 *     events of a binlog have one, since their positions do not tell them apart.
 * @param unchanged the columns, as the source names them, whose values the event leaves out. The row has nulls there.
 * @param movedKey the record before is the delete of this row under its old key, which has the unchanged values
 */
public record Event(
        Operation operation,
        String position,
        String identity,
        List<String> unchanged,
        boolean movedKey,
        Origin origin,
        Clues clues) {
    /** Describes where a row stands in its table's snapshot, as far as the event says. */
    public enum SnapshotPart {
        NONE,
        FIRST,
        MIDDLE,
        LAST
    }

    /**
     * The facts about an event that have a meaning only when compared with the table's other events.
     *
     * @param before a checksum of the old row's values beside its key; null where they may be dummies
     * @param after the same of the new row; null where no later event needs it
     * @param mayShareKey whether the row may take its key before another row has given that up
     * @param doubtful the columns whose null may stand for an unchanged large value
     * @param lacksCommit whether it is of the first transaction that PostgreSQL's connector sent after it started
     */
    public record Clues(
            SnapshotPart snapshot,
            @Nullable Integer before,
            @Nullable Integer after,
            boolean mayShareKey,
            List<Doubt> doubtful,
            boolean lacksCommit) {
        public static final Clues NONE = new Clues(SnapshotPart.NONE, null, null, false, List.of(), false);
    }

    /**
     * Says that a null may stand for an unchanged large value.
     *
     * @param column as the source names it
     * @param isNumber whether the column is a {@code numeric} without a precision, and not an array or a bit string
     */
    public record Doubt(String column, boolean isNumber) implements Serializable {}

    public enum Operation {
        READ("r"),
        INSERT("c"),
        UPDATE("u"),
        DELETE("d"),
        TRUNCATE("t");

        private final String letter;

        Operation(String letter) {
            this.letter = letter;
        }

        public String letter() {
            return letter;
        }

        /** Returns whether the event states what the row now is. */
        public boolean hasRow() {
            return this != DELETE && this != TRUNCATE;
        }
    }

    /** Says where an event comes from, with nulls where the file does not. The time is in microseconds since 1970. */
    public record Origin(
            @Nullable String database,
            @Nullable String schema,
            @Nullable String table,
            @Nullable Long timeMicros,
            @Nullable String transaction) {
        public static final Origin UNKNOWN = new Origin(null, null, null, null, null);
    }
}
