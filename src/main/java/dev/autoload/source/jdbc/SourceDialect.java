package dev.autoload.source.jdbc;

import dev.autoload.spec.Wildcard;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * Hides what differs between kinds of database. Each hands over values as their text in UTF-8, with times in UTC, or as
 * their bytes when they are binary, so that one set of parsers serves all.
 */
interface SourceDialect {
    Connection connect(String url, Properties options) throws SQLException;

    /** Lists the tables of the schemas that match, or of the default ones when the list is empty. */
    List<CatalogTable> tables(Connection connection, List<Wildcard> schemas) throws SQLException;

    String quote(String name);

    default String nameOf(CatalogTable table) {
        return (table.schema().isEmpty() ? "" : quote(table.schema()) + ".") + quote(table.name());
    }

    /** Returns what follows {@code FROM}. */
    default String from(CatalogTable table) {
        return nameOf(table);
    }

    /** Returns the expression that selects a value of the column's type for {@link #read}. */
    String select(String value, CatalogColumn column);

    /** Returns a value's bytes. The drivers of PostgreSQL and MariaDB pass on the server's text, and decode only binary. */
    default byte @Nullable [] read(ResultSet row, int index, CatalogColumn column) throws SQLException {
        return row.getBytes(index);
    }

    /** Starts a transaction in which every query sees the table as the first one does. */
    void begin(Connection connection, CatalogTable table) throws SQLException;

    /** Tells whether several connections can read as of one moment, by {@link #share} and {@link #join}. */
    default boolean sharesSnapshots() {
        return false;
    }

    /** Returns a name under which other connections can {@link #join} this transaction's view. */
    default String share(Connection connection) throws SQLException {
        throw new SQLFeatureNotSupportedException("It shares no snapshot");
    }

    default void join(Connection connection, CatalogTable table, String shared) throws SQLException {
        throw new SQLFeatureNotSupportedException("It shares no snapshot");
    }

    /** Tells whether a policy keeps some of the table's rows from this user. */
    default boolean hidesRows(Connection connection, CatalogTable table) throws SQLException {
        return false;
    }

    /** Returns a query for the number of rows, which may stop counting at the limit. */
    default String count(CatalogTable table, long limit) {
        return "SELECT COUNT(*) FROM (SELECT 1 AS one FROM " + from(table) + " LIMIT " + limit + ") counted";
    }

    void bindText(PreparedStatement statement, int index, CatalogColumn column, String text) throws SQLException;

    /** Binds a time that is in UTC. */
    default void bindTime(PreparedStatement statement, int index, CatalogColumn column, LocalDateTime time)
            throws SQLException {
        bindText(statement, index, column, time.toLocalDate() + " " + DateTimeFormatter.ISO_LOCAL_TIME.format(time));
    }

    default boolean isDenied(SQLException failure) {
        return "42501".equals(failure.getSQLState());
    }

    default String messageOf(SQLException failure) {
        return String.valueOf(failure.getMessage());
    }
}
