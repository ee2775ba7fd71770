package dev.autoload.target.sql;

import dev.autoload.convert.event.EventColumns;
import dev.autoload.spec.WriteStrategy;
import dev.autoload.target.Lineage;
import dev.autoload.target.Merge;
import dev.autoload.type.Field;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The merge strategies in a database's own SQL, through temporary tables. Each gives what loading the batch's files one
 * by one would. A row that is replaced is updated in place, so it keeps other people's columns and foreign keys.
 */
final class SqlMerge {
    private static final String FILE = Lineage.ORDER_FILE;
    private static final String DELETES = EventColumns.DELETES.name();
    private static final String LAST_IN_FILE = Lineage.ORDER_LINE + " DESC, " + Lineage.ORDER_INDEX + " DESC";

    private final Session session;
    private final SqlDialect dialect;
    private final TempTables temps;
    private final ColumnMapping plan;
    private final Merge merge;
    private final Load load;
    private final RowChanges changes;
    private final String table;
    private final List<String> keys;
    /** What rows of the stage are grouped by. */
    private final String byKey;
    /** The table's columns that the stage has, and then those that order its rows and mark its deletes. */
    private final List<String> staged = new ArrayList<>();

    private String stage = "";
    private String sameKey = "";
    /** The same, for the rows of the table that the write has not removed. */
    private String storedKey = "";
    /** Whether the stage's rows have their values in the columns that their files lack. */
    private boolean isComplete;

    SqlMerge(Session session, TempTables temps, ColumnMapping plan, Merge merge, Load load, RowChanges changes) {
        this.session = session;
        this.dialect = session.dialect();
        this.temps = temps;
        this.plan = plan;
        this.merge = merge;
        this.load = load;
        this.changes = changes;
        this.table = load.table();
        this.keys = merge.key().stream().map(plan::quoted).toList();
        this.byKey = temps.byKey(keys);
        this.isComplete = merge.absent().isEmpty();
    }

    void apply() throws SQLException, IOException {
        fillStage();
        sameKey = temps.sameKey(keys, temps.withNulls(stage, keys)::contains);
        storedKey = sameKey + changes.andRemains();
        // An update in place can simply skip the columns that no file has.
        if (!isComplete
                && (merge.type() == WriteStrategy.Type.SCD2
                        || !merge.absent().keySet().stream().allMatch(merge::isAlwaysAbsent))) {
            completeStage();
        }
        mergeStage();
    }

    private void fillStage() throws SQLException, IOException {
        List<Field> more = new ArrayList<>(deletes() ? List.of(EventColumns.DELETES) : List.of());
        more.addAll(merge.type() == WriteStrategy.Type.CHANGES ? List.of() : Lineage.ORDER);
        Load filling = temps.stage(load, more);
        filling.send(session);
        stage = filling.table();
        staged.addAll(filling.asValues().keySet());
        dialect.analyse(session, stage);
    }

    private boolean deletes() {
        return load.parts().schema().fields().contains(EventColumns.DELETES);
    }

    private void mergeStage() throws SQLException {
        switch (merge.type()) {
            case UPSERT_BY_KEY -> deleteOrUpsert(first(byKey, FILE + " DESC, " + LAST_IN_FILE));
            case CHANGES -> deleteOrUpsert("SELECT * FROM " + stage);
            // A later file must be strictly later to win, while within a file the last row wins a tie.
            case UPSERT_BY_KEY_AND_TIMESTAMP ->
                upsert(first(byKey, latestFirst() + ", " + FILE + ", " + LAST_IN_FILE), true);
            case DELETE_THEN_INSERT, OVERWRITE_BY_PARTITION -> replaceKeys();
            case SCD2 -> addVersions();
            case APPEND, OVERWRITE, BY_SUFFIX -> throw new IllegalArgumentException(merge.type() + " is no merge");
        }
    }

    private void replaceKeys() throws SQLException {
        changes.delete(keep(String.join(", ", keys), "(" + first(byKey, FILE) + ") r"), storedKey);
        String lastFiles = "(SELECT r.*, max(%s) OVER (%s) AS _autoload_last FROM %s r) s WHERE %s = _autoload_last"
                .formatted(FILE, byKey, stage, FILE);
        changes.insert(load.asValues(), lastFiles + (deletes() ? " AND " + DELETES + " IS NULL" : ""));
    }

    private void deleteOrUpsert(String reduced) throws SQLException {
        if (!deletes()) {
            upsert(reduced, false);
            return;
        }
        String marked = "(" + reduced + ") r WHERE " + DELETES;
        changes.delete(keep(String.join(", ", keys), marked + " IS NOT NULL"), storedKey);
        upsert("SELECT * FROM " + marked + " IS NULL", false);
    }

    private void upsert(String reduced, boolean onlyLater) throws SQLException {
        String winners = keep("r.*", "(" + againstTable(reduced, onlyLater, "") + ") r");
        // An earlier append may have left a key in the table more than once.
        if (hasTwins(winners)) {
            if (!isComplete) {
                completeStage();
                upsert(first(byKey, FILE + " DESC") + (deletes() ? " AND " + DELETES + " IS NULL" : ""), onlyLater);
                return;
            }
            changes.delete(winners, storedKey + " AND s._autoload_matches > 1");
        }
        Map<String, String> values = new LinkedHashMap<>();
        plan.columns().forEach(column -> values.put(column.quoted(), "NULL"));
        load.columns().forEach(column -> values.put(column.name(), "s." + column.name()));
        keys.forEach(values::remove);
        merge.absent().keySet().stream()
                .filter(merge::isAlwaysAbsent)
                .forEach(column -> values.remove(plan.quoted(column)));
        changes.update(winners, values, storedKey + " AND s._autoload_matches = 1");
        changes.insert(load.asValues(), winners + " s WHERE coalesce(_autoload_matches, 0) <> 1");
    }

    private boolean hasTwins(String rows) throws SQLException {
        return session.finds("SELECT 1 FROM " + rows + " WHERE _autoload_matches > 1 LIMIT 1");
    }

    private void addVersions() throws SQLException {
        String end = plan.quoted(merge.endColumn());
        String byFile = byKey + " ORDER BY " + FILE;
        String winners = keep(
                "r.*, lead(%s) OVER (%s) AS _autoload_next, row_number() OVER (%s) AS _autoload_version"
                        .formatted(FILE, byFile, byFile),
                "(" + againstTable(rising(), true, isCurrent()) + ") r");
        changes.update(
                winners,
                Map.of(end, loadTime("s." + FILE)),
                storedKey + isCurrent() + " AND s._autoload_version = 1 AND s._autoload_matches > 0");
        Map<String, String> values = load.asValues();
        values.put(plan.quoted(merge.startColumn()), loadTime(FILE));
        values.put(end, loadTime("_autoload_next"));
        changes.insert(values, winners + " s");
    }

    private String isCurrent() {
        return merge.type() == WriteStrategy.Type.SCD2 ? " AND t." + plan.quoted(merge.endColumn()) + " IS NULL" : "";
    }

    /** The latest row of each key and file, if it is later than those of the files before. */
    private String rising() {
        String byFile = byKey + " ORDER BY " + FILE;
        return """
                SELECT * FROM (SELECT r.*, row_number() OVER (%s) AS _autoload_nth,
                  max(%s) OVER (%s ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS _autoload_earlier
                FROM (%s) r) r WHERE _autoload_nth = 1 OR %s
                """.formatted(
                        byFile,
                        timestamp(),
                        byFile,
                        first(byKey + ", " + FILE, latestFirst() + ", " + LAST_IN_FILE),
                        isLater(timestamp(), "_autoload_earlier"));
    }

    /** Leaves in the stage the rows that take effect, each with its key's values in the columns that its file lacks. */
    private void completeStage() throws SQLException {
        boolean byTime = merge.type() != WriteStrategy.Type.UPSERT_BY_KEY;
        String effective = byTime ? rising() : first(byKey + ", " + FILE, LAST_IN_FILE);
        String rows = keep("r.*", "(" + againstTable(effective, byTime, isCurrent()) + ") r");
        String stored = "%s t JOIN %s s ON %s".formatted(table, rows, storedKey + isCurrent());
        stage = new AbsentValues(dialect, temps, plan, merge).fill(rows, staged, stored, hasTwins(rows));
        dialect.analyse(session, stage);
        isComplete = true;
    }

    /** The rows with the number of their key's rows in the table; or only those that are later than all of these. */
    private String againstTable(String rows, boolean onlyLater, String condition) throws SQLException {
        String numbered = keep("r.*, row_number() OVER () AS _autoload_row", "(" + rows + ") r");
        return """
                SELECT m._autoload_matches, r._autoload_row, %s
                FROM %s r LEFT JOIN (SELECT s._autoload_row, count(*) AS _autoload_matches %s
                FROM %s t JOIN %s s ON %s GROUP BY s._autoload_row) m ON m._autoload_row = r._autoload_row %s
                """.formatted(
                TempTables.of("r", staged),
                numbered,
                onlyLater ? ", max(t." + timestamp() + ") AS _autoload_newest" : "",
                table,
                numbered,
                storedKey + condition,
                onlyLater
                        ? "WHERE m._autoload_matches IS NULL OR " + isLater("r." + timestamp(), "m._autoload_newest")
                        : "");
    }

    private String keep(String columns, String from) throws SQLException {
        return temps.keep(columns, from, keys);
    }

    private String first(String partition, String order) {
        return "SELECT * FROM (SELECT r.*, row_number() OVER (%s ORDER BY %s) AS _autoload_pick FROM %s r) r WHERE _autoload_pick = 1"
                .formatted(partition, order, stage);
    }

    // A null timestamp is earlier than any other.
    private static String isLater(String time, String other) {
        return "(%s > %s OR (%s IS NOT NULL AND %s IS NULL))".formatted(time, other, time, other);
    }

    private String latestFirst() {
        return timestamp() + " IS NULL, " + timestamp() + " DESC";
    }

    private String timestamp() {
        return plan.quoted(Objects.requireNonNull(merge.timestamp()));
    }

    private String loadTime(String file) {
        return IntStream.range(0, merge.loadTimes().size())
                .mapToObj(i -> "WHEN " + i + " THEN "
                        + dialect.timestamp(merge.loadTimes().get(i)))
                .collect(Collectors.joining(" ", "CASE " + file + " ", " END"));
    }
}
