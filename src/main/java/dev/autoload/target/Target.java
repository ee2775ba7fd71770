package dev.autoload.target;

import dev.autoload.io.Location;
import dev.autoload.spark.Rows;
import dev.autoload.spec.TableId;
import dev.autoload.type.ValueLimit;
import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Where tables live. A sink knows nothing of formats: it commits checked Parquet parts, once. Threads may share it, each
 * writing a table of its own. An {@code IOException} means that the target is unavailable, and is worth a retry.
 */
public interface Target extends Closeable {
    /** Cheap enough to ask of every table on every run; true when it cannot be told that cheaply. */
    boolean mayExist(TableId table) throws IOException;

    /** Empty when there is no such table. */
    Optional<StoredTable> describe(TableId table, String writer) throws IOException;

    /** By name, the columns that would refuse or change some values of their type once the table is as defined. */
    default Map<String, ValueLimit> limits(TableId table, TableDefinition definition) throws IOException {
        return Map.of();
    }

    /** Whether {@link #commit} runs a write's postsql, in its transaction. If not, the caller runs it afterwards. */
    default boolean commitsPostsql() {
        return false;
    }

    long rowCount(TableId table) throws IOException;

    /** Looks for changes that this writer did not make. The table must exist, and may have to be read whole. */
    OtherWrites otherWrites(TableId table, String writer) throws IOException;

    /**
     * Applies the write, its schema change and its marker in one atomic commit. After an exception only
     * {@link #describe} can tell whether it did; the parts are left as they were, so the write can be tried again.
     *
     * @return by how many rows the table grew; negative when it shrank
     */
    long commit(TableChange write) throws IOException;

    /** Removes what a write that is known not to have been committed left in the target. */
    void discard(TableId table, long number) throws IOException;

    /** Runs a user's statements, in the target's own dialect. */
    void execute(List<String> statements) throws IOException;

    /** The table's rows, for Spark SQL. */
    Rows read(TableId table) throws IOException;

    /** At least those of its rows that equal one of the given rows in all of that one's columns. */
    default Rows readMatching(TableId table, Rows keys, Location workFolder) throws IOException {
        return read(table);
    }

    /**
     * Erases the rows that are no longer in the table from its history too.
     *
     * @return the places where some may remain
     */
    List<String> eraseHistory(TableId table) throws IOException;

    /** Removes the half-written files that a killed process may have left in the table's storage. */
    default void tidy(TableId table) throws IOException {}

    /** Merges small data files in one commit that changes no row, and returns those. A database does this by itself. */
    default Reclaimed compact(TableId table, Location workFolder, boolean isDryRun) throws IOException {
        return Reclaimed.NOTHING;
    }

    /** Deletes the files that only versions of the table from before that moment need. */
    default Reclaimed dropHistory(TableId table, Instant before, boolean isDryRun) throws IOException {
        return Reclaimed.NOTHING;
    }

    /** Deletes the rows whose timestamp column is before that moment, and returns how many. */
    long expireRows(TableId table, String column, Instant before, Location workFolder, boolean isDryRun)
            throws IOException;
}
