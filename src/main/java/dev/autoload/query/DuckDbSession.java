package dev.autoload.query;

import dev.autoload.io.Location;
import dev.autoload.target.ResultReceiver;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.duckdb.DuckDBDriver;

/** An empty DuckDB in memory that lasts for one query. It works in UTC, and neither fetches nor loads an extension. */
final class DuckDbSession implements AutoCloseable {
    /** With less than this for each thread, DuckDB runs out of memory where it could have spilled. */
    private static final long BYTES_PER_THREAD = 128L << 20;

    private final Connection connection;

    private DuckDbSession(Connection connection) {
        this.connection = connection;
    }

    static DuckDbSession open(Location spillFolder, long memoryLimitBytes) throws SQLException {
        long threads = Math.min(Runtime.getRuntime().availableProcessors(), memoryLimitBytes / BYTES_PER_THREAD);
        Properties settings = new Properties();
        settings.put("autoinstall_known_extensions", "false");
        settings.put("autoload_known_extensions", "false");
        settings.put("temp_directory", spillFolder.localPath().orElseThrow().toString());
        settings.put("memory_limit", memoryLimitBytes + " bytes");
        settings.put("threads", Long.toString(Math.max(1, threads)));
        settings.put(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
        try {
            return new DuckDbSession(new DuckDBDriver().connect("jdbc:duckdb:", settings));
        } catch (LinkageError failure) {
            throw QueryErrors.libraryNotLoaded(failure);
        }
    }

    /** Returns DuckDB's syntax tree of the text as JSON, or its complaint as JSON. Nothing is run. */
    String syntaxTreeOf(String text) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement("SELECT json_serialize_sql(?::VARCHAR)")) {
            statement.setString(1, text);
            try (ResultSet result = statement.executeQuery()) {
                result.next();
                return result.getString(1);
            }
        }
    }

    /** From here on, DuckDB opens only these files and its spill folder, and no setting can change. */
    void confineTo(List<Path> files) throws SQLException {
        execute("SET TimeZone = 'UTC'");
        execute("SET allowed_paths = "
                + Literals.list(files.stream().map(Path::toString).toList()));
        execute("SET enable_external_access = false");
        execute("SET lock_configuration = true");
    }

    void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** Streams the rows, and stops working them out when the receiver wants no more. */
    void send(String query, ResultReceiver receiver) throws SQLException, IOException {
        execute("BEGIN TRANSACTION READ ONLY");
        try (PreparedStatement statement = connection.prepareStatement(query)) {
            List<ResultType> types = typesOf(query, statement.getMetaData());
            try (ResultSet rows = statement.executeQuery()) {
                if (DuckDbRows.send(rows, types, receiver)) {
                    requireCompleted(query);
                }
            }
        }
    }

    private List<ResultType> typesOf(String query, ResultSetMetaData shape) throws SQLException {
        List<String> names = new ArrayList<>();
        for (int column = 1; column <= shape.getColumnCount(); column++) {
            names.add(shape.getColumnTypeName(column));
        }
        // The driver garbles a type whose members' names hold a character such as an emoji.
        if (!names.stream().allMatch(StandardCharsets.US_ASCII.newEncoder()::canEncode)) {
            names.clear();
            try (Statement statement = connection.createStatement();
                    ResultSet described = statement.executeQuery("DESCRIBE " + query)) {
                while (described.next()) {
                    names.add(described.getString("column_type"));
                }
            }
        }
        return names.stream().map(ResultType::parse).toList();
    }

    /**
     * When a query fails after its first rows, the driver just ends them. The only trace is the aborted transaction, so
     * the query is then run again, without keeping its rows, to get the reason.
     */
    private void requireCompleted(String query) throws SQLException {
        try {
            execute("SELECT 1");
        } catch (SQLException aborted) {
            execute("ROLLBACK");
            execute("EXPLAIN ANALYZE " + query);
            throw new SQLException("it stopped before its last row, and did not fail when it was run again.", aborted);
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
