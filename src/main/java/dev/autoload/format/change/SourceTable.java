package dev.autoload.format.change;

import dev.autoload.spec.Wildcard;
import java.io.Serializable;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table of the source, as its events name it. */
public record SourceTable(
        @Nullable String database, @Nullable String schema, String table) implements Serializable {
    /**
     * Returns whether {@code table}, {@code schema.table}, {@code database.table} or {@code database.schema.table} is
     * the pattern, which may have wildcards. Case counts.
     */
    public boolean matches(String pattern) {
        Wildcard wildcard = Wildcard.of(pattern);
        // A wildcard passes dots, so `order*` would otherwise take every table of the schema `orders`.
        return wildcard.matches(table)
                || (pattern.contains(".")
                        && (wildcard.matches(toString())
                                || (schema != null && wildcard.matches(schema + "." + table))
                                || (database != null && wildcard.matches(database + "." + table))));
    }

    /** Returns whether the pattern is {@code column}, or a pattern of this table, a dot and {@code column}. */
    boolean matchesColumn(String pattern, String column) {
        int dot = pattern.lastIndexOf('.');
        return Wildcard.of(pattern).matches(column)
                || (dot > 0
                        && Wildcard.of(pattern.substring(dot + 1)).matches(column)
                        && matches(pattern.substring(0, dot)));
    }

    // Each event looks its table up, mostly as the same instance, and a record's own methods are slow to warm up.
    @Override
    public boolean equals(Object other) {
        return this == other
                || (other instanceof SourceTable that
                        && table.equals(that.table)
                        && Objects.equals(schema, that.schema)
                        && Objects.equals(database, that.database));
    }

    @Override
    public int hashCode() {
        return (Objects.hashCode(database) * 31 + Objects.hashCode(schema)) * 31 + table.hashCode();
    }

    @Override
    public String toString() {
        return Stream.of(database, schema, table).filter(Objects::nonNull).collect(Collectors.joining("."));
    }
}
