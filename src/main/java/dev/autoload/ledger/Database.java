package dev.autoload.ledger;

import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteErrorCode;

/** The ledger's one SQLite connection. Threads take turns, a whole transaction at a time. */
final class Database implements AutoCloseable {
    @FunctionalInterface
    interface Mapper<T> {
        T map(ResultRow row) throws SQLException;
    }

    private static final int MOST_PREPARED = 200;

    private final Connection connection;
    private final String name;
    /** Those that are not in use. Preparing one costs more than running it. */
    private final Map<String, PreparedStatement> prepared = new HashMap<>();

    private boolean inTransaction;

    Database(Connection connection, String name) {
        this.connection = connection;
        this.name = name;
    }

    /** All of the work's writes are stored durably, or none. A transaction within another is part of it. */
    synchronized void transaction(Ledger.Work work) throws IOException {
        if (inTransaction) {
            work.run();
            return;
        }
        execute("BEGIN");
        inTransaction = true;
        try {
            work.run();
            execute("COMMIT");
            inTransaction = false;
        } finally {
            if (inTransaction) {
                inTransaction = false;
                rollBack();
            }
        }
    }

    private void rollBack() {
        try (Statement statement = connection.createStatement()) {
            statement.execute("ROLLBACK");
        } catch (SQLException alreadyRolledBack) {
            // SQLite rolls back by itself on a full disk, and the failure that led here is the one to report.
        }
    }

    synchronized void execute(String script) {
        try (Statement statement = connection.createStatement()) {
            statement.executeUpdate(script);
        } catch (SQLException failure) {
            throw failed(name, failure);
        }
    }

    /** Takes the content of that file in place of its own. */
    synchronized void restore(Path file) {
        try {
            int code = connection
                    .unwrap(SQLiteConnection.class)
                    .getDatabase()
                    .restore("main", file.toUri().toString(), null);
            if (code != SQLiteErrorCode.SQLITE_OK.code) {
                throw new SQLException(SQLiteErrorCode.getErrorCode(code).message);
            }
        } catch (SQLException failure) {
            throw failed(name, failure);
        }
    }

    /** Returns how many rows changed. */
    synchronized int update(String sql, @Nullable Object... values) {
        try (Lease lease = new Lease(sql)) {
            return bound(lease.statement, values).executeUpdate();
        } catch (SQLException failure) {
            throw failed(name, failure);
        }
    }

    /** Returns the new row's id. */
    synchronized long insert(String sql, @Nullable Object... values) {
        update(sql, values);
        return number("SELECT last_insert_rowid()");
    }

    synchronized <T> void each(String sql, Mapper<T> mapper, Ledger.Visitor<T> visitor, @Nullable Object... values)
            throws IOException {
        try (Lease lease = new Lease(sql);
                ResultSet rows = bound(lease.statement, values).executeQuery()) {
            ResultRow columns = new ResultRow(rows);
            while (rows.next()) {
                visitor.visit(mapper.map(columns));
            }
        } catch (SQLException failure) {
            throw failed(name, failure);
        }
    }

    <T> List<T> list(String sql, Mapper<T> mapper, @Nullable Object... values) {
        List<T> all = new ArrayList<>();
        try {
            each(sql, mapper, all::add, values);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return all;
    }

    <T> Optional<T> first(String sql, Mapper<T> mapper, @Nullable Object... values) {
        return list(sql, mapper, values).stream().findFirst();
    }

    /** The first column of the first row; 0 when there is none, or it is null. */
    long number(String sql, @Nullable Object... values) {
        return first(sql, ResultRow::firstNumber, values).orElse(0L);
    }

    /** A statement for one use, so that a visitor may run the query that it is visiting. */
    private final class Lease implements AutoCloseable {
        private final String sql;
        private final PreparedStatement statement;

        Lease(String sql) throws SQLException {
            PreparedStatement kept = prepared.remove(sql);
            this.sql = sql;
            this.statement = kept == null || kept.isClosed() ? connection.prepareStatement(sql) : kept;
        }

        // A pragma takes effect when it is prepared.
        @Override
        public void close() throws SQLException {
            if (sql.startsWith("PRAGMA")
                    || prepared.size() >= MOST_PREPARED
                    || prepared.putIfAbsent(sql, statement) != null) {
                statement.close();
            }
        }
    }

    private static PreparedStatement bound(PreparedStatement statement, @Nullable Object... values)
            throws SQLException {
        for (int i = 0; i < values.length; i++) {
            Object value = values[i];
            if (value instanceof Enum<?> constant) {
                statement.setString(i + 1, constant.name());
            } else if (value instanceof Instant time) {
                statement.setLong(i + 1, time.toEpochMilli());
            } else {
                statement.setObject(i + 1, value);
            }
        }
        return statement;
    }

    static AutoloadException failed(String name, SQLException cause) {
        return new AutoloadException(
                ErrorCode.LEDGER_FAILED,
                "The ledger %s cannot be used: %s. Check the disk's space and permissions. If the file is damaged, move it away: the next run rebuilds it from the journal."
                        .formatted(name, cause.getMessage()),
                cause);
    }

    @Override
    public synchronized void close() {
        try {
            connection.close();
        } catch (SQLException failure) {
            throw failed(name, failure);
        }
    }
}
