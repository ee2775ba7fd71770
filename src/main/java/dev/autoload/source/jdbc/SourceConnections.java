package dev.autoload.source.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Opens the connections of one extract, and no more at once than its {@code threads}. */
final class SourceConnections {
    private static final long POLL_MILLIS = 20;

    private final SourceDatabase database;
    private final Semaphore turns;
    private final Set<Connection> open = ConcurrentHashMap.newKeySet();

    SourceConnections(SourceDatabase database, int most) {
        this.database = database;
        this.turns = new Semaphore(most, true);
    }

    /** Waits for a free connection, and returns false if the need ends first. After true, call {@link #endTurn}. */
    boolean awaitTurn(BooleanSupplier isNeeded) {
        try {
            while (isNeeded.getAsBoolean()) {
                if (turns.tryAcquire(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                    return true;
                }
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
        return false;
    }

    void endTurn() {
        turns.release();
    }

    Connection open() {
        Connection connection = database.connect();
        open.add(connection);
        return connection;
    }

    void close(Connection connection) {
        open.remove(connection);
        try (connection) {
            // Some drivers refuse to close inside a transaction.
            if (!connection.isClosed() && !connection.getAutoCommit()) {
                connection.rollback();
            }
        } catch (SQLException lost) {
            // It only read, and the database ends the session itself.
        }
    }

    /** Ends the queries that are waiting for the database. */
    void abortAll() {
        open.forEach(SourceConnections::abort);
    }

    static void abort(Connection connection) {
        try {
            connection.abort(Runnable::run);
        } catch (SQLException | UnsupportedOperationException cannot) {
            // The query then runs to its end.
        }
    }
}
