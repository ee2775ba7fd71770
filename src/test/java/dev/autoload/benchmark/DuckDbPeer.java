package dev.autoload.benchmark;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** DuckDB as a process: {@code CSV PARQUET [OPTION...]}, where the options are those of {@code read_csv}. */
final class DuckDbPeer {
    private DuckDbPeer() {}

    public static void main(String[] args) throws SQLException {
        StringBuilder source = new StringBuilder(literal(args[0]));
        for (int i = 2; i < args.length; i++) {
            source.append(", ").append(args[i]);
        }
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duck.createStatement()) {
            statement.execute("copy (from read_csv(" + source + ")) to " + literal(args[1]) + " (format parquet)");
        }
    }

    static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}
