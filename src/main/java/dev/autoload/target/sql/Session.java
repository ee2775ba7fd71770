package dev.autoload.target.sql;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** One connection, always inside a transaction. For one thread. */
record Session(Connection connection, SqlDialect dialect) {
    Statement statement() throws SQLException {
        Statement statement = connection.createStatement();
        statement.setEscapeProcessing(false);
        return statement;
    }

    /** Returns how many rows it changed, where it is of that kind. */
    long execute(String sql) throws SQLException {
        try (Statement statement = statement()) {
            return statement.execute(sql) ? 0 : Math.max(0, statement.getLargeUpdateCount());
        }
    }

    long update(String sql, List<?> values) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            bind(statement, values);
            return statement.executeLargeUpdate();
        }
    }

    /** For small results. A null comes as an empty text. */
    List<List<String>> query(String sql, Object... values) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            bind(statement, List.of(values));
            List<List<String>> rows = new ArrayList<>();
            try (ResultSet found = statement.executeQuery()) {
                while (found.next()) {
                    List<String> row = new ArrayList<>();
                    for (int i = 1; i <= found.getMetaData().getColumnCount(); i++) {
                        row.add(Objects.requireNonNullElse(found.getString(i), ""));
                    }
                    rows.add(row);
                }
            }
            return rows;
        }
    }

    boolean finds(String sql, Object... values) throws SQLException {
        return !query(sql, values).isEmpty();
    }

    long rowCount(String table) throws SQLException {
        return Long.parseLong(query("SELECT count(*) FROM " + table).get(0).get(0));
    }

    private static void bind(PreparedStatement statement, List<?> values) throws SQLException {
        for (int i = 0; i < values.size(); i++) {
            statement.setObject(i + 1, values.get(i));
        }
    }
}
