package dev.autoload.progress;

import dev.autoload.ledger.TableAddress;
import dev.autoload.problem.Problem;
import dev.autoload.spec.TableId;
import java.io.IOException;

/**
 * Takes what a command finds out about its tables outside any batch. A run keeps it in the ledger, for {@code status}
 * and {@code errors}. A dry run only shows it. Threads may share it.
 */
public interface PipelineLog {
    void warn(TableId table, String message);

    /** Reports a table that cannot be loaded. It counts as failing until {@link #recovered}. */
    void hold(TableId table, Problem problem);

    void recovered(TableId table);

    /** Notes that the table is no longer in its target, so that its files no longer count as loaded. */
    void deleted(TableId table, String warning) throws IOException;

    /** Notes that a table which the ledger has no address for holds batches up to this number. */
    void found(TableId table, TableAddress address, long lastNumber) throws IOException;

    /** Notes that the table held rows before its first batch. */
    void foundForeignRows(TableId table);

    /** Returns whether an earlier batch must be finished before the table can take another. */
    boolean hasUnfinishedBatch(TableId table);
}
