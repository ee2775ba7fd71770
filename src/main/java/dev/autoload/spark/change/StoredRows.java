package dev.autoload.spark.change;

import dev.autoload.spark.Rows;
import dev.autoload.spark.SparkEngine;
import dev.autoload.target.ParquetFiles;
import java.io.IOException;

/** The rows that a batch of change events meets. Each has the columns that the table is to have. */
public interface StoredRows {
    boolean isEmpty() throws IOException;

    Rows all() throws IOException;

    /** At least those that equal one of the given rows in all of its columns. */
    Rows matching(Rows keys) throws IOException;

    static StoredRows of(SparkEngine engine, ParquetFiles parts) {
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
