package dev.autoload.target.sql;

import static dev.autoload.target.sql.SqlFragments.valuesOf;

import dev.autoload.target.Merge;
import dev.autoload.target.sql.WorkTables.WorkTable;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Makes a table equal to a batch that has one row for each key, in a database's own SQL. No statement writes a row that
 * is already as the batch has it.
 */
final class SqlMirror implements RowMerge {
    private static final String ROW = "_autoload_row";

    /** How many stored rows have a row's key. */
    private static final String MATCHES = "_autoload_matches";

    private final WorkTables work;
    private final SqlDialect dialect;
    private final ColumnMapping mapping;
    private final Merge merge;
    private final BulkLoad load;
    private final RowChanges changes;
    private final List<String> key;
    private final WorkTables.Stage stage;
    private final WorkTable incoming;

    /** The incoming rows that are new, or differ from what is stored under their key. */
    private final WorkTable changed;

    /** Creates the work tables, and changes no row. */
    SqlMirror(WorkTables work, ColumnMapping mapping, Merge merge, BulkLoad load, RowChanges changes)
            throws SQLException {
        this.work = work;
        this.dialect = work.session().dialect();
        this.mapping = mapping;
        this.merge = merge;
        this.load = load;
        this.changes = changes;
        this.key = mapping.quoted(merge.key());
        this.stage = work.createStage(load, List.of());
        this.incoming = work.createKeyed(load.table(), load.columnNames(), ROW);
        this.changed = work.createKeyed(load.table(), load.columnNames(), MATCHES);
    }

    @Override
    public void apply() throws SQLException, IOException {
        stage.fill(work.session());
        Map<String, String> numbered = valuesOf("s", load.columnNames());
        numbered.put(ROW, "row_number() OVER ()");
        incoming.fill(numbered, stage.table() + " s", key);
        String sameKey = sameKey();
        findChanged(sameKey);

        changes.delete(SqlFragments.ONE_ROW, "NOT EXISTS (SELECT 1 FROM %s s WHERE %s)".formatted(incoming, sameKey));
        if (work.session().hasRows(changed + " WHERE " + MATCHES + " > 1")) {
            changes.delete(changed.toString(), sameKey + " AND s." + MATCHES + " > 1");
        }
        Map<String, String> values = new LinkedHashMap<>();
        mapping.columns().forEach(column -> values.put(column.quoted(), "NULL"));
        values.putAll(valuesOf("s", load.columnNames()));
        key.forEach(values::remove);
        changes.update(changed.toString(), values, sameKey + " AND s." + MATCHES + " = 1");
        changes.insert(valuesOf("s", load.columnNames()), changed + " s WHERE " + MATCHES + " <> 1");
    }

    /** Texts that only their column's collation takes for equal are different keys, or one of them would be lost. */
    private String sameKey() throws SQLException {
        StringBuilder condition = new StringBuilder(work.sameKey(key, incoming.columnsWithNulls(key)));
        for (ColumnMapping.Column column : mapping.columns()) {
            if (key.contains(column.quoted()) && column.type().kind() == SqlType.Kind.TEXT) {
                condition.append(" AND NOT ").append(differs(column));
            }
        }
        return condition.toString();
    }

    private void findChanged(String sameKey) throws SQLException {
        Map<String, String> values = valuesOf("r", load.columnNames());
        values.put(MATCHES, "coalesce(m." + MATCHES + ", 0)");
        String rows = """
                %s r LEFT JOIN (SELECT s._autoload_row, count(*) AS _autoload_matches,
                  max(CASE WHEN %s THEN 1 ELSE 0 END) AS _autoload_differs
                FROM %s t JOIN %s s ON %s GROUP BY s._autoload_row) m ON m._autoload_row = r._autoload_row
                WHERE coalesce(m._autoload_matches, 0) <> 1 OR m._autoload_differs = 1
                """.formatted(incoming, anyDifference(), load.table(), incoming, sameKey);
        changed.fill(values, rows, key);
    }

    /** Returns the condition that the stored row {@code t} is not the incoming row {@code s} of the same key. */
    private String anyDifference() {
        List<String> loaded = load.columnNames();
        List<String> differences = new ArrayList<>(List.of("1 = 0"));
        for (ColumnMapping.Column column : mapping.columns()) {
            String name = column.quoted();
            boolean isCompared =
                    merge.uncompared().stream().noneMatch(column.field().name()::equalsIgnoreCase);
            if (isCompared && !key.contains(name)) {
                differences.add(loaded.contains(name) ? differs(column) : "t." + name + " IS NOT NULL");
            } else if (!isCompared && loaded.contains(name)) {
                differences.add("(t.%s IS NULL AND s.%s IS NOT NULL)".formatted(name, name));
            }
        }
        return String.join(" OR ", differences);
    }

    private String differs(ColumnMapping.Column column) {
        return "(" + dialect.differsAsStored(column.type(), "t." + column.quoted(), "s." + column.quoted()) + ")";
    }
}
