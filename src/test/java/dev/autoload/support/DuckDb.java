package dev.autoload.support;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** DuckDB as an outside reader and writer of files. All tests share one instance, since starting it is slow. */
public final class DuckDb {
    private static @Nullable DuckDBConnection shared;

    private DuckDb() {}

    /** Returns a new session in UTC, which the caller closes. Only its temporary tables are its own. */
    public static synchronized Connection connect() throws SQLException {
        if (shared == null) {
            shared = DriverManager.getConnection("jdbc:duckdb:").unwrap(DuckDBConnection.class);
            // Tests rewrite a file within the same instant, which the cache would miss.
            execute(shared, "SET autoinstall_known_extensions = false; SET enable_external_file_cache = false");
        }
        Connection session = shared.duplicate();
        execute(session, "SET TimeZone = 'UTC'");
        return session;
    }

    public static void execute(String statement) throws SQLException {
        try (Connection session = connect()) {
            execute(session, statement);
        }
    }

    private static void execute(Connection session, String statement) throws SQLException {
        try (Statement sql = session.createStatement()) {
            sql.execute(statement);
        }
    }
}
