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
 * @param columns those that it refers to
 * @param actsOnDelete by CASCADE, SET NULL or SET DEFAULT, like {@code actsOnUpdate}
 */
record ForeignKey(
        TableId child, List<String> childColumns, List<String> columns, boolean actsOnDelete, boolean actsOnUpdate) {

    static List<ForeignKey> to(Session session, TableId table, CatalogTable catalog) throws SQLException {
        SqlDialect dialect = session.dialect();
        return byKey(dialect.foreignKeysTo(session, table)).stream()
                .map(rows -> new ForeignKey(
                        new TableId(rows.get(0).get(1), rows.get(0).get(2)),
                        rows.stream().map(row -> dialect.quote(row.get(3))).toList(),
                        rows.stream()
                                .map(row -> catalog.column(row.get(4)).orElseThrow())
                                .map(column -> dialect.quote(column.name()))
                                .toList(),
                        !rows.get(0).get(5).isEmpty(),
                        !rows.get(0).get(6).isEmpty()))
                .toList();
    }

    /** The table's unique keys, the primary one first. Only those can be referred to, except in MariaDB. */
    static List<List<String>> uniqueKeysOf(Session session, TableId table) throws SQLException {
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

    /** The condition that some row refers to the row {@code t}. */
    String refersToRow(SqlDialect dialect) {
        return "(%s) IN (SELECT %s FROM %s)"
                .formatted(TempTables.of("t", columns), String.join(", ", childColumns), dialect.table(child));
    }
}
