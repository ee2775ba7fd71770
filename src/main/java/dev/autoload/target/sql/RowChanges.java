package dev.autoload.target.sql;

import dev.autoload.target.Removal;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Map;

/**
 * Carries out the changes of one write to a table's rows. The calls come in the order of these methods, and end with one
 * {@link #insert} or {@link #append}; until then a change may not show. In SQL the table is {@code t} and a source {@code s}.
 */
interface RowChanges {
    /** Leaves out the removal's expiry. */
    void remove(Removal removal) throws SQLException;

    /** What to add to a condition on {@code t} so that it skips the removed rows. */
    String andRemains();

    /** The source has at most one row for each of the table's, and no row of the table is deleted twice. */
    void delete(String source, String condition) throws SQLException;

    /** Of rows that are not deleted. The values are SQL, by quoted column. */
    void update(String source, Map<String, String> values, String condition) throws SQLException;

    void insert(Map<String, String> values, String from) throws SQLException;

    void append(Load load) throws SQLException, IOException;

    /** By how many rows the table grew. */
    long growth();
}
