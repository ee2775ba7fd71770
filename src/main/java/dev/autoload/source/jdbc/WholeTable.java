package dev.autoload.source.jdbc;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;

/** Streams a table's selected columns in the caller's transaction, as {@link JsonRows} takes them. */
public final class WholeTable {
    @FunctionalInterface
    public interface Rows {
        /** The array is used again. A null element is a null. */
        void take(byte[][] row) throws IOException;
    }

    private WholeTable() {}

    /** @param check throws when reading is to end. After any failure the connection is of no more use. */
    public static void read(SourceDatabase database, Connection connection, TablePlan plan, Runnable check, Rows rows)
            throws SQLException, IOException {
        new TableReader(database.flavour(), connection, plan, check)
                .readRows(Condition.ALWAYS, null, (row, isFlagged) -> rows.take(row));
    }
}
