package dev.autoload.target.sql;

import dev.autoload.spec.TableId;
import java.sql.SQLException;
import java.util.Map;

/**
 * A database in which DDL commits the open transaction. A commit then runs no DDL, not even for a temporary table,
 * between its first change of a row and its end. New columns are recorded as pending before they are added, and any
 * other change of schema is made on a {@link TableCopy}.
 *
 * <p>{@link #createTable} must set the comment in the same statement, since the comment holds the table's identity.
 * The {@link #lock} must outlast the commits that DDL brings.
 */
public non-sealed interface AutoCommitDdlDialect extends SqlDialect {
    /** Creates an empty table with the columns and indexes of another. Throws if it would lack what the other has. */
    void createEmptyCopy(SqlSession session, TableId table, TableId copy) throws SQLException;

    /** Renames the tables in this order, all in one atomic step. */
    void rename(SqlSession session, Map<TableId, TableId> newNames) throws SQLException;
}
