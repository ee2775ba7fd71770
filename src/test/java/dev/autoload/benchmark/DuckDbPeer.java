package dev.autoload.benchmark;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Collectors;

/** DuckDB as a process, whose one argument is the statement to run. */
final class DuckDbPeer {
    private DuckDbPeer() {}

    public static void main(String[] args) throws SQLException {
        execute(args[0]);
    }

    static void execute(String sql) throws SQLException {
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duck.createStatement()) {
            statement.execute(sql);
        }
    }

    static String copyToParquet(String query, Path file) {
        return "copy (" + query + ") to " + literal(file) + " (format parquet)";
    }

    static String list(List<String> texts) {
        return texts.stream().map(DuckDbPeer::literal).collect(Collectors.joining(", ", "[", "]"));
    }

    static String literal(Path file) {
        return literal(file.toString());
    }

    static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}
