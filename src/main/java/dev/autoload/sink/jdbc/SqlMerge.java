package dev.autoload.sink.jdbc;

import dev.autoload.convert.EventColumns;
import dev.autoload.engine.Lineage;
import dev.autoload.engine.Merge;
import dev.autoload.spec.TableId;
import dev.autoload.spec.WriteStrategy;
import dev.autoload.type.Field;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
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
    private static final String STAGE = "_autoload_stage";
    private static final String KEYS = "_autoload_keys";
    private static final String DELETED = "_autoload_deleted";
    private static final String WINNERS = "_autoload_winners";
    private static final String DIGEST = "_autoload_digest";
    private static final String FILE = Lineage.ORDER_FILE;
    private static final String LAST_IN_FILE = Lineage.ORDER_LINE + " DESC, " + Lineage.ORDER_INDEX + " DESC";

    private final Session session;
    private final Dialect dialect;
    private final TableId id;
    private final TablePlan plan;
    private final Merge merge;
    private final Load load;
    private final String table;
    private final List<String> keys;
    /** What rows of the stage are grouped by. */
    private final String byKey;

    private String sameKey = "";

    SqlMerge(Session session, TableId id, TablePlan plan, Merge merge, Load load) {
        this.session = session;
        this.dialect = session.dialect();
        this.id = id;
        this.plan = plan;
        this.merge = merge;
        this.load = load;
        this.table = load.table();
        this.keys = merge.key().stream().map(plan::quoted).toList();
        this.byKey = "PARTITION BY " + dialect.digest(keys).orElse(String.join(", ", keys));
    }

    /** Returns the load that fills it. Its columns have the table's types, so keys compare as they will be stored. */
    Load createStage() throws SQLException {
        List<Load.Column> columns = new ArrayList<>(load.columns());
        StringBuilder select = new StringBuilder("SELECT ").append(load.columnNames());
        if (deletes()) {
            Field mark = EventColumns.DELETES;
            int index = load.parts().schema().fields().indexOf(mark);
            columns.add(new Load.Column(index, mark, mark.name(), dialect.parse("boolean"), true));
            select.append(", NULLIF(TRUE, TRUE) AS ").append(mark.name());
        }
        for (Field order : merge.type() == WriteStrategy.Type.CHANGES ? List.<Field>of() : Lineage.ORDER) {
            int index = load.parts().schema().fields().indexOf(order);
            columns.add(new Load.Column(index, order, order.name(), dialect.parse("bigint"), true));
            select.append(", ").append(Long.MAX_VALUE).append(" AS ").append(order.name());
        }
        dialect.createTemporary(session, id, STAGE, select + " FROM " + table + " WHERE 1 = 0", null);
        return new Load(STAGE, load.parts(), columns);
    }

    private boolean deletes() {
        return load.parts().schema().fields().contains(EventColumns.DELETES);
    }

    /** Returns by how many rows the table grew. */
    long apply() throws SQLException {
        dialect.analyse(session, STAGE);
        List<String> conditions = new ArrayList<>();
        for (String key : keys) {
            boolean hasNull = session.finds("SELECT 1 FROM " + STAGE + " WHERE " + key + " IS NULL LIMIT 1");
            conditions.add(dialect.same("t." + key, "s." + key, hasNull));
        }
        dialect.digest(keys.stream().map(key -> "t." + key).toList())
                .ifPresent(digest -> conditions.add("s." + DIGEST + " = " + digest));
        sameKey = String.join(" AND ", conditions);
        return switch (merge.type()) {
            case UPSERT_BY_KEY -> deleteOrUpsert(first(byKey, FILE + " DESC, " + LAST_IN_FILE));
            case CHANGES -> deleteOrUpsert("SELECT * FROM " + STAGE);
            // A later file must be strictly later to win, while within a file the last row wins a tie.
            case UPSERT_BY_KEY_AND_TIMESTAMP ->
                upsert(first(byKey, latestFirst() + ", " + FILE + ", " + LAST_IN_FILE), true);
            case DELETE_THEN_INSERT, OVERWRITE_BY_PARTITION -> replaceKeys();
            case SCD2 -> addVersions();
            case APPEND, OVERWRITE, BY_SUFFIX -> throw new IllegalArgumentException(merge.type() + " is no merge");
        };
    }

    private long replaceKeys() throws SQLException {
        keep(KEYS, String.join(", ", keys), "(" + first(byKey, FILE) + ") r");
        long deleted = session.execute(dialect.deleteJoined(table, KEYS, sameKey));
        String lastFiles = "(SELECT r.*, max(%s) OVER (%s) AS _autoload_last FROM %s r) s WHERE %s = _autoload_last"
                .formatted(FILE, byKey, STAGE, FILE);
        return insert(Map.of(), lastFiles) - deleted;
    }

    private long deleteOrUpsert(String reduced) throws SQLException {
        if (!deletes()) {
            return upsert(reduced, false);
        }
        String marked = "(" + reduced + ") r WHERE " + EventColumns.DELETES.name();
        keep(DELETED, String.join(", ", keys), marked + " IS NOT NULL");
        long deleted = session.execute(dialect.deleteJoined(table, DELETED, sameKey));
        return upsert("SELECT * FROM " + marked + " IS NULL", false) - deleted;
    }

    private long upsert(String reduced, boolean onlyLater) throws SQLException {
        keep(WINNERS, "r.*", "(" + againstTable(reduced, onlyLater, "") + ") r");
        // An earlier append may have left a key in the table more than once.
        long deleted = session.execute(dialect.deleteJoined(table, WINNERS, sameKey + " AND s._autoload_matches > 1"));
        Map<String, String> values = new LinkedHashMap<>();
        plan.columns().forEach(column -> values.put(column.quoted(), "NULL"));
        load.columns().forEach(column -> values.put(column.name(), "s." + column.name()));
        values.keySet().removeAll(new HashSet<>(keys));
        if (!values.isEmpty()) {
            session.execute(dialect.updateJoined(table, WINNERS, values, sameKey));
        }
        return insert(Map.of(), WINNERS + " s WHERE coalesce(_autoload_matches, 0) <> 1") - deleted;
    }

    private long addVersions() throws SQLException {
        String end = plan.quoted(merge.endColumn());
        String byFile = byKey + " ORDER BY " + FILE;
        String rising = """
                SELECT * FROM (SELECT r.*, row_number() OVER (%s) AS _autoload_nth,
                  max(%s) OVER (%s ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS _autoload_earlier
                FROM (%s) r) r WHERE _autoload_nth = 1 OR %s
                """.formatted(
                        byFile,
                        timestamp(),
                        byFile,
                        first(byKey + ", " + FILE, latestFirst() + ", " + LAST_IN_FILE),
                        isLater(timestamp(), "_autoload_earlier"));
        String isCurrent = " AND t." + end + " IS NULL";
        keep(
                WINNERS,
                "r.*, lead(%s) OVER (%s) AS _autoload_next, row_number() OVER (%s) AS _autoload_version"
                        .formatted(FILE, byFile, byFile),
                "(" + againstTable(rising, true, isCurrent) + ") r");
        session.execute(dialect.updateJoined(
                table,
                WINNERS,
                Map.of(end, loadTime("s." + FILE)),
                sameKey + isCurrent + " AND s._autoload_version = 1"));
        return insert(
                Map.of(plan.quoted(merge.startColumn()), loadTime(FILE), end, loadTime("_autoload_next")),
                WINNERS + " s");
    }

    /** The rows with the number of their key's rows in the table; or only those that are later than all of these. */
    private String againstTable(String rows, boolean onlyLater, String condition) throws SQLException {
        keep(KEYS, "r.*, row_number() OVER () AS _autoload_row", "(" + rows + ") r");
        List<String> columns = new ArrayList<>(List.of("m._autoload_matches"));
        columns.addAll(onlyLater ? List.of("r." + FILE) : List.of());
        load.columns().forEach(column -> columns.add("r." + column.name()));
        return """
                SELECT %s FROM %s r LEFT JOIN (SELECT s._autoload_row, count(*) AS _autoload_matches %s
                FROM %s t JOIN %s s ON %s GROUP BY s._autoload_row) m ON m._autoload_row = r._autoload_row %s
                """.formatted(
                String.join(", ", columns),
                KEYS,
                onlyLater ? ", max(t." + timestamp() + ") AS _autoload_newest" : "",
                table,
                KEYS,
                sameKey + condition,
                onlyLater
                        ? "WHERE m._autoload_matches IS NULL OR " + isLater("r." + timestamp(), "m._autoload_newest")
                        : "");
    }

    private void keep(String name, String columns, String from) throws SQLException {
        String digest = dialect.digest(keys)
                .map(value -> ", " + value + " AS " + DIGEST)
                .orElse("");
        dialect.createTemporary(
                session, id, name, "SELECT " + columns + digest + " FROM " + from, digest.isEmpty() ? null : DIGEST);
        dialect.analyse(session, name);
    }

    private long insert(Map<String, String> computed, String from) throws SQLException {
        Map<String, String> values = new LinkedHashMap<>();
        load.columns().forEach(column -> values.put(column.name(), column.name()));
        values.putAll(computed);
        return session.execute("INSERT INTO %s (%s) SELECT %s FROM %s"
                .formatted(table, String.join(", ", values.keySet()), String.join(", ", values.values()), from));
    }

    private static String first(String partition, String order) {
        return "SELECT * FROM (SELECT r.*, row_number() OVER (%s ORDER BY %s) AS _autoload_pick FROM %s r) r WHERE _autoload_pick = 1"
                .formatted(partition, order, STAGE);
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
