package dev.autoload.target.sql;

import static dev.autoload.target.sql.SqlFragments.valuesOf;

import dev.autoload.convert.event.EventColumns;
import dev.autoload.target.Merge;
import dev.autoload.target.MergeRule;
import dev.autoload.target.sql.WorkTables.WorkTable;
import dev.autoload.type.Field;
import dev.autoload.type.Lineage;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Carries out a {@link Merge} in a database's own SQL. It loads the batch into a stage, picks the rows that count,
 * compares them with the stored rows of their keys, and then updates, replaces or closes those. A row that is updated
 * in place keeps other people's columns and foreign keys.
 */
final class SqlMerge implements RowMerge {
    private static final String FILE = Lineage.ORDER_FILE;
    private static final String DELETES = EventColumns.DELETES.name();
    private static final String ROW = "_autoload_row";

    /** How many stored rows have a row's key. It is null for none. */
    private static final String MATCHES = "_autoload_matches";

    private static final String VERSION = "_autoload_version";
    private static final String NEXT_FILE = "_autoload_next";

    private final SqlSession session;
    private final WorkTables work;
    private final ColumnMapping mapping;
    private final Merge merge;
    private final BulkLoad load;
    private final RowChanges changes;
    private final List<String> key;
    private final String byKey;

    private final WorkTables.Stage stage;

    /** The stage's columns: those of the table, and those that order the rows and mark the deletes. */
    private final List<String> staged;

    /** The stage's rows once they have values in the columns that their files lack. It is null if none lacks any. */
    private final @Nullable WorkTable completed;

    /** The keys whose stored rows are deleted. It is null if the merge deletes none. */
    private final @Nullable WorkTable deletedKeys;

    private final WorkTable candidates;
    private final WorkTable winners;

    /** The table that the rows are picked from: the stage, or its completed rows. */
    private WorkTable batch;

    /** The condition that {@code s} has the key of a stored row {@code t} that the commit has not removed. */
    private String storedKey = "";

    /** Creates the work tables, and changes no row. */
    SqlMerge(WorkTables work, ColumnMapping mapping, Merge merge, BulkLoad load, RowChanges changes)
            throws SQLException {
        this.session = work.session();
        this.work = work;
        this.mapping = mapping;
        this.merge = merge;
        this.load = load;
        this.changes = changes;
        this.key = mapping.quoted(merge.key());
        this.byKey = work.partitionBy(key);

        List<Field> unstored = new ArrayList<>(hasDeletes() ? List.of(EventColumns.DELETES) : List.of());
        unstored.addAll(merge.isOrdered() ? Lineage.ORDER : List.of());
        this.stage = work.createStage(load, unstored);
        this.staged = stage.load().columnNames();
        this.batch = stage.table();

        String model = batch.toString();
        boolean deletesKeys = hasDeletes() || merge.rule().stored() == MergeRule.Stored.REPLACE;
        this.completed = merge.absent().isEmpty() ? null : work.create(model, staged);
        this.deletedKeys = deletesKeys ? work.createKeyed(model, key) : null;
        this.candidates = work.createKeyed(model, staged, ROW);
        this.winners = work.createKeyed(model, staged, ROW, MATCHES, VERSION, NEXT_FILE);
    }

    /** Returns the table's columns that the merge gives values to when it inserts a row. */
    static List<String> insertedColumns(ColumnMapping mapping, Merge merge, BulkLoad load) {
        List<String> period = merge.keepsVersions() ? List.of(merge.startColumn(), merge.endColumn()) : List.of();
        return Stream.concat(load.columnNames().stream(), mapping.quoted(period).stream())
                .distinct()
                .toList();
    }

    @Override
    public void apply() throws SQLException, IOException {
        stage.fill(session);
        storedKey = work.sameKey(key, batch.columnsWithNulls(key)) + changes.andRemains();
        // An update in place can simply skip the columns that no file has.
        if (merge.keepsVersions() || !merge.absent().keySet().stream().allMatch(merge::isAlwaysAbsent)) {
            completeRows();
        }
        switch (merge.rule().stored()) {
            case UPDATE -> updateRows();
            case REPLACE -> replaceRows();
            case CLOSE -> addVersions();
            case MIRROR -> throw new IllegalArgumentException("SqlMirror carries out " + merge.rule());
        }
    }

    private void updateRows() throws SQLException {
        findWinners(picked() + unlessDeleted(), Map.of());
        // An earlier append may have left a key in the table more than once. Such rows are deleted, and not updated.
        boolean hasTwins = hasTwins();
        if (hasTwins && completeRows()) {
            findWinners(picked() + unlessDeleted(), Map.of());
        }
        if (hasDeletes()) {
            deleteKeys(picked() + " AND " + DELETES + " IS NOT NULL");
        }
        if (hasTwins) {
            changes.delete(winners.toString(), storedKey + " AND s." + MATCHES + " > 1");
        }
        Map<String, String> values = new LinkedHashMap<>();
        mapping.columns().forEach(column -> values.put(column.quoted(), "NULL"));
        values.putAll(incomingValues());
        key.forEach(values::remove);
        merge.absent().keySet().stream()
                .filter(merge::isAlwaysAbsent)
                .forEach(column -> values.remove(mapping.quoted(column)));
        changes.update(winners.toString(), values, storedKey + " AND s." + MATCHES + " = 1");
        changes.insert(incomingValues(), winners + " s WHERE coalesce(" + MATCHES + ", 0) <> 1");
    }

    private void replaceRows() throws SQLException {
        deleteKeys(firstOfEach(byKey, FILE));
        changes.insert(incomingValues(), picked() + unlessDeleted());
    }

    private void addVersions() throws SQLException {
        String byFile = byKey + " ORDER BY " + FILE;
        findWinners(
                picked(),
                Map.of(
                        VERSION, "row_number() OVER (" + byFile + ")",
                        NEXT_FILE, "lead(" + FILE + ") OVER (" + byFile + ")"));
        String end = mapping.quoted(merge.endColumn());
        changes.update(
                winners.toString(),
                Map.of(end, loadTimeOf("s." + FILE)),
                "%s AND s.%s = 1 AND s.%s > 0".formatted(currentKey(), VERSION, MATCHES));
        Map<String, String> values = incomingValues();
        values.put(mapping.quoted(merge.startColumn()), loadTimeOf(FILE));
        values.put(end, loadTimeOf(NEXT_FILE));
        changes.insert(values, winners + " s");
    }

    /** Returns the incoming rows that count. Like the methods that it calls, it returns a source {@code s} with a WHERE. */
    private String picked() {
        return switch (merge.rule().incoming()) {
            case ONLY_ROW -> batch + " s WHERE 1 = 1";
            case BEST_ROW -> firstOfEach(byKey, orderBy(merge.precedence()));
            case BEST_ROW_OF_EACH_FILE -> bestOfEachFile();
            case ROWS_OF_LAST_FILE ->
                "(SELECT r.*, max(%s) OVER (%s) AS _autoload_last FROM %s r) s WHERE %s = _autoload_last"
                        .formatted(FILE, byKey, batch, FILE);
        };
    }

    private String firstOfEach(String partition, String order) {
        return "(SELECT r.*, row_number() OVER (%s ORDER BY %s) AS _autoload_pick FROM %s r) s WHERE _autoload_pick = 1"
                .formatted(partition, order, batch);
    }

    /** Returns the best row of each key and file, if it beats those of the files before. */
    private String bestOfEachFile() {
        String best = firstOfEach(byKey + ", " + FILE, orderBy(merge.precedenceInFile()));
        if (!merge.isByTimestamp()) {
            return best;
        }
        String byFile = byKey + " ORDER BY " + FILE;
        return """
                (SELECT s.*, row_number() OVER (%s) AS _autoload_nth,
                  max(%s) OVER (%s ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS _autoload_earlier
                FROM %s) s WHERE (_autoload_nth = 1 OR %s)
                """.formatted(byFile, timestamp(), byFile, best, isLater(timestamp(), "_autoload_earlier"));
    }

    private String orderBy(List<Merge.SortKey> order) {
        return order.stream()
                .map(sort -> (sort.column().equals(merge.timestamp())
                                ? timestamp() + " IS NULL, " + timestamp()
                                : sort.column())
                        + (sort.isDescending() ? " DESC" : ""))
                .collect(Collectors.joining(", "));
    }

    /** Fills {@link #winners} with those of the rows that beat the stored rows of their key, and with some more values. */
    private void findWinners(String rows, Map<String, String> more) throws SQLException {
        Map<String, String> numbered = valuesOf("s", staged);
        numbered.put(ROW, "row_number() OVER ()");
        candidates.fill(numbered, rows, key);

        boolean byTime = merge.isByTimestamp();
        String compared = """
                %s r LEFT JOIN (SELECT s._autoload_row, count(*) AS _autoload_matches %s
                FROM %s t JOIN %s s ON %s GROUP BY s._autoload_row) m ON m._autoload_row = r._autoload_row %s
                """.formatted(
                candidates,
                byTime ? ", max(t." + timestamp() + ") AS _autoload_newest" : "",
                load.table(),
                candidates,
                currentKey(),
                byTime
                        ? "WHERE m._autoload_matches IS NULL OR " + isLater("r." + timestamp(), "m._autoload_newest")
                        : "");
        Map<String, String> values = valuesOf("r", staged);
        values.put(ROW, "r." + ROW);
        values.put(MATCHES, "m." + MATCHES);
        values.putAll(more);
        winners.fill(values, compared, key);
    }

    private boolean hasTwins() throws SQLException {
        return session.hasRows(winners + " WHERE " + MATCHES + " > 1");
    }

    /**
     * Leaves in the batch the rows that take effect, each with its key's values in the columns that its file lacks.
     * Returns false if there was nothing to complete.
     */
    private boolean completeRows() throws SQLException {
        if (completed == null || batch == completed) {
            return false;
        }
        findWinners(bestOfEachFile(), Map.of());
        String stored = "%s t JOIN %s s ON %s".formatted(load.table(), winners, currentKey());
        new AbsentValues(session.dialect(), mapping, merge, byKey).fill(completed, staged, winners, stored, hasTwins());
        batch = completed;
        return true;
    }

    private void deleteKeys(String rows) throws SQLException {
        WorkTable keys = Objects.requireNonNull(deletedKeys);
        keys.fill(valuesOf("s", key), rows, key);
        changes.delete(keys.toString(), storedKey);
    }

    private boolean hasDeletes() {
        return load.files().schema().fields().contains(EventColumns.DELETES);
    }

    private String unlessDeleted() {
        return hasDeletes() ? " AND " + DELETES + " IS NULL" : "";
    }

    private Map<String, String> incomingValues() {
        return valuesOf("s", load.columnNames());
    }

    /** Returns {@link #storedKey} for the current versions only, where the table keeps old ones. */
    private String currentKey() {
        return storedKey + (merge.keepsVersions() ? " AND t." + mapping.quoted(merge.endColumn()) + " IS NULL" : "");
    }

    // A null timestamp is earlier than any other.
    private static String isLater(String time, String other) {
        return "(%s > %s OR (%s IS NOT NULL AND %s IS NULL))".formatted(time, other, time, other);
    }

    private String timestamp() {
        return mapping.quoted(Objects.requireNonNull(merge.timestamp()));
    }

    private String loadTimeOf(String file) {
        return IntStream.range(0, merge.loadTimes().size())
                .mapToObj(i -> "WHEN " + i + " THEN "
                        + session.dialect().timestamp(merge.loadTimes().get(i)))
                .collect(Collectors.joining(" ", "CASE " + file + " ", " END"));
    }
}
