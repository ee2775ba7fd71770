package dev.autoload.target.sql;

import dev.autoload.spec.TableId;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How a database makes and removes the primary keys of the tables that Autoload creates. Columns are quoted. */
public interface PrimaryKeys {
    /**
     * Returns the type that a text or binary column has in a key, with the size that the index allows it. Returns nothing
     * if the database cannot index it.
     *
     * @param keyColumns how many columns share the room of an index entry
     */
    Optional<SqlType> bounded(SqlType type, int keyColumns);

    /** Returns the key's declaration, which marks it as Autoload's where the database has a place for that. */
    String declaration(List<String> columns);

    /** Returns the unquoted columns of the table's primary key, or none if it lacks that mark. */
    List<String> marked(SqlSession session, TableId table) throws SQLException;

    /** Tells whether columns can be retyped or dropped in a table that has a key. */
    default boolean allowAltering() {
        return true;
    }

    /** Returns the columns that keep their {@linkplain #bounded bounded} types when the key is dropped. */
    default List<String> stayingBounded(SqlSession session, TableId table) throws SQLException {
        return List.of();
    }

    /** Adds the key to a table that may have rows. */
    default void add(SqlSession session, TableId table, List<String> columns) throws SQLException {
        session.execute("ALTER TABLE " + session.dialect().table(table) + " ADD " + declaration(columns));
    }

    /**
     * Removes the key in one atomic step, and lets its columns hold nulls and values of any size again.
     *
     * @param unbounded for each of the key's columns, the type that it would have had outside a key
     */
    void drop(SqlSession session, TableId table, Map<String, String> unbounded) throws SQLException;
}
