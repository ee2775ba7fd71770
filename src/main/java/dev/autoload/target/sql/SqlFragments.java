package dev.autoload.target.sql;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Builds the lists that SQL statements are made of. A map holds an expression for each column, in order. */
public final class SqlFragments {
    /** A source to join with when a condition needs none. */
    static final String ONE_ROW = "(SELECT 1 AS _autoload_one)";

    private SqlFragments() {}

    /** Returns {@code t.a, t.b} for the alias {@code t}. */
    static String qualified(String alias, Collection<String> columns) {
        return String.join(", ", valuesOf(alias, columns).values());
    }

    /** Maps each column to its value in the table with this alias. The caller may change the map. */
    static Map<String, String> valuesOf(String alias, Collection<String> columns) {
        Map<String, String> values = new LinkedHashMap<>();
        columns.forEach(column -> values.put(column, alias + "." + column));
        return values;
    }

    /** Returns {@code x AS a, y AS b}. */
    static String aliased(Map<String, String> values) {
        return values.entrySet().stream()
                .map(value -> value.getValue() + " AS " + value.getKey())
                .collect(Collectors.joining(", "));
    }

    /** Returns {@code a = x, b = y}, with the prefix before each column. */
    public static String assignments(String prefix, Map<String, String> values) {
        return values.entrySet().stream()
                .map(value -> prefix + value.getKey() + " = " + value.getValue())
                .collect(Collectors.joining(", "));
    }

    public static String caseOf(Map<String, String> valuesByCondition, String otherwise) {
        return valuesByCondition.entrySet().stream()
                .map(choice -> " WHEN " + choice.getKey() + " THEN " + choice.getValue())
                .collect(Collectors.joining("", "CASE", " ELSE " + otherwise + " END"));
    }

    /** Cuts values into lists that are short enough for the parameters of one statement. */
    static List<List<String>> inStatements(List<String> values) {
        List<List<String>> slices = new ArrayList<>();
        for (int first = 0; first < values.size(); first += SqlSession.MOST_PARAMETERS) {
            slices.add(values.subList(first, Math.min(first + SqlSession.MOST_PARAMETERS, values.size())));
        }
        return slices;
    }
}
