package dev.autoload.target;

import dev.autoload.io.Location;
import java.io.IOException;
import java.util.Set;

/**
 * Works on the rows of Parquet files, for a target that cannot do so itself. A call reads the files that it is
 * given, so a target first leaves out those that its own statistics rule out.
 */
public interface RowEngine {
    /** Up to so much Parquet, a file is better joined with new rows than kept beside them. */
    long SMALL_BYTES = 1 << 20;

    /** New files, and the stored ones whose place they take. */
    record Rewritten(ParquetFiles written, Set<Location> replaced) {}

    long count(StoredFiles files, Filter.Condition rows) throws IOException;

    /**
     * Writes into the change's work folder its incoming rows, and those of the files that it changes. They get its schema
     * and lose the rows that it removes, and then the incoming rows are added or merged.
     *
     * @param inAnyCase the files to write again even if none of their rows changes
     */
    Rewritten apply(StoredFiles files, Set<Location> inAnyCase, TableChange change) throws IOException;

    /** Writes the rows with the defined columns and types, and without partitions. */
    ParquetFiles convert(StoredFiles files, TableDefinition definition, Location folder) throws IOException;

    /** Writes the rows again without some, partitioned as they were. */
    ParquetFiles without(StoredFiles files, Filter.Condition rows, Location folder) throws IOException;

    /** Writes the rows again into as few files as their partitions allow. */
    ParquetFiles compact(StoredFiles files, Location folder) throws IOException;

    /** Runs a user's statement on the local tables. */
    void execute(String statement) throws IOException;
}
