package dev.autoload.target.sql;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** One connection to a database, for one thread. A transaction is always open. */
public record SqlSession(Connection connection, SqlDialect dialect) {
    /** How long a list of values may be in one statement. */
    static final int MOST_PARAMETERS = 1000;

    public Statement statement() throws SQLException {
        Statement statement = connection.createStatement();
        statement.setEscapeProcessing(false);
        return statement;
    }

    PreparedStatement prepare(String sql, List<?> parameters) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        for (int i = 0; i < parameters.size(); i++) {
            statement.setObject(i + 1, parameters.get(i));
        }
        return statement;
    }

    /** Runs any statement, and returns how many rows it changed. */
    public long execute(String sql) throws SQLException {
        try (Statement statement = statement()) {
            return statement.execute(sql) ? 0 : Math.max(0, statement.getLargeUpdateCount());
        }
    }

    public long update(String sql, List<?> parameters) throws SQLException {
        try (PreparedStatement statement = prepare(sql, parameters)) {
            return statement.executeLargeUpdate();
        }
    }

    /** Returns a small result as text. A null comes as an empty text. */
    public List<List<String>> query(String sql, Object... parameters) throws SQLException {
        try (PreparedStatement statement = prepare(sql, List.of(parameters));
                ResultSet found = statement.executeQuery()) {
            List<List<String>> rows = new ArrayList<>();
            while (found.next()) {
                List<String> row = new ArrayList<>();
                for (int i = 1; i <= found.getMetaData().getColumnCount(); i++) {
                    row.add(Objects.requireNonNullElse(found.getString(i), ""));
                }
                rows.add(row);
            }
            return rows;
        }
    }

    /** Returns the first value of a query's first row. */
    public String value(String sql) throws SQLException {
        return query(sql).get(0).get(0);
    }

    /** Tells whether there is any row in what follows FROM, such as {@code item WHERE id IS NULL}. */
    public boolean hasRows(String from, Object... parameters) throws SQLException {
        return !query("SELECT 1 FROM " + from + " LIMIT 1", parameters).isEmpty();
    }

    long rowCount(String from) throws SQLException {
        return Long.parseLong(value("SELECT count(*) FROM " + from));
    }

    void commit() throws SQLException {
        connection.commit();
    }
}
