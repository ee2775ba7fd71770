package dev.autoload.target.sql;

import dev.autoload.convert.event.EventColumns;
import dev.autoload.target.Merge;
import dev.autoload.target.sql.WorkTables.WorkTable;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.Lineage;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Gives the rows of an upsert, in the columns that their files lack, the values that their keys had before them.
 *
 * @param byKey the clause of a window that groups the rows of a key
 */
record AbsentValues(SqlDialect dialect, ColumnMapping mapping, Merge merge, String byKey) {
    private static final String FILE = Lineage.ORDER_FILE;
    private static final String DELETES = EventColumns.DELETES.name();

    /**
     * Fills a table with the completed rows.
     *
     * @param rows has one row for each key and file, numbered in {@code _autoload_row}
     * @param stored joins those rows, as {@code s}, to the stored rows of their keys, as {@code t}
     * @param hasTwins whether a key is stored several times, and so has the greatest of its values
     */
    void fill(WorkTable completed, List<String> columns, WorkTable rows, String stored, boolean hasTwins)
            throws SQLException {
        Map<String, String> own = SqlFragments.valuesOf("r", columns);
        Map<String, String> carried = new LinkedHashMap<>(own);
        Map<List<Integer>, String> runs = new LinkedHashMap<>();
        List<String> before = new ArrayList<>(List.of("s._autoload_row"));
        merge.absent().forEach((name, files) -> {
            ColumnMapping.Column absent = mapping.find(name).orElseThrow();
            String column = absent.quoted();
            if (!columns.contains(column)) {
                return;
            }
            before.add((hasTwins ? greatest(absent) : "t." + column) + " AS " + column);
            Map<String, String> choices = new LinkedHashMap<>();
            if (columns.contains(DELETES)) {
                choices.put("r." + DELETES + " IS NOT NULL", "NULL");
            }
            choices.put("r.%s IN (%s) AND v._autoload_row IS NOT NULL".formatted(FILE, listOf(files)), "v." + column);
            own.put(column, dialect.choose(absent.type(), choices, "r." + column));
            if (!merge.isAlwaysAbsent(name)) {
                // Each file that has the column starts a run of rows, which all get the value of the first.
                String run = runs.computeIfAbsent(files, unused -> "_autoload_run_" + runs.size());
                carried.put(column, "first_value(r.%s) OVER (%s, %s ORDER BY %s)".formatted(column, byKey, run, FILE));
            }
        });
        String withStored = """
                %s r LEFT JOIN (SELECT %s, row_number() OVER (PARTITION BY s._autoload_row) AS _autoload_nth
                FROM %s) v ON v._autoload_row = r._autoload_row AND v._autoload_nth = 1
                """.formatted(rows, String.join(", ", before), stored);
        if (runs.isEmpty()) {
            completed.fill(own, withStored);
            return;
        }
        String numbers = runs.entrySet().stream()
                .map(run -> "count(CASE WHEN %s NOT IN (%s) THEN 1 END) OVER (%s ORDER BY %s) AS %s"
                        .formatted(FILE, listOf(run.getKey()), byKey, FILE, run.getValue()))
                .collect(Collectors.joining(", "));
        completed.fill(
                carried,
                "(SELECT r.*, %s FROM (SELECT %s FROM %s) r) r"
                        .formatted(numbers, SqlFragments.aliased(own), withStored));
    }

    private String greatest(ColumnMapping.Column column) {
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
