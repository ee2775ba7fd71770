package dev.autoload.source.jdbc;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs small statements, whose results fit in memory. */
public final class SourceSql {
    @FunctionalInterface
    public interface Reader<T> {
        T read(ResultSet row) throws SQLException;
    }

    private SourceSql() {}

    public static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    public static <T> List<T> list(Connection connection, String sql, Reader<T> reader, String... parameters)
            throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setString(i + 1, parameters[i]);
            }
            return list(statement.executeQuery(), reader);
        }
    }

    /** Returns what the reader makes of the query's first row, which must exist. */
    public static <T> T first(Connection connection, String sql, Reader<T> reader, String... parameters)
            throws SQLException {
        return list(connection, sql, reader, parameters).get(0);
    }

    public static <T> Optional<T> firstIfAny(Connection connection, String sql, Reader<T> reader, String... parameters)
            throws SQLException {
        return list(connection, sql, reader, parameters).stream().findFirst();
    }

    /** Returns the first value of the query's first row, which must exist. */
    public static String text(Connection connection, String sql, String... parameters) throws SQLException {
        return texts(connection, sql, parameters).get(0);
    }

    /** Returns the query's first column. */
    public static List<String> texts(Connection connection, String sql, String... parameters) throws SQLException {
        return list(connection, sql, row -> row.getString(1), parameters);
    }

    /** Returns the entries that the reader makes of the query's rows, in their order. */
    public static <K, V> Map<K, V> map(
            Connection connection, String sql, Reader<Map.Entry<K, V>> reader, String... parameters)
            throws SQLException {
        return toMap(list(connection, sql, reader, parameters));
    }

    static <K, V> Map<K, V> toMap(List<Map.Entry<K, V>> entries) {
        Map<K, V> map = new LinkedHashMap<>();
        entries.forEach(entry -> map.put(entry.getKey(), entry.getValue()));
        return map;
    }

    /** Reads all of the rows, and closes them. */
    static <T> List<T> list(ResultSet rows, Reader<T> reader) throws SQLException {
        try (rows) {
            List<T> all = new ArrayList<>();
            while (rows.next()) {
                all.add(reader.read(rows));
            }
            return all;
        }
    }

    static @Nullable String comment(@Nullable String text) {
        return text == null || text.isBlank() ? null : text;
    }
}
