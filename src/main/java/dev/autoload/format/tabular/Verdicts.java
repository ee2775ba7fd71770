package dev.autoload.format.tabular;

import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import java.io.Serializable;
import java.util.Collections;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a file that a {@link RowSurvey} found not to be data. A row is known by its position: any number that
 * rises through the file, such as an offset.
 *
 * @param rows the verdicts on single rows
 * @param otherTables from where each table under another header starts, to where it ends
 */
public record Verdicts(NavigableMap<Long, Verdict> rows, NavigableMap<Long, Long> otherTables) implements Serializable {
    public static final Verdicts NONE = new Verdicts(Collections.emptyNavigableMap(), Collections.emptyNavigableMap());

    /** Describes why a row is not data. */
    public enum Verdict {
        TOTAL(
                ErrorCode.ROW_FOOTER,
                "The row is a total or a statistic of other rows, not a record. To load such rows, set `totalRows: LOAD`."),
        RULE(ErrorCode.ROW_FOOTER, "The row is a ruled line, not a record."),
        TRAILER(ErrorCode.ROW_FOOTER, "The row is the file's trailer, not a record."),
        WRONG_TRAILER(
                ErrorCode.ROW_WRONG_TRAILER,
                "The row is the file's trailer, and holds neither the count of the rows nor a sum of theirs."
                        + " Ask the sender whether the file is complete."),
        OTHER_TABLE(
                ErrorCode.ROW_OTHER_HEADER,
                "A second header with other names starts here or above, so the row is not of the first one's table."
                        + " Send each table as a file of its own.");

        private final ErrorCode code;
        private final String message;

        Verdict(ErrorCode code, String message) {
            this.code = code;
            this.message = message;
        }

        public Problem problem() {
            return new Problem(code, message);
        }
    }

    public Verdicts {
        rows = new TreeMap<>(rows);
        otherTables = new TreeMap<>(otherTables);
    }

    /** Returns the first position after this one that has a verdict, or the largest number if there is none. */
    public long nextPosition(long position) {
        return Math.min(
                Objects.requireNonNullElse(rows.higherKey(position), Long.MAX_VALUE),
                Objects.requireNonNullElse(otherTables.higherKey(position), Long.MAX_VALUE));
    }

    /** Returns null for a row of data. */
    public @Nullable Verdict on(long position) {
        if (rows.isEmpty() && otherTables.isEmpty()) {
            return null;
        }
        Map.Entry<Long, Long> table = otherTables.floorEntry(position);
        return table != null && position < table.getValue() ? Verdict.OTHER_TABLE : rows.get(position);
    }
}
