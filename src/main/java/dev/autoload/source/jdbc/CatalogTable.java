package dev.autoload.source.jdbc;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Describes a table or view as the source's catalog describes it.
 *
 * @param schema in MariaDB, the database; empty where there are none
 * @param isInDefaultSchema its name alone finds it
 */
public record CatalogTable(
        String schema,
        String name,
        Kind kind,
        boolean isInDefaultSchema,
        @Nullable String comment,
        List<CatalogColumn> columns,
        List<String> primaryKey) {
    public enum Kind {
        TABLE,
        /** Its partitions are not listed. */
        PARTITIONED,
        VIEW,
        /** It is a materialized view or a foreign table. */
        OTHER
    }

    public CatalogTable {
        columns = List.copyOf(columns);
        primaryKey = List.copyOf(primaryKey);
    }

    /** Describes a table whose columns and key are not known yet. */
    CatalogTable(String schema, String name, Kind kind, boolean isInDefaultSchema, @Nullable String comment) {
        this(schema, name, kind, isInDefaultSchema, comment, List.of(), List.of());
    }

    public List<String> columnNames() {
        return columns.stream().map(CatalogColumn::name).toList();
    }

    /** Returns every name by which a pattern can match it. Singer's database taps write the dash. */
    public List<String> names() {
        return schema.isEmpty() ? List.of(name) : List.of(name, schema + "-" + name, toString());
    }

    /** Returns the shortest name that {@code select} takes for it. */
    String shortName() {
        return isInDefaultSchema ? name : schema + "-" + name;
    }

    /** Finds a column by its exact name, or else ignoring case. */
    public Optional<CatalogColumn> column(String wanted) {
        return Stream.concat(
                        columns.stream().filter(column -> column.name().equals(wanted)),
                        columns.stream().filter(column -> column.name().equalsIgnoreCase(wanted)))
                .findFirst();
    }

    /** Returns the name that the state and the manifests use. */
    @Override
    public String toString() {
        return schema.isEmpty() ? name : schema + "." + name;
    }
}
