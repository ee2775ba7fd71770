package dev.autoload.target;

import dev.autoload.io.Location;
import java.io.IOException;
import java.util.Set;

/**
 * Works on the rows of Parquet files, for a target that cannot do so itself. A call may start Spark SQL, which takes
 * seconds, so a target first looks whether its own statistics have the answer.
 */
public interface RowEngine {
    /** Up to so much Parquet, the engine rewrites rows sooner than it searches them or spreads the work. */
    long SMALL_BYTES = 1 << 20;

    long count(StoredFiles files, Filter.Condition rows) throws IOException;

    /** Returns those of the files that hold a row with a key of the incoming rows. The change must have a merge. */
    Set<Location> holdingKeys(StoredFiles files, TableChange change) throws IOException;

    /**
     * Writes what the change makes of these rows into its work folder: they get its schema and lose those that it
     * removes, and then its incoming rows are added or merged.
     */
    ParquetFiles apply(StoredFiles files, TableChange change) throws IOException;

    /** Writes the rows with the defined columns and types, and without partitions. */
    ParquetFiles convert(StoredFiles files, TableDefinition definition, Location folder) throws IOException;

    /** Writes the rows again without some, partitioned as they were. */
    ParquetFiles without(StoredFiles files, Filter.Condition rows, Location folder) throws IOException;

    /** Writes the rows again into as few files as their partitions allow. */
    ParquetFiles compact(StoredFiles files, Location folder) throws IOException;

    /** Runs a user's statement on the local tables. */
    void execute(String statement) throws IOException;
}
