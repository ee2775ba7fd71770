package dev.autoload.engine;

import java.io.IOException;

/** The rows that a batch of change events meets. Each has the columns that the table is to have. */
public interface StoredRows {
    boolean isEmpty() throws IOException;

    Rows all() throws IOException;

    /** At least those that equal one of the given rows in all of its columns. */
    Rows matching(Rows keys) throws IOException;

    static StoredRows of(Engine engine, Parts parts) {
        return new StoredRows() {
            @Override
            public boolean isEmpty() {
                return parts.rowCount() == 0;
            }

            @Override
            public Rows all() {
                return Rows.of(engine, parts);
            }

            @Override
            public Rows matching(Rows keys) {
                return all();
            }
        };
    }
}
