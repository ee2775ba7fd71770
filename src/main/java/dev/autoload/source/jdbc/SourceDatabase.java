package dev.autoload.source.jdbc;

import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.problem.Words;
import dev.autoload.spec.Application;
import dev.autoload.spec.Environment;
import dev.autoload.spec.Wildcard;
import dev.autoload.spec.source.SourceKeys;
import dev.autoload.spec.source.SourceSpec;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import org.apache.commons.io.function.IOConsumer;

/** Connects to a source's database, reads its catalog, and explains its errors. Threads may share it. */
public final class SourceDatabase {
    public enum Kind {
        POSTGRESQL,
        MARIADB,
        OTHER
    }

    private final Application application;
    private final SourceSpec source;
    private final dev.autoload.spec.Connection settings;
    private final Kind kind;
    private final SourceDialect dialect;

    public SourceDatabase(Application application, SourceSpec source) {
        this.application = application;
        this.source = source;
        this.settings = Objects.requireNonNull(source.connection());
        this.kind = url().startsWith("jdbc:postgresql:")
                ? Kind.POSTGRESQL
                : url().matches("jdbc:(mariadb|mysql):.*") ? Kind.MARIADB : Kind.OTHER;
        this.dialect = switch (kind) {
            case POSTGRESQL -> new PostgresSourceDialect();
            case MARIADB -> new MariaDbSourceDialect();
            case OTHER -> new GenericSourceDialect();
        };
    }

    public Kind kind() {
        return kind;
    }

    public String url() {
        return settings.options().getOrDefault("url", "").strip();
    }

    public Properties options() {
        return settings.driverOptions();
    }

    /** Opens a connection in auto-commit and in UTC, or throws an {@code AutoloadException}. The caller closes it. */
    public Connection connect() {
        try {
            if (!settings.unsetVariables().isEmpty()) {
                throw new SQLException("It needs a value for " + String.join(", ", settings.unsetVariables()));
            }
            return dialect.connect(url(), options());
        } catch (SQLException | IllegalArgumentException failure) {
            String why = failure instanceof SQLException sql ? messageOf(sql) : "Its url is not valid.";
            throw ErrorCode.CONNECTION_FAILED.exception(
                    "Cannot open the connection '" + settings.name() + "' of the source " + source.name() + ": " + why
                            + " It is set in " + settings.origin().place()
                            + (settings.secrets().isEmpty()
                                    ? ", and has no password: "
                                            + Environment.nameOf("connection", settings.name(), "password")
                                            + " can give it one."
                                    : "."));
        }
    }

    /** Returns the tables and views of the source's schemas, selected or not. */
    public List<CatalogTable> tables() {
        try (Connection connection = connect()) {
            List<String> schemas = source.settings().find(SourceKeys.SCHEMAS).orElse(List.of());
            return dialect.tables(connection, schemas.stream().map(Wildcard::of).toList());
        } catch (SQLException failure) {
            throw explain("Reading the catalog", failure).toException();
        }
    }

    /**
     * Streams a table's selected columns in the caller's transaction, in one array that is reused for each row. The check
     * throws when reading is to end. After any failure the connection is unusable.
     */
    public void readAll(Connection connection, TablePlan plan, Runnable check, IOConsumer<byte[][]> rows)
            throws SQLException, IOException {
        new TableReader(dialect, connection, plan, check)
                .readRows(QueryCondition.ALWAYS, null, (row, isFlagged) -> rows.accept(row));
    }

    public String quote(String name) {
        return dialect.quote(name);
    }

    /** Returns the table's quoted name, with its schema. */
    public String nameOf(CatalogTable table) {
        return dialect.nameOf(table);
    }

    /** Explains a failure. {@code doing} starts the sentence, as in "Reading the catalog". */
    public Problem explain(String doing, SQLException failure) {
        return dialect.isDenied(failure)
                ? ErrorCode.SOURCE_NOT_READY.problem(doing + " was refused: " + messageOf(failure))
                : ErrorCode.SOURCE_FAILED.problem(doing + " failed: " + messageOf(failure));
    }

    Problem explain(CatalogTable table, SQLException failure) {
        Problem problem = explain("Reading " + table, failure);
        String grant =
                " Grant SELECT on " + nameOf(table) + " to the connection's user, or leave the table out of 'select'.";
        return problem.followedBy(dialect.isDenied(failure) ? grant : " Nothing of it was landed.");
    }

    /** Returns one sentence with no secret in it. Never keep the driver's exception as a cause: it may quote the URL. */
    public String messageOf(SQLException failure) {
        return Words.sentence(application.redact(dialect.messageOf(failure)));
    }

    SourceDialect dialect() {
        return dialect;
    }
}
