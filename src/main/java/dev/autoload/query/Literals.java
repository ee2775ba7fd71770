package dev.autoload.query;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Spells values in DuckDB's SQL, for the statements that take no parameters. */
final class Literals {
    private Literals() {}

    static String text(@Nullable String value) {
        // A zero character would end the statement.
        return value == null ? "NULL" : "'" + value.replace("'", "''").replace("\0", "' || chr(0) || '") + "'";
    }

    static String list(List<? extends @Nullable String> values) {
        return values.stream().map(Literals::text).collect(Collectors.joining(", ", "[", "]"));
    }
}
