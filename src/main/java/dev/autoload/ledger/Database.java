package dev.autoload.ledger;

import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.TableId;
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
import java.util.Properties;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IORunnable;
import org.jspecify.annotations.Nullable;
import org.sqlite.JDBC;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.core.DB;

/**
 * Holds the ledger's one SQLite connection. Threads take turns, a whole transaction at a time. Among the values of a
 * statement, a {@link TableId} fills two parameters, its domain and its name, and an array fills one for each element.
 */
final class Database implements AutoCloseable {
    @FunctionalInterface
    interface Mapper<T> {
        T map(ResultRow row) throws SQLException;
    }

    private static final int MOST_PREPARED = 200;

    private final Connection connection;
    private final String name;
    /** Keeps the statements that are not in use, since preparing one costs more than running it. */
    private final Map<String, PreparedStatement> prepared = new HashMap<>();

    private boolean inTransaction;

    Database(Connection connection, String name) {
        this.connection = connection;
        this.name = name;
    }

    static Database connect(String url, String name) {
        Properties settings = new Properties();
        settings.setProperty("busy_timeout", "30000");
        settings.setProperty("jdbc.get_generated_keys", "false");
        try {
            return new Database(JDBC.createConnection(url, settings), name);
        } catch (SQLException failure) {
            throw failed(name, failure);
        }
    }

    /** All of the work's writes are stored durably, or none. A transaction within another is part of it. */
    synchronized void transaction(IORunnable work) throws IOException {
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
            DB sqlite = connection.unwrap(SQLiteConnection.class).getDatabase();
            int code = sqlite.restore("main", file.toUri().toString(), null);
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
            return lease.bind(values).executeUpdate();
        } catch (SQLException failure) {
            throw failed(name, failure);
        }
    }

    /** Returns the new row's id. */
    synchronized long insert(String sql, @Nullable Object... values) {
        update(sql, values);
        return number("SELECT last_insert_rowid()");
    }

    synchronized <T> void each(String sql, Mapper<T> mapper, IOConsumer<T> visitor, @Nullable Object... values)
            throws IOException {
        try (Lease lease = new Lease(sql);
                ResultSet rows = lease.bind(values).executeQuery()) {
            ResultRow row = new ResultRow(rows);
            while (rows.next()) {
                visitor.accept(mapper.map(row));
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

    /** Returns the first column of the first row, or 0 when there is none, or it is null. */
    long number(String sql, @Nullable Object... values) {
        return first(sql, ResultRow::firstNumber, values).orElse(0L);
    }

    /** Returns whether there are such rows. They are given as what follows {@code FROM} in a query. */
    boolean exists(String rows, @Nullable Object... values) {
        return number("SELECT EXISTS (SELECT 1 FROM " + rows + ")", values) > 0;
    }

    /** Returns a number that no batch and no flush of the audit has had. */
    synchronized long nextNumber() {
        update("UPDATE ledger SET last_number = last_number + 1");
        return number("SELECT last_number FROM ledger");
    }

    /** Lends a statement for one use, so that a visitor may run the query that it is visiting. */
    private final class Lease implements AutoCloseable {
        private final String sql;
        private final PreparedStatement statement;
        private int bound;

        Lease(String sql) throws SQLException {
            PreparedStatement kept = prepared.remove(sql);
            this.sql = sql;
            this.statement = kept == null || kept.isClosed() ? connection.prepareStatement(sql) : kept;
        }

        PreparedStatement bind(@Nullable Object[] values) throws SQLException {
            for (Object value : values) {
                if (value instanceof Object[] several) {
                    bind(several);
                } else if (value instanceof TableId table) {
                    bind(new Object[] {table.domain(), table.table()});
                } else if (value instanceof Enum<?> constant) {
                    statement.setString(++bound, constant.name());
                } else {
                    statement.setObject(
                            ++bound, value instanceof Instant time ? Long.valueOf(time.toEpochMilli()) : value);
                }
            }
            return statement;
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

    private static AutoloadException failed(String name, SQLException cause) {
        return ErrorCode.LEDGER_FAILED.exception(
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
