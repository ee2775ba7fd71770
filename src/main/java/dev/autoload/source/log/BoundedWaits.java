package dev.autoload.source.log;

import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Words;
import dev.autoload.source.Extraction;
import dev.autoload.source.jdbc.SourceDatabase;
import dev.autoload.source.jdbc.SourceSql;
import dev.autoload.spec.source.LogKeys;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Bounds the waits for PostgreSQL's other sessions, and says who is in the way. */
record BoundedWaits(Extraction extraction, SourceDatabase database) {
    private static final long POLL_MILLIS = 25;
    private static final String CANCELLED = "57014";
    private static final String NO_LOCK = "55P03";

    @FunctionalInterface
    interface Condition {
        boolean holds() throws SQLException;
    }

    @FunctionalInterface
    interface Work {
        void on(Connection connection) throws SQLException;
    }

    private Duration longest() {
        return extraction.setting(LogKeys.MAX_WAIT);
    }

    /** Returns the longest wait as a timeout for the server, which takes 0 to mean none. */
    private long millis() {
        return Math.min(Math.max(longest().toMillis(), 1), Integer.MAX_VALUE);
    }

    /** Waits for the condition. {@code what} completes the words "waited for". */
    void until(String what, Condition condition) throws SQLException {
        long start = System.nanoTime();
        while (!condition.holds()) {
            extraction.checkNotStopped();
            if (System.nanoTime() - start > longest().toNanos()) {
                throw exhausted(what);
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS));
        }
    }

    /** Runs the work on a new connection, whose statements time out after the longest wait. */
    void run(String what, Work work) throws SQLException {
        try (Connection connection = database.connect()) {
            SourceSql.execute(
                    connection,
                    "SET default_transaction_read_only = off; SET lock_timeout = 0; SET statement_timeout = "
                            + millis());
            work.on(connection);
        } catch (SQLException failure) {
            if (CANCELLED.equals(failure.getSQLState())) {
                throw exhausted(what);
            }
            throw failure;
        }
    }

    /** Keeps DDL off the tables until the transaction ends. */
    void lock(Connection connection, String tables) throws SQLException {
        try {
            SourceSql.execute(
                    connection, "SET lock_timeout = " + millis() + "; LOCK TABLE " + tables + " IN ACCESS SHARE MODE");
        } catch (SQLException failure) {
            if (NO_LOCK.equals(failure.getSQLState())) {
                throw exhausted("the tables to be free for a snapshot");
            }
            throw failure;
        }
    }

    private AutoloadException exhausted(String what) throws SQLException {
        try (Connection connection = database.connect()) {
            List<String> oldest = SourceSql.texts(
                    connection,
                    "SELECT pid FROM pg_stat_activity WHERE backend_xid IS NOT NULL ORDER BY age(backend_xid) DESC LIMIT 1");
            return ErrorCode.SOURCE_FAILED.exception("Waited "
                    + Words.count(longest().toSeconds(), "second") + " for " + what + "."
                    + (oldest.isEmpty()
                            ? ""
                            : " The oldest open transaction is that of the server's process " + oldest.get(0) + ".")
                    + " Try again later, or raise '" + LogKeys.MAX_WAIT + "'.");
        }
    }
}
