package dev.autoload.batch;

import dev.autoload.directory.WorkFolder;
import java.io.IOException;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Prepares each batch and reports what it would do. It has no way to write to the ledger or to move a file. */
public record DryRun(WorkFolder workFolder, BatchReporter reporter) implements BatchExecutor {
    @Override
    public void execute(BatchPlan plan) throws IOException {
        List<Long> noIds = Collections.nCopies(plan.newFiles().size(), 0L);
        OpenBatch batch = new OpenBatch(
                plan.table(), plan.kind(), 0, Instant.now(), noIds, workFolder.newPath("batch"), OpenBatch.Need.COUNTS);
        try {
            Optional<PreparedBatch> prepared = plan.preparation().prepare(batch);
            if (prepared.isPresent()) {
                prepared.get().conclude(batch, reporter, OptionalLong.empty());
            }
        } finally {
            WorkFolder.deleteQuietly(batch.folder());
        }
    }

    @Override
    public void auditAndArchive() {}
}
