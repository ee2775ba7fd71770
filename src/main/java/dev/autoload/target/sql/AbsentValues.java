package dev.autoload.target.sql;

import dev.autoload.convert.event.EventColumns;
import dev.autoload.target.Lineage;
import dev.autoload.target.Merge;
import dev.autoload.type.DataType.Scalar;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Gives the rows of an upsert, in the columns that their files lack, the values that their keys had before them. */
record AbsentValues(SqlDialect dialect, TempTables temps, ColumnMapping plan, Merge merge) {
    private static final String FILE = Lineage.ORDER_FILE;

    /**
     * Returns a temporary table with the completed rows.
     *
     * @param rows a table with one row for each key and file, numbered in {@code _autoload_row}
     * @param stored joins those rows, as {@code s}, to the stored rows of their keys, as {@code t}
     * @param hasTwins a key is stored several times, and so has the greatest of its values
     */
    String fill(String rows, List<String> columns, String stored, boolean hasTwins) throws SQLException {
        String byKey = temps.byKey(merge.key().stream().map(plan::quoted).toList());
        Map<String, String> own = new LinkedHashMap<>();
        columns.forEach(column -> own.put(column, "r." + column));
        Map<String, String> carried = new LinkedHashMap<>(own);
        Map<List<Integer>, String> runs = new LinkedHashMap<>();
        List<String> before = new ArrayList<>(List.of("s._autoload_row"));
        merge.absent().forEach((name, files) -> {
            String column = plan.quoted(name);
            if (!columns.contains(column)) {
                return;
            }
            before.add((hasTwins ? greatest(name) : "t." + column) + " AS " + column);
            String ifDeleted = columns.contains(EventColumns.DELETES.name())
                    ? " WHEN r." + EventColumns.DELETES.name() + " IS NOT NULL THEN NULL"
                    : "";
            // DuckDB has no CASE for an array of fixed size, but has for a list that holds one.
            String choice = plan.find(name).orElseThrow().type().hasFixedList()
                    ? "(CASE%s WHEN %s THEN [v.%s] ELSE [r.%s] END)[1]"
                    : "CASE%s WHEN %s THEN v.%s ELSE r.%s END";
            String isLacking = "r.%s IN (%s) AND v._autoload_row IS NOT NULL".formatted(FILE, listOf(files));
            own.put(column, choice.formatted(ifDeleted, isLacking, column, column));
            if (!merge.isAlwaysAbsent(name)) {
                // Each file that has the column starts a run of rows, which all get the value of the first.
                String run = runs.computeIfAbsent(files, unused -> "_autoload_run_" + runs.size());
                carried.put(column, "first_value(r.%s) OVER (%s, %s ORDER BY %s)".formatted(column, byKey, run, FILE));
            }
        });
        String ownRows = """
                SELECT %s FROM %s r LEFT JOIN (SELECT %s, row_number() OVER (PARTITION BY s._autoload_row) AS _autoload_nth
                FROM %s) v ON v._autoload_row = r._autoload_row AND v._autoload_nth = 1
                """.formatted(TempTables.named(own), rows, String.join(", ", before), stored);
        if (runs.isEmpty()) {
            return temps.keep(ownRows);
        }
        String numbers = runs.entrySet().stream()
                .map(run -> "count(CASE WHEN %s NOT IN (%s) THEN 1 END) OVER (%s ORDER BY %s) AS %s"
                        .formatted(FILE, listOf(run.getKey()), byKey, FILE, run.getValue()))
                .collect(Collectors.joining(", "));
        return temps.keep(
                "SELECT %s FROM (SELECT r.*, %s FROM (%s) r) r".formatted(TempTables.named(carried), numbers, ownRows));
    }

    private String greatest(String name) {
        ColumnMapping.Column column = plan.find(name).orElseThrow();
        String value = "t." + column.quoted();
        boolean isText =
                column.field().type() == Scalar.STRING || !column.type().isComparable();
        return "first_value(%s) OVER (PARTITION BY s._autoload_row ORDER BY %s IS NULL, %s DESC)"
                .formatted(value, value, isText ? dialect.inByteOrder(value) : value);
    }

    private static String listOf(List<Integer> files) {
        return files.stream().map(String::valueOf).collect(Collectors.joining(", "));
    }
}
