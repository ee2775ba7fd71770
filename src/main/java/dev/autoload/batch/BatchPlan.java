package dev.autoload.batch;

import dev.autoload.arrival.PlannedFile;
import dev.autoload.ledger.Batch;
import dev.autoload.table.OpenTable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * What a command wants done to one table in one commit. Loads, replays, rebuilds and unloads each make such a plan, and
 * hand it to a {@link BatchExecutor}.
 *
 * @param newFiles the waiting files that the batch settles; a batch that works from the archive has none
 */
public record BatchPlan(OpenTable table, Batch.Kind kind, List<PlannedFile> newFiles, Preparation preparation) {
    @FunctionalInterface
    public interface Preparation {
        /**
         * Reads and checks the batch's rows, and works out what the table is to get. It changes no table, no spec and no
         * file outside the batch's folder. It returns nothing to give the batch up.
         */
        Optional<PreparedBatch> prepare(OpenBatch batch) throws IOException;
    }

    public BatchPlan(OpenTable table, Batch.Kind kind, Preparation preparation) {
        this(table, kind, List.of(), preparation);
    }
}
