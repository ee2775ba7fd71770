package dev.autoload.target.sql;

import dev.autoload.convert.event.EventColumns;
import dev.autoload.spec.TableId;
import dev.autoload.type.Field;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The temporary tables of one write. Each gets a name of its own, and all end with the session. */
final class TempTables {
    private static final String DIGEST = "_autoload_digest";

    private final Session session;
    private final SqlDialect dialect;
    private final TableId id;
    private int count;

    TempTables(Session session, TableId id) {
        this.session = session;
        this.dialect = session.dialect();
        this.id = id;
    }

    /** The columns of one side of a join, as a list in SQL. */
    static String of(String alias, List<String> columns) {
        return columns.stream().map(column -> alias + "." + column).collect(Collectors.joining(", "));
    }

    /** Values by their column's name, as a list to select. */
    static String named(Map<String, String> values) {
        return values.entrySet().stream()
                .map(value -> value.getValue() + " AS " + value.getKey())
                .collect(Collectors.joining(", "));
    }

    /** Returns the name of a table that holds the query's rows. */
    String keep(String query) throws SQLException {
        String name = nextName();
        dialect.createTemporary(session, id, name, query, null);
        return name;
    }

    /** The same for a table that is to be the side {@code s} of {@link #sameKey}. */
    String keep(String columns, String from, List<String> key) throws SQLException {
        String name = nextName();
        String digest =
                dialect.digest(key).map(value -> ", " + value + " AS " + DIGEST).orElse("");
        dialect.createTemporary(
                session, id, name, "SELECT " + columns + digest + " FROM " + from, digest.isEmpty() ? null : DIGEST);
        dialect.analyse(session, name);
        return name;
    }

    /** The condition that {@code t} and {@code s} have exactly the same key. */
    String sameKey(List<String> key, Predicate<String> mayBeNull) {
        List<String> conditions = new ArrayList<>();
        key.forEach(column -> conditions.add(dialect.same("t." + column, "s." + column, mayBeNull.test(column))));
        dialect.digest(key.stream().map(column -> "t." + column).toList())
                .ifPresent(digest -> conditions.add("s." + DIGEST + " = " + digest));
        return String.join(" AND ", conditions);
    }

    /** What rows are grouped by to have exactly the same key. */
    String byKey(List<String> key) {
        return "PARTITION BY " + dialect.digest(key).orElse(String.join(", ", key));
    }

    /** Those of the columns in which the table has a null. */
    List<String> withNulls(String table, List<String> columns) throws SQLException {
        List<String> found = new ArrayList<>();
        for (String column : columns) {
            if (session.finds("SELECT 1 FROM " + table + " WHERE " + column + " IS NULL LIMIT 1")) {
                found.add(column);
            }
        }
        return found;
    }

    /**
     * Creates an empty table for the load's columns and some more of its parts, and returns the load that fills it. The
     * columns have the target's types, so keys compare as they will be stored.
     */
    Load stage(Load load, List<Field> more) throws SQLException {
        List<Load.Column> columns = new ArrayList<>(load.columns());
        StringBuilder select = new StringBuilder("SELECT ").append(load.columnNames());
        for (Field field : more) {
            boolean isMark = field.equals(EventColumns.DELETES);
            int index = load.parts().schema().fields().indexOf(field);
            columns.add(
                    new Load.Column(index, field, field.name(), dialect.parse(isMark ? "boolean" : "bigint"), true));
            select.append(", ").append(isMark ? "NULLIF(TRUE, TRUE)" : Long.MAX_VALUE);
            select.append(" AS ").append(field.name());
        }
        // The outer join keeps MariaDB from copying NOT NULL, which a row that lacks the column would break.
        select.append(" FROM (SELECT 1 AS _autoload_one) s LEFT JOIN " + load.table() + " t ON 1 = 0 WHERE 1 = 0");
        return new Load(keep(select.toString()), load.parts(), columns);
    }

    private String nextName() {
        return "_autoload_work_" + ++count;
    }
}
