package dev.autoload.target.sql;

import dev.autoload.spec.TableId;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Creates the temporary tables of one session, which end with it. Creating one is DDL, so a commit creates all that it
 * may need, empty, before it fills any. Where DDL commits, this comes before it changes any row.
 */
final class WorkTables {
    private static final String DIGEST = "_autoload_digest";

    /** An expression for a 64-bit column that takes nulls. */
    private static final String ANY_NUMBER = "NULLIF(" + Long.MAX_VALUE + ", 0)";

    private static final String ANY_BOOLEAN = "NULLIF(TRUE, TRUE)";

    private final SqlSession session;
    private final SqlDialect dialect;
    private final TableId beside;
    private int count;

    /** A temporary table. Its {@code toString} is its name in SQL. */
    final class WorkTable {
        private final String name;
        private boolean isFilled;

        private WorkTable(String name) {
            this.name = name;
        }

        /** Replaces the table's rows by these values of the rows in {@code from}. */
        void fill(Map<String, String> values, String from) throws SQLException {
            if (isFilled) {
                session.execute("DELETE FROM " + name);
            }
            isFilled = true;
            session.execute("INSERT INTO %s (%s) SELECT %s FROM %s"
                    .formatted(name, String.join(", ", values.keySet()), String.join(", ", values.values()), from));
            dialect.analyse(session, name);
        }

        /** Fills a {@linkplain #createKeyed keyed} table, which can then be the side {@code s} of {@link #sameKey}. */
        void fill(Map<String, String> values, String from, List<String> key) throws SQLException {
            Map<String, String> withDigest = new LinkedHashMap<>(values);
            dialect.digest(key.stream()
                            .map(column -> Objects.requireNonNull(values.get(column)))
                            .toList())
                    .ifPresent(digest -> withDigest.put(DIGEST, digest));
            fill(withDigest, from);
        }

        /** Returns those of the columns in which the table has a null. */
        List<String> columnsWithNulls(List<String> columns) throws SQLException {
            List<String> found = new ArrayList<>();
            for (String column : columns) {
                if (session.hasRows(name + " WHERE " + column + " IS NULL")) {
                    found.add(column);
                }
            }
            return found;
        }

        @Override
        public String toString() {
            return name;
        }
    }

    /** A temporary table with the bulk load that fills it. */
    record Stage(WorkTable table, BulkLoad load) {
        void fill(SqlSession session) throws SQLException, IOException {
            load.send(session);
            session.dialect().analyse(session, load.table());
        }
    }

    WorkTables(SqlSession session, TableId beside) {
        this.session = session;
        this.dialect = session.dialect();
        this.beside = beside;
    }

    SqlSession session() {
        return session;
    }

    /** Creates a table with some columns of the model table, under their types there, and some more for numbers. */
    WorkTable create(String model, Collection<String> columns, String... numbers) throws SQLException {
        return create(model, declared(columns, numbers));
    }

    /** Creates such a table for rows that are looked up by a key. */
    WorkTable createKeyed(String model, Collection<String> columns, String... numbers) throws SQLException {
        Map<String, String> declared = declared(columns, numbers);
        dialect.digest(List.of(ANY_NUMBER)).ifPresent(digest -> declared.put(DIGEST, digest));
        return create(model, declared);
    }

    /**
     * Creates a table for the load's columns and for some more of its files. The columns have the types of the load's
     * table, so that keys compare as they will be stored.
     */
    Stage createStage(BulkLoad load, List<Field> more) throws SQLException {
        List<BulkLoad.Column> columns = new ArrayList<>(load.columns());
        Map<String, String> declared = declared(load.columnNames());
        for (Field field : more) {
            boolean isBoolean = field.type() == DataType.Scalar.BOOLEAN;
            int index = load.files().schema().fields().indexOf(field);
            SqlType type = dialect.parse(isBoolean ? "boolean" : "bigint");
            columns.add(new BulkLoad.Column(index, field, field.name(), type, true));
            declared.put(field.name(), isBoolean ? ANY_BOOLEAN : ANY_NUMBER);
        }
        WorkTable table = create(load.table(), declared);
        return new Stage(table, new BulkLoad(table.name, load.files(), columns));
    }

    private static Map<String, String> declared(Collection<String> columns, String... numbers) {
        Map<String, String> declared = SqlFragments.valuesOf("t", columns);
        for (String number : numbers) {
            declared.put(number, ANY_NUMBER);
        }
        return declared;
    }

    /** Creates a table with the types of these expressions, in which the model table is {@code t}. */
    WorkTable create(String model, Map<String, String> declared) throws SQLException {
        // The outer join keeps a database from copying NOT NULL, which a row that lacks the column would break.
        String query = "SELECT %s FROM (SELECT 1 AS _autoload_one) s LEFT JOIN %s t ON 1 = 0 WHERE 1 = 0"
                .formatted(SqlFragments.aliased(declared), model);
        count++;
        return new WorkTable(dialect.createTemporary(
                session, beside, "_autoload_work_" + count, query, declared.containsKey(DIGEST) ? DIGEST : null));
    }

    /** Returns the condition that {@code t} and the keyed table {@code s} have exactly the same key. */
    String sameKey(List<String> key, Collection<String> mayBeNull) {
        List<String> conditions = new ArrayList<>();
        key.forEach(column -> conditions.add(dialect.same("t." + column, "s." + column, mayBeNull.contains(column))));
        dialect.digest(key.stream().map(column -> "t." + column).toList())
                .ifPresent(digest -> conditions.add("s." + DIGEST + " = " + digest));
        return String.join(" AND ", conditions);
    }

    /** Returns the clause of a window that groups the rows with exactly the same key. */
    String partitionBy(List<String> key) {
        return "PARTITION BY " + dialect.digest(key).orElse(String.join(", ", key));
    }
}
