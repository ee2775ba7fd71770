package dev.autoload.target.sql;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Tells which of the rows that a write deletes come back among those that it inserts. Columns are quoted.
 *
 * @param given a temporary table with the new rows, numbered in {@code _autoload_row}
 * @param columns those that the new rows have
 * @param mergeKey empty where the write has none that names a row
 * @param key the columns that are compared
 * @param same the condition that the stored row {@code t} is the new row {@code s}
 * @param isKey false when a stored row that matches no new row may still be among them
 */
record RowMatch(
        ReferencedTable table,
        TempTables temps,
        String given,
        List<String> columns,
        List<String> mergeKey,
        List<String> key,
        String same,
        boolean isKey) {
    /** Matches by the best key that the new rows have, or else by all their values. */
    static RowMatch of(
            ReferencedTable table,
            ColumnMapping plan,
            TempTables temps,
            String given,
            List<String> columns,
            List<String> mergeKey)
            throws SQLException {
        List<List<String>> keys = new ArrayList<>(table.uniqueKeys());
        keys.add(mergeKey);
        table.references().forEach(reference -> keys.add(reference.columns()));
        keys.removeIf(key -> key.isEmpty() || !columns.containsAll(key));
        for (List<String> key : keys) {
            if (temps.withNulls(given, key).isEmpty()) {
                return new RowMatch(
                        table, temps, given, columns, mergeKey, key, temps.sameKey(key, column -> false), true);
            }
        }
        List<String> values = plan.columns().stream()
                .filter(column -> column.attribute() != null && column.type().isComparable())
                .map(ColumnMapping.Column::quoted)
                .filter(columns::contains)
                .toList();
        if (!keys.isEmpty()) {
            List<String> key = keys.get(0);
            String whole = key.stream()
                    .map(column -> " AND s." + column + " IS NOT NULL")
                    .collect(Collectors.joining());
            return new RowMatch(
                    table, temps, given, columns, mergeKey, key, temps.sameKey(key, column -> false) + whole, false);
        }
        return values.isEmpty()
                ? new RowMatch(table, temps, given, columns, mergeKey, List.of(), "1 = 0", false)
                : new RowMatch(
                        table,
                        temps,
                        given,
                        columns,
                        mergeKey,
                        values,
                        temps.sameKey(values, temps.withNulls(given, values)::contains),
                        false);
    }

    /** Returns the new rows, with {@code _autoload_stays} set for each that matches one old row and no other stored one. */
    String paired(String old) throws SQLException {
        List<String> by = key.isEmpty() ? List.of("_autoload_row") : key;
        String keys = temps.keep(
                "r.*",
                "(SELECT %s, _autoload_row AS _autoload_new, count(*) OVER (%s) AS _autoload_twins FROM %s) r"
                                .formatted(String.join(", ", by), temps.byKey(by), given)
                        + " WHERE _autoload_twins = 1",
                by);
        String matches =
                "(SELECT s._autoload_new FROM %s t JOIN %s s ON %s GROUP BY s._autoload_new HAVING count(*) = 1)";
        String pairs = matches.formatted(old, keys, same);
        if (!table.isUnique(key)) {
            pairs = "(SELECT a._autoload_new FROM %s a JOIN %s b ON a._autoload_new = b._autoload_new)"
                    .formatted(pairs, matches.formatted(table.name(), keys, same));
        }
        return temps.keep(
                TempTables.of("r", columns)
                        + ", r._autoload_row, CASE WHEN m._autoload_new IS NULL THEN 0 ELSE 1 END AS _autoload_stays",
                "%s r LEFT JOIN (SELECT DISTINCT _autoload_new FROM %s p) m ON m._autoload_new = r._autoload_row"
                        .formatted(given, pairs),
                by);
    }

    /** Throws when rows refer to one that is about to be deleted, although it may be among the new rows. */
    void checkThatTheyLeave(String leaving) throws SQLException {
        Session session = table.session();
        for (ForeignKey reference : table.references()) {
            boolean isGiven = columns.containsAll(reference.columns());
            Set<String> doubts = new LinkedHashSet<>();
            doubts.add(isKey ? isIn(given, key) : "EXISTS (SELECT 1 FROM " + given + ")");
            if (!isGiven && !mergeKey.isEmpty() && isUniqueInGiven(mergeKey)) {
                doubts.add(isIn(given, mergeKey));
            }
            givenUniqueKeys().forEach(unique -> doubts.add(isIn(given, unique)));
            doubts.addAll(isGiven ? List.of(isIn(given, reference.columns())) : List.of());
            // MariaDB acts for each deleted row, even if another has the same value.
            doubts.addAll(table.isUnique(reference.columns()) ? List.of() : List.of("1 = 1"));
            for (String doubt : reference.actsOnDelete() || !isGiven ? doubts : Set.<String>of()) {
                String rows = "SELECT 1 FROM " + leaving + " t WHERE " + doubt;
                if (session.finds(rows + " LIMIT 1")
                        && session.finds(rows + " AND " + reference.refersToRow(session.dialect()) + " LIMIT 1")) {
                    throw table.broken(
                            reference,
                            "The load would delete a row that is referred to, and that may be among the new rows under"
                                    + " another key. Give the table a unique key on columns that its files have, and"
                                    + " keep each row's value of it; or delete the referring rows first.");
                }
            }
        }
    }

    /** The columns of the old rows that matching and checking read. */
    List<String> columnsRead() {
        Set<String> read = new LinkedHashSet<>(key);
        read.addAll(table.referencedColumns());
        read.addAll(mergeKey);
        givenUniqueKeys().forEach(read::addAll);
        return List.copyOf(read);
    }

    private List<List<String>> givenUniqueKeys() {
        return table.uniqueKeys().stream().filter(columns::containsAll).toList();
    }

    private boolean isUniqueInGiven(List<String> some) throws SQLException {
        return !table.session()
                .finds("SELECT 1 FROM (SELECT count(*) OVER (%s) AS n FROM %s) r WHERE n > 1 LIMIT 1"
                        .formatted(temps.byKey(some), given));
    }

    private static String isIn(String other, List<String> columns) {
        return "(%s) IN (SELECT %s FROM %s)".formatted(TempTables.of("t", columns), String.join(", ", columns), other);
    }
}
