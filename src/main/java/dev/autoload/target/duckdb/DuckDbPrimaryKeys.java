package dev.autoload.target.duckdb;

import dev.autoload.spec.TableId;
import dev.autoload.target.sql.PrimaryKeys;
import dev.autoload.target.sql.SqlDialect;
import dev.autoload.target.sql.SqlSession;
import dev.autoload.target.sql.SqlType;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * DuckDB cannot drop a key, so the table is made anew without it, inside the transaction. For the same reason a key needs
 * no mark: nobody can replace it in a table that keeps its identity.
 */
final class DuckDbPrimaryKeys implements PrimaryKeys {
    private static final String SAVED_ROWS = "_autoload_saved";

    @Override
    public Optional<SqlType> bounded(SqlType type, int keyColumns) {
        return Optional.of(type);
    }

    @Override
    public String declaration(List<String> columns) {
        return "PRIMARY KEY (" + String.join(", ", columns) + ")";
    }

    @Override
    public List<String> marked(SqlSession session, TableId table) throws SQLException {
        String query =
                "unnest(constraint_column_names) FROM (FROM duckdb_constraints() WHERE constraint_type = 'PRIMARY KEY')";
        return about(session, table, query).stream().map(row -> row.get(0)).toList();
    }

    /** DuckDB retypes no column of a key, and drops no column that stands before one. */
    @Override
    public boolean allowAltering() {
        return false;
    }

    /** DuckDB adds no key to a table that has an index. */
    @Override
    public void add(SqlSession session, TableId table, List<String> columns) throws SQLException {
        SqlDialect dialect = session.dialect();
        List<List<String>> indexes = indexesOf(session, table);
        for (List<String> index : indexes) {
            session.execute("DROP INDEX " + dialect.schema(table) + "." + dialect.quote(index.get(0)));
        }
        PrimaryKeys.super.add(session, table, columns);
        restore(session, indexes);
    }

    /** Keeps all that can be added to an existing table: columns, defaults, NOT NULL, comments and indexes. */
    @Override
    public void drop(SqlSession session, TableId table, Map<String, String> unbounded) throws SQLException {
        SqlDialect dialect = session.dialect();
        String name = dialect.table(table);
        String comment =
                about(session, table, "comment FROM duckdb_tables()").get(0).get(0);
        List<List<String>> indexes = indexesOf(session, table);
        List<List<String>> columns =
                about(session, table, "column_name, column_default, is_nullable, comment FROM duckdb_columns()");

        session.execute("CREATE TEMPORARY TABLE " + SAVED_ROWS + " AS FROM " + name);
        session.execute("DROP TABLE " + name);
        session.execute("CREATE TABLE " + name + " AS FROM " + SAVED_ROWS + " LIMIT 0");
        dialect.comment(session, name, comment);
        for (List<String> column : columns) {
            String quoted = dialect.quote(column.get(0));
            if (!column.get(1).isEmpty()) {
                session.execute("ALTER TABLE " + name + " ALTER " + quoted + " SET DEFAULT " + column.get(1));
            }
            if (column.get(2).equals("false") && !unbounded.containsKey(quoted)) {
                session.execute("ALTER TABLE " + name + " ALTER " + quoted + " SET NOT NULL");
            }
            if (!column.get(3).isEmpty()) {
                dialect.commentColumn(session, name, quoted, column.get(3));
            }
        }
        session.execute("INSERT INTO " + name + " FROM " + SAVED_ROWS);
        session.execute("DROP TABLE " + SAVED_ROWS);
        restore(session, indexes);
    }

    /** Returns each index's name, and the statement that creates it. */
    private static List<List<String>> indexesOf(SqlSession session, TableId table) throws SQLException {
        return about(session, table, "index_name, sql FROM duckdb_indexes()");
    }

    private static void restore(SqlSession session, List<List<String>> indexes) throws SQLException {
        for (List<String> index : indexes) {
            session.execute(index.get(1));
        }
    }

    /** Selects what a function of the catalog says about the table. */
    private static List<List<String>> about(SqlSession session, TableId table, String columnsAndSource)
            throws SQLException {
        return session.query(
                "SELECT " + columnsAndSource + " WHERE database_name = current_database()"
                        + " AND lower(schema_name) = lower(?) AND lower(table_name) = lower(?)",
                table.domain(),
                table.table());
    }
}
