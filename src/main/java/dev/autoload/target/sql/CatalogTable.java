package dev.autoload.target.sql;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * A table as the database lists it.
 *
 * @param identity differs from that of an earlier table of the name; empty when it has none yet
 */
record CatalogTable(String identity, String comment, List<Column> columns) {
    record Column(String name, SqlType type, boolean isGenerated) {}

    /** In any case, unless one has exactly this name. */
    Optional<Column> column(String name) {
        return columns.stream()
                .filter(column -> column.name().equalsIgnoreCase(name))
                .min(Comparator.comparing(column -> !column.name().equals(name)));
    }
}
