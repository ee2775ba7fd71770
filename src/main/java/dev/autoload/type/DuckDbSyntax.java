package dev.autoload.type;

import dev.autoload.type.DataType.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Spells types and names in DuckDB's SQL, for DuckDB as a target and as the engine of a query. */
public final class DuckDbSyntax {
    private DuckDbSyntax() {}

    public static String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /** Splits at the commas that are in neither quotes nor parentheses. */
    public static List<String> splitAtCommas(String text) {
        List<String> items = new ArrayList<>();
        int start = 0;
        int depth = 0;
        char quote = 0;
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            if (quote != 0) {
                quote = next == quote ? 0 : quote;
            } else if (next == '"' || next == '\'') {
                quote = next;
            } else if (next == '(' || next == ')') {
                depth += next == '(' ? 1 : -1;
            } else if (next == ',' && depth == 0) {
                items.add(text.substring(start, i).strip());
                start = i + 1;
            }
        }
        items.add(text.substring(start).strip());
        return items;
    }

    public static String nameOf(DataType type) {
        if (type instanceof DataType.Struct struct) {
            return struct.fields().stream()
                    .map(field -> quote(field.name()) + " " + nameOf(field.type()))
                    .collect(Collectors.joining(", ", "STRUCT(", ")"));
        }
        if (!(type instanceof Scalar scalar)) {
            return type instanceof DataType.ListOf list
                    ? nameOf(list.element()) + "[]"
                    : type.toString().toUpperCase(Locale.ROOT);
        }
        return switch (scalar) {
            case STRING -> "VARCHAR";
            case BYTE -> "TINYINT";
            case SHORT -> "SMALLINT";
            case LONG -> "BIGINT";
            case TIMESTAMP -> "TIMESTAMPTZ";
            case BINARY -> "BLOB";
            case BOOLEAN, INT, FLOAT, DOUBLE, DATE -> type.toString().toUpperCase(Locale.ROOT);
        };
    }
}
