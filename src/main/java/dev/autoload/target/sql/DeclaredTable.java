package dev.autoload.target.sql;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * A table as the database's catalog lists it.
 *
 * @param identity tells it from an earlier table of its name; it is empty when the table has none yet
 */
public record DeclaredTable(String identity, String comment, List<Column> columns) {
    public record Column(String name, SqlType type, boolean isGenerated) {}

    /** Finds a column by its name in any case, and prefers one that has exactly this name. */
    Optional<Column> column(String name) {
        return columns.stream()
                .filter(column -> column.name().equalsIgnoreCase(name))
                .min(Comparator.comparing(column -> !column.name().equals(name)));
    }
}
