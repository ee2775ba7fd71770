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
    /** A nested field's name is joined by dots. The remark is a word such as {@code key}, or empty. */
    public record Column(String name, String type, boolean isSelected, String remark) {}

    public Offer {
        columns = List.copyOf(columns);
    }

    /** Returns a copy without the columns that are left out. */
    public Offer selected() {
        List<Column> kept = columns.stream().filter(Column::isSelected).toList();
        return new Offer(name, isSelected, method, target, kept, problem);
    }
}
