package dev.autoload.target.sql;

import java.io.IOException;
import java.sql.SQLException;

/** Compares a batch with the stored rows, and tells {@link RowChanges} what to delete, update and insert. */
interface RowMerge {
    void apply() throws SQLException, IOException;
}
