package dev.autoload.batch;

import java.io.IOException;

/** Takes the plans of a command. A {@link BatchRunner} carries them out, and a {@link DryRun} only shows them. */
public interface BatchExecutor {
    /** Starts in the background what the batches are likely to wait for. */
    default void warmUp() {}

    /** Threads may execute the plans of different tables at once. */
    void execute(BatchPlan plan) throws IOException;

    /** Writes the audit rows of the batches so far, and then moves their files to the archive or to unresolved. */
    void auditAndArchive() throws IOException;
}
