package dev.autoload.target.sql;

import java.sql.SQLException;

/** A database that rolls DDL back with its transaction, so that one transaction holds a change of schema and its rows. */
public non-sealed interface TransactionalDdlDialect extends SqlDialect {
    /** Tells whether a transaction may alter a table after it has deleted its rows. */
    boolean altersAfterDeleting();

    /** Tells whether columns can be retyped or dropped in a table that a foreign key refers to. */
    boolean altersReferencedTables();

    /** Allows or forbids updates of a column that is {@link SqlType.Trait#ALWAYS_NUMBERED}. */
    default void setUpdatable(SqlSession session, String table, String column, boolean isUpdatable)
            throws SQLException {
        session.execute("ALTER TABLE %s ALTER COLUMN %s SET GENERATED %s"
                .formatted(table, column, isUpdatable ? "BY DEFAULT" : "ALWAYS"));
    }

    @Override
    default void createTable(SqlSession session, String table, String declarations, String comment)
            throws SQLException {
        session.execute("CREATE TABLE " + table + " (" + declarations + ")");
        if (!comment.isEmpty()) {
            comment(session, table, comment);
        }
    }
}
