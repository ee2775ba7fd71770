package dev.autoload.target;

import dev.autoload.spec.TableId;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * A place where tables live. A target knows nothing of file formats: it commits checked Parquet files, exactly once.
 * Threads may share it, each writing a table of its own. An {@code IOException} means that the target is unavailable,
 * and is worth a retry.
 *
 * <p>A target that can do more says so by also implementing {@link ValueLimits}, {@link StatementRunner}, {@link
 * Queryable}, {@link JointCommits}, {@link ConnectionCheck}, {@link FileUpkeep}, {@link RowExpiry} or {@link HistoryEraser}.
 */
public interface Target extends Closeable {
    /** Returns false when the table is known not to exist. Every run asks this of every table, so it must be cheap. */
    boolean mayExist(TableId table) throws IOException;

    /** Returns the table's columns and the writer's marker, or nothing when there is no such table. */
    Optional<StoredTable> describe(TableId table, String writer) throws IOException;

    /**
     * Returns Parquet files that hold the projected columns of at least the rows that pass the filter. They may hold
     * other rows too, so the caller filters again. The table must exist. The files belong to the target, and last until
     * the table is next described or changed.
     */
    StoredFiles scan(TableId table, Projection columns, Filter rows) throws IOException;

    /** Returns 0 when there is no such table. */
    long rowCount(TableId table) throws IOException;

    /** Looks for changes that this writer did not make. The table must exist, and may have to be read whole. */
    OtherWrites otherWrites(TableId table, String writer) throws IOException;

    /** Commits the schema, the rows and the marker atomically. A change that is not committed can be tried again. */
    CommitOutcome commit(TableChange change);

    /** Removes what the change with this number left behind, also in its child tables. The caller knows that it was not committed. */
    void discard(TableId table, String writer, long number) throws IOException;

    /**
     * Returns the existing tables that this writer has committed as {@linkplain TableChange#children children} of the table,
     * other than the given ones. The target takes the names that it returns wherever it takes a table.
     */
    List<TableId> childrenOf(TableId table, String writer, List<TableId> besides) throws IOException;

    /** Drops a child table that has no rows. Returns false, and leaves the table, if something else depends on it. */
    boolean dropChild(TableId child) throws IOException;
}
