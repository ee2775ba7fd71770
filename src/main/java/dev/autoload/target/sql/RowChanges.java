package dev.autoload.target.sql;

import java.io.IOException;
import java.sql.SQLException;
import java.util.Map;

/**
 * Carries out the changes of one commit to a table's rows. The calls come in the order of these methods, with one
 * {@link #insert} or {@link #append}; until {@link #finish} a change may not show. In SQL the table is {@code t} and a source
 * is {@code s}. Values are SQL expressions, listed by their quoted column.
 */
interface RowChanges {
    /** Takes out the rows of the commit's removal, leaving its expiry aside. */
    void remove() throws SQLException;

    /** Returns what to add to a condition on {@code t} so that it skips the removed rows. */
    String andRemains();

    /** Deletes the rows that join the source. Each joins one row at most, and none is deleted twice. */
    void delete(String source, String condition) throws SQLException;

    /** Updates the rows that join the source, none of which is deleted. */
    void update(String source, Map<String, String> values, String condition) throws SQLException;

    void insert(Map<String, String> values, String from) throws SQLException;

    void append(BulkLoad load) throws SQLException, IOException;

    /** Deletes the rows that had to wait for the commit's other tables, and returns by how many rows the table grew. */
    long finish() throws SQLException;
}
