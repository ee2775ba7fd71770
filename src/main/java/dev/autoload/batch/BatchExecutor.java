package dev.autoload.batch;

import java.io.IOException;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Takes the plans of a command. A {@link BatchRunner} carries them out, and a {@link DryRun} only shows them. */
public interface BatchExecutor {
    /** Starts in the background what the batches are likely to wait for. */
    default void warmUp() {}

    /** Threads may execute the plans of different tables at once. */
    default void execute(BatchPlan plan) throws IOException {
        boolean unused = executeTogether(List.of(plan), () -> true);
    }

    /**
     * Prepares the plans, which are of different tables in one target, and then commits them: in one transaction if the target
     * can. It gives all of them up, and returns false, if one gives itself up or the check fails once all are prepared.
     */
    boolean executeTogether(List<BatchPlan> plans, BooleanSupplier mayCommit) throws IOException;

    /** Writes the audit rows of the batches so far, and then moves their files to the archive or to unresolved. */
    void auditAndArchive() throws IOException;
}
