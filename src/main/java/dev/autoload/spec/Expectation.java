package dev.autoload.spec;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that must hold for a table. Columns go by their final names.
 *
 * @param text the call as the spec has it
 * @param name of the built-in check or the macro
 * @param failOnError whether the batch is kept out when it does not hold
 * @param failOnSqlError whether the batch is kept out when its SQL cannot be run
 */
public record Expectation(String text, String name, Check check, boolean failOnError, boolean failOnSqlError)
        implements Serializable {
    public sealed interface Check extends Serializable {}

    /** No two rows have the same values in these columns. */
    public record Unique(List<String> columns) implements Check {}

    public record NotNull(String column) implements Check {}

    /** Both ends are included, and open when null. Each is a number, or for such a column an ISO date or timestamp. */
    public record Range(
            String column, @Nullable String min, @Nullable String max) implements Check {}

    public record AllowedValues(String column, List<String> values) implements Check {}

    /** Both ends are included. */
    public record RowCount(long min, long max) implements Check {}

    /** A Spark SQL condition for every row. */
    public record Condition(String sql) implements Check {}

    /** A query over {@code sl_this}, the whole table, that passes when it returns one row holding 0. */
    public record Macro(String sql) implements Check {}
}
