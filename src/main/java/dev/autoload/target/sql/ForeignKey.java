package dev.autoload.target.sql;

import dev.autoload.spec.TableId;
import java.sql.SQLException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A foreign key that refers to the table being written. Columns are quoted.
 *
 * @param columns the columns that it refers to
 * @param actsOnDelete whether it has CASCADE, SET NULL or SET DEFAULT for a delete, as {@code actsOnUpdate} for an update
 * @param cascadesDelete whether that action is CASCADE
 */
record ForeignKey(
        TableId child,
        List<String> childColumns,
        List<String> columns,
        boolean actsOnDelete,
        boolean cascadesDelete,
        boolean actsOnUpdate) {
    static List<ForeignKey> to(SqlSession session, TableId table, DeclaredTable declared) throws SQLException {
        SqlDialect dialect = session.dialect();
        return byKey(dialect.foreignKeysTo(session, table)).stream()
                .map(rows -> new ForeignKey(
                        new TableId(rows.get(0).get(1), rows.get(0).get(2)),
                        rows.stream().map(row -> dialect.quote(row.get(3))).toList(),
                        rows.stream()
                                .map(row -> declared.column(row.get(4)).orElseThrow())
                                .map(column -> dialect.quote(column.name()))
                                .toList(),
                        !rows.get(0).get(5).isEmpty(),
                        rows.get(0).get(5).equals("CASCADE"),
                        !rows.get(0).get(6).isEmpty()))
                .toList();
    }

    /** Returns the table's unique keys, the primary one first. In most databases only those can be referred to. */
    static List<List<String>> uniqueKeysOf(SqlSession session, TableId table) throws SQLException {
        SqlDialect dialect = session.dialect();
        return byKey(dialect.uniqueKeys(session, table)).stream()
                .map(rows -> rows.stream().map(row -> dialect.quote(row.get(1))).toList())
                .toList();
    }

    private static Collection<List<List<String>>> byKey(List<List<String>> rows) {
        return rows.stream()
                .collect(Collectors.groupingBy(row -> row.get(0), LinkedHashMap::new, Collectors.toList()))
                .values();
    }

    /** Tells whether it refers to these columns or to some of them, and so may need their index. */
    boolean mayNeed(List<String> key) {
        return key.containsAll(columns);
    }

    /** Returns the condition that some row refers to the row {@code t}. */
    String refersToRow(SqlDialect dialect) {
        return "(%s) IN (SELECT %s FROM %s)"
                .formatted(SqlFragments.qualified("t", columns), String.join(", ", childColumns), dialect.table(child));
    }
}
