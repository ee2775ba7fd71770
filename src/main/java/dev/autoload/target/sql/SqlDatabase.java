package dev.autoload.target.sql;

import dev.autoload.io.Sleep;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Words;
import dev.autoload.spec.Application;
import dev.autoload.spec.ApplicationKeys;
import dev.autoload.spec.Connection;
import dev.autoload.target.sql.SqlDialect.Access;
import dev.autoload.target.sql.SqlDialect.Cause;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Opens a connection for each piece of work and closes it after, and words its failures for the user. Threads may share it. */
final class SqlDatabase {
    /** A process cannot open one database file in two modes, nor let two transactions create one schema in it. */
    private static final Object FILE_TURN = new Object();

    private static final Duration FIRST_PAUSE = Duration.ofMillis(200);
    private static final Duration MEMORY_OF_FAILURE = Duration.ofSeconds(30);
    private static final Pattern STATEMENT = Pattern.compile("(?:[^;'\"]++|'[^']*+'|\"[^\"]*+\")++");

    @FunctionalInterface
    interface Work<T> {
        T in(SqlSession session) throws SQLException, IOException;
    }

    @FunctionalInterface
    interface Action {
        void in(SqlSession session) throws SQLException, IOException;
    }

    private record Failure(AutoloadException cause, Instant time) {}

    private final Application application;
    private final Connection connection;

    private final SqlDialect dialect;
    private volatile @Nullable Failure lastFailure;

    SqlDatabase(Application application, Connection connection, SqlDialect dialect) {
        this.application = application;
        this.connection = connection;
        this.dialect = dialect;
    }

    String name() {
        return connection.name();
    }

    /** Tells whether the database is a file that is not there. It then holds no table, and only a load may create it. */
    boolean isMissing() {
        return dialect.file().filter(Files::notExists).isPresent();
    }

    void run(Access access, Action action) throws IOException {
        with(access, session -> {
            action.in(session);
            return session;
        });
    }

    /** Does the work in a session of its own. What the work has not committed is rolled back. */
    <T> T with(Access access, Work<T> work) throws IOException {
        synchronized (dialect.file().isPresent() ? FILE_TURN : new Object()) {
            java.sql.Connection opened = open(access);
            try {
                return work.in(new SqlSession(opened, dialect));
            } catch (SQLException failure) {
                throw refusalFor(failure);
            } finally {
                close(opened);
            }
        }
    }

    /** Words a failure that another try would repeat, and throws for one that may pass. */
    AutoloadException refusalFor(SQLException failure) throws IOException {
        String message = messageOf(failure);
        return switch (dialect.causeOf(failure)) {
            case TRANSIENT -> throw new IOException("The connection '" + name() + "' failed: " + message);
            case BAD_ROWS -> ErrorCode.ROWS_REFUSED.exception("The database refused the rows: " + message);
            case PERMANENT ->
                ErrorCode.TARGET_UNAVAILABLE.exception("The database of '" + name() + "' answered: " + message);
        };
    }

    /** Runs a user's SQL, which is blamed for any failure that is not transient. */
    void asUser(String what, SqlSession session, Action action) throws SQLException, IOException {
        try {
            action.in(session);
        } catch (SQLException failure) {
            if (dialect.causeOf(failure) == Cause.TRANSIENT) {
                throw failure;
            }
            throw ErrorCode.SQL_INVALID.exception(application.redact(what) + " failed: " + messageOf(failure));
        }
    }

    void execute(SqlSession session, List<String> statements) throws SQLException, IOException {
        for (String statement : statements) {
            asUser("The statement `" + statement.strip() + "`", session, same -> same.execute(statement));
        }
    }

    // The driver's exception is never kept as a cause: its message may quote the URL.
    private String messageOf(Exception failure) {
        String message = failure instanceof SQLException sql
                ? dialect.messageOf(sql)
                : failure instanceof IOException io ? Words.reason(io) : String.valueOf(failure.getMessage());
        return Words.sentence(application.redact(message));
    }

    /** Connects, with retries. A failure is remembered for a while, so that the other tables get its answer at once. */
    private synchronized java.sql.Connection open(Access access) throws IOException {
        Failure known = lastFailure;
        if (known != null && known.time().plus(MEMORY_OF_FAILURE).isAfter(Instant.now())) {
            throw known.cause();
        }
        for (int tried = 0; ; tried++) {
            try {
                return connect(access);
            } catch (SQLException | IOException | IllegalArgumentException failure) {
                boolean mayPass = failure instanceof SQLException sql && dialect.causeOf(sql) == Cause.TRANSIENT;
                if (!mayPass || tried >= application.get(ApplicationKeys.RETRIES)) {
                    AutoloadException cause = ErrorCode.CONNECTION_FAILED.exception(
                            "Cannot open the connection '" + name() + "': " + messageOf(failure) + " It is set in "
                                    + connection.origin().place() + ", and its files wait.");
                    lastFailure = new Failure(cause, Instant.now());
                    throw cause;
                }
                Sleep.of(FIRST_PAUSE.multipliedBy(1L << Math.min(tried, 7)));
            }
        }
    }

    private java.sql.Connection connect(Access access) throws SQLException, IOException {
        if (!connection.unsetVariables().isEmpty()) {
            throw new SQLException("it needs a value for " + String.join(", ", connection.unsetVariables()));
        }
        java.sql.Connection opened = dialect.connect(connection.jdbcUrl(), connection.driverOptions(), access);
        try {
            Matcher actions = STATEMENT.matcher(connection.options().getOrDefault("preActions", ""));
            while (actions.find()) {
                if (!actions.group().isBlank()) {
                    new SqlSession(opened, dialect).execute(actions.group());
                }
            }
            opened.setAutoCommit(false);
            return opened;
        } catch (SQLException failure) {
            close(opened);
            throw failure;
        }
    }

    private static void close(java.sql.Connection opened) {
        try {
            opened.close();
        } catch (SQLException lost) {
            // The database ends the session itself, and the outcome of the work is settled either way.
        }
    }
}
