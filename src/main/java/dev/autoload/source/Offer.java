package dev.autoload.source;

import dev.autoload.problem.Problem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Describes a table or stream of a source, as {@code autoload select} lists it.
 *
 * @param name as {@code select} and {@code tables} can name it
 * @param target the table that it lands in
 * @param problem why it cannot be extracted, though it is selected
 */
public record Offer(
        String name,
        boolean isSelected,
        String method,
        String target,
        List<Column> columns,
        @Nullable Problem problem) {
    /**
     * Describes a column. A nested field's name is joined by dots, and the remark is a word such as {@code key}, or
     * empty.
     */
    public record Column(String name, String type, boolean isSelected, String remark) {}

    public Offer {
        columns = List.copyOf(columns);
    }
}
