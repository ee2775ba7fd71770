package dev.autoload.target.sql;

import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Words;
import dev.autoload.spec.Application;
import dev.autoload.spec.ApplicationKeys;
import dev.autoload.spec.Connection;
import dev.autoload.target.sql.SqlDialect.Access;
import dev.autoload.target.sql.SqlDialect.Fault;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Opens a connection for each piece of work and closes it after, and words what goes wrong. Threads may share it. */
final class SqlDatabase {
    /** A process cannot open one DuckDB file in two modes, nor let two transactions create one schema. */
    private static final Object FILE_TURN = new Object();

    private static final Duration FIRST_PAUSE = Duration.ofMillis(200);
    private static final Duration MEMORY_OF_FAILURE = Duration.ofSeconds(30);
    private static final Pattern STATEMENT = Pattern.compile("(?:[^;'\"]++|'[^']*+'|\"[^\"]*+\")++");

    private static final Set<String> SERVED_TYPES =
            Set.of("jdbc", "duckdb", "postgresql", "postgres", "mysql", "mariadb");

    @FunctionalInterface
    interface Work<T> {
        T in(Session session) throws SQLException, IOException;
    }

    private record Failure(AutoloadException cause, Instant time) {}

    private final Application application;
    private final Connection connection;
    private final String url;
    private final SqlDialect dialect;
    private volatile @Nullable Failure lastFailure;

    /** Throws for a kind of database that is not supported. Connects to nothing. */
    SqlDatabase(Application application, Connection connection) {
        this.application = application;
        this.connection = connection;
        this.url = connection.options().getOrDefault("url", "").strip();
        this.dialect = chooseDialect();
    }

    private SqlDialect chooseDialect() {
        if (!SERVED_TYPES.contains(connection.type())) {
            throw notSupported();
        }
        if (url.startsWith("jdbc:postgresql:")) {
            return new PostgresDialect();
        }
        if (url.startsWith("jdbc:mariadb:") || url.startsWith("jdbc:mysql:")) {
            return new MariaDbDialect();
        }
        String file = url.startsWith(DuckDbDialect.URL_PREFIX)
                ? url.substring(DuckDbDialect.URL_PREFIX.length()).split(";", 2)[0]
                : "";
        Optional<Path> path = file.matches("|:memory:.*|(md|motherduck|ducklake|memory):.*")
                ? Optional.empty()
                : application.root().resolveSetting(file).localPath();
        return new DuckDbDialect(path.orElseThrow(this::notSupported));
    }

    private AutoloadException notSupported() {
        return new AutoloadException(
                ErrorCode.NOT_SUPPORTED,
                ("The connection %s is not supported. Point connectionRef to one of type fs with no url, for local Delta tables,"
                                + " or to one of type jdbc whose url starts with jdbc:postgresql:, jdbc:mariadb:, or"
                                + " jdbc:duckdb: and a file.")
                        .formatted(connection));
    }

    SqlDialect dialect() {
        return dialect;
    }

    String name() {
        return connection.name();
    }

    /** A file that is not there holds no table, and only a load may create it. */
    boolean isMissing() {
        return dialect.file().filter(Files::notExists).isPresent();
    }

    /** What the work has not committed is rolled back. */
    <T> T with(Access access, Work<T> work) throws IOException {
        synchronized (dialect.file().isPresent() ? FILE_TURN : new Object()) {
            java.sql.Connection opened = open(access);
            try {
                return work.in(new Session(opened, dialect));
            } catch (SQLException failure) {
                String message = messageOf(failure);
                throw switch (dialect.faultOf(failure)) {
                    case PASSING -> throw new IOException("The connection '" + name() + "' failed: " + message);
                    case ROWS ->
                        new AutoloadException(ErrorCode.ROWS_REFUSED, "The database refused the rows: " + message);
                    case LASTING ->
                        new AutoloadException(
                                ErrorCode.TARGET_UNAVAILABLE, "The database of '" + name() + "' answered: " + message);
                };
            } finally {
                close(opened);
            }
        }
    }

    /** Runs work that is a user's SQL, so that a failure is laid at its door. */
    <T> T asUser(String what, Session session, Work<T> work) throws SQLException, IOException {
        try {
            return work.in(session);
        } catch (SQLException failure) {
            if (dialect.faultOf(failure) == Fault.PASSING) {
                throw failure;
            }
            throw new AutoloadException(
                    ErrorCode.SQL_INVALID, application.redact(what) + " failed: " + messageOf(failure));
        }
    }

    void execute(Session session, List<String> statements) throws SQLException, IOException {
        for (String statement : statements) {
            asUser("The statement `" + statement.strip() + "`", session, same -> same.execute(statement));
        }
    }

    // The driver's exception is never kept as a cause: its message may quote the URL.
    private String messageOf(Exception failure) {
        String message = failure instanceof SQLException sql
                ? dialect.messageOf(sql)
                : failure instanceof IOException io ? Words.reason(io) : String.valueOf(failure.getMessage());
        return application
                .redact(message)
                .strip()
                .replaceAll("\\s*\\R\\s*", " ")
                .replaceFirst("\\.?$", ".");
    }

    /** The tries are made here, once for all tables; those that follow get the same answer at once. */
    private synchronized java.sql.Connection open(Access access) throws IOException {
        Failure known = lastFailure;
        if (known != null && known.time().plus(MEMORY_OF_FAILURE).isAfter(Instant.now())) {
            throw known.cause();
        }
        for (int tried = 0; ; tried++) {
            try {
                return connect(access);
            } catch (SQLException | IOException | IllegalArgumentException failure) {
                boolean mayPass = failure instanceof SQLException sql && dialect.faultOf(sql) == Fault.PASSING;
                if (!mayPass || tried >= application.get(ApplicationKeys.RETRIES)) {
                    AutoloadException cause = new AutoloadException(
                            ErrorCode.CONNECTION_FAILED,
                            "Cannot open the connection '" + name() + "': " + messageOf(failure) + " It is set in "
                                    + connection.origin().place() + ", and its files wait.");
                    lastFailure = new Failure(cause, Instant.now());
                    throw cause;
                }
                pause(FIRST_PAUSE.multipliedBy(1L << Math.min(tried, 7)));
            }
        }
    }

    private java.sql.Connection connect(Access access) throws SQLException, IOException {
        if (!connection.unsetVariables().isEmpty()) {
            throw new SQLException("it needs a value for " + String.join(", ", connection.unsetVariables()));
        }
        Properties options = new Properties();
        options.putAll(connection.options());
        options.keySet().removeAll(Set.of("url", "driver", "preActions"));
        java.sql.Connection opened = dialect.connect(url, options, access);
        try {
            Matcher actions = STATEMENT.matcher(connection.options().getOrDefault("preActions", ""));
            while (actions.find()) {
                if (!actions.group().isBlank()) {
                    new Session(opened, dialect).execute(actions.group());
                }
            }
            opened.setAutoCommit(false);
            return opened;
        } catch (SQLException failure) {
            close(opened);
            throw failure;
        }
    }

    private static void pause(Duration length) throws InterruptedIOException {
        try {
            Thread.sleep(length.toMillis());
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while waiting for the database");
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
