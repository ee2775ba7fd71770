package dev.autoload.batch;

import dev.autoload.directory.WorkFolder;
import dev.autoload.io.Location;
import java.io.IOException;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BooleanSupplier;

/** Prepares each batch and reports what it would do. It has no way to write to the ledger or to move a file. */
public record DryRun(WorkFolder workFolder, BatchReporter reporter) implements BatchExecutor {
    @Override
    public boolean executeTogether(List<BatchPlan> plans, BooleanSupplier mayCommit) throws IOException {
        Location folder = workFolder.newPath("batch");
        Map<OpenBatch, PreparedBatch> all = new LinkedHashMap<>();
        try {
            for (BatchPlan plan : plans) {
                List<Long> noIds = Collections.nCopies(plan.newFiles().size(), 0L);
                OpenBatch batch = new OpenBatch(
                        plan.table(),
                        plan.kind(),
                        0,
                        Instant.now(),
                        noIds,
                        folder.resolve("table-" + all.size()),
                        OpenBatch.Need.COUNTS);
                Optional<PreparedBatch> prepared = plan.preparation().prepare(batch);
                if (prepared.isEmpty()) {
                    return false;
                }
                all.put(batch, prepared.get());
            }
            if (!mayCommit.getAsBoolean()) {
                return false;
            }
            for (Map.Entry<OpenBatch, PreparedBatch> batch : all.entrySet()) {
                batch.getValue().conclude(batch.getKey(), reporter, OptionalLong.empty());
            }
            return true;
        } finally {
            WorkFolder.deleteQuietly(folder);
        }
    }

    @Override
    public void auditAndArchive() {}
}
