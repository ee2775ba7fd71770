package dev.autoload.format;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a change event says beside its row.
 *
 * @param position orders the events of a table when compared as bytes: the place in the source's log, then the file's
 *     name. Tables store it, so its spelling never changes.
 * @param identity equal for an event and its resend, and stored too; empty unless the table is a change log
 * @param unchanged the columns, as the source names them, whose values the event leaves out. The row has nulls there.
 * @param movedKey the record before is the delete of this row under its old key, which has the unchanged values
 */
public record Event(
        Operation operation,
        String position,
        String identity,
        List<String> unchanged,
        boolean movedKey,
        Origin origin) {

    public enum Operation {
        /** A row of a snapshot. */
        READ("r"),
        INSERT("c"),
        UPDATE("u"),
        DELETE("d"),
        TRUNCATE("t");

        private final String letter;

        Operation(String letter) {
            this.letter = letter;
        }

        /** As the column {@code _op} has it. */
        public String letter() {
            return letter;
        }

        /** Whether the event states what the row now is. */
        public boolean hasRow() {
            return this != DELETE && this != TRUNCATE;
        }
    }

    /** Null where the file does not say. The time is the source's clock, in microseconds since 1970. */
    public record Origin(
            @Nullable String database,
            @Nullable String schema,
            @Nullable String table,
            @Nullable Long timeMicros,
            @Nullable String transaction) {
        public static final Origin UNKNOWN = new Origin(null, null, null, null, null);
    }
}
