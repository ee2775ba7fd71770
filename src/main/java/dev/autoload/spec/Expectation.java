package dev.autoload.spec;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Represents something that must hold for a table. Columns go by their final names.
 *
 * @param text the call as the spec has it
 * @param name of the built-in check or the macro
 * @param failOnError whether the batch is kept out when it does not hold
 * @param failOnSqlError whether the batch is kept out when its SQL cannot be run
 */
public record Expectation(String text, String name, Check check, boolean failOnError, boolean failOnSqlError)
        implements Serializable {
    /** Tells whether the user has written the check in SQL. */
    public boolean isSql() {
        return check instanceof Condition || check instanceof Macro;
    }

    public sealed interface Check extends Serializable {}

    public record Unique(List<String> columns) implements Check {}

    public record NotNull(String column) implements Check {}

    /** Both ends are included, and open when null. Each is a number, or for such a column an ISO date or timestamp. */
    public record Range(
            String column, @Nullable String min, @Nullable String max) implements Check {}

    public record AllowedValues(String column, List<String> values) implements Check {}

    public record RowCount(long min, long max) implements Check {}

    public record Condition(String sql) implements Check {}

    /** Passes when the query returns one row that holds 0. The query sees the whole table as {@code sl_this}. */
    public record Macro(String sql) implements Check {}
}
