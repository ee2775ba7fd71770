package dev.autoload.batch;

import dev.autoload.archive.FileArchiver;
import dev.autoload.arrival.PlannedFile;
import dev.autoload.audit.AuditWriter;
import dev.autoload.directory.WorkFolder;
import dev.autoload.io.Location;
import dev.autoload.landing.Areas;
import dev.autoload.ledger.Batch;
import dev.autoload.ledger.Ledger;
import dev.autoload.progress.RunListener;
import dev.autoload.progress.RunListener.Step;
import dev.autoload.progress.TargetRetries;
import dev.autoload.table.ColumnShapes;
import dev.autoload.table.OpenTable;
import dev.autoload.target.CommitOutcome;
import dev.autoload.target.StoredTable;
import dev.autoload.target.Target;
import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Carries a {@link BatchPlan} through its steps. It is the only class that commits to a user's table.
 *
 * <p>The ledger knows of each step before it is taken, so a crash at any point leaves enough for {@link
 * BatchFinisher#resolve} to finish or undo the batch.
 */
public record BatchRunner(
        Ledger ledger,
        Areas areas,
        WorkFolder workFolder,
        AuditWriter audit,
        FileArchiver archiver,
        SideFiles files,
        BatchFinisher finisher,
        TargetRetries retries,
        BatchReporter reporter,
        RunListener listener)
        implements BatchExecutor {
    @Override
    public void execute(BatchPlan plan) throws IOException {
        OpenTable table = plan.table();
        Location folder = workFolder.newPath("batch");
        Batch batch = open(plan);
        try (Cleanup cleanup = new Cleanup(batch, folder, finisher)) {
            List<Long> fileIds = claim(batch, plan.newFiles());
            OpenBatch open = new OpenBatch(
                    table, plan.kind(), batch.id(), batch.started(), fileIds, folder, OpenBatch.Need.ROWS);
            PreparedBatch prepared = plan.preparation().prepare(open).orElse(null);
            if (prepared == null) {
                return;
            }
            recordPendingHashes(plan.newFiles(), fileIds);
            record(batch, table, prepared);
            OptionalLong growth = commit(batch, table.target(), prepared.update());
            cleanup.isInTarget = true;
            finisher.finishOrHold(batch);
            prepared.conclude(open, reporter, growth);
        }
    }

    /**
     * Step 1 gives the batch its number. That must be above the table's marker, or the table would seem to hold the batch
     * already. A table that a rebuild returns to may have a marker that a restored ledger has not reached.
     */
    private Batch open(BatchPlan plan) {
        audit.continueNumbering();
        StoredTable stored = plan.table().stored();
        if (stored != null && plan.kind() == Batch.Kind.REBUILD) {
            ledger.skipPast(stored.lastNumber());
        }
        return ledger.batches()
                .open(plan.table().id(), plan.kind(), plan.table().address(), Instant.now());
    }

    /** Step 2 records the batch's new files, and then moves them to ingesting. It returns their ids. */
    private List<Long> claim(Batch batch, List<PlannedFile> newFiles) throws IOException {
        List<Long> ids = new ArrayList<>();
        if (newFiles.isEmpty()) {
            return ids;
        }
        ledger.transaction(
                () -> newFiles.forEach(planned -> planned.file().arrival().register(ledger)));
        ledger.transaction(() -> {
            for (PlannedFile planned : newFiles) {
                long delivery = planned.file().arrival().register(ledger);
                ids.add(ledger.files().add(delivery, batch.id(), batch.pipeline(), planned.identity()));
            }
        });
        listener.reached(Step.BATCH_OPENED);
        areas.requests().forEach(newFiles, planned -> planned.file().arrival().claim(areas));
        listener.reached(Step.FILES_CLAIMED);
        return ids;
    }

    /** Completes the files' rows while the batch is open. A crash before this undoes the batch, rows and all. */
    private void recordPendingHashes(List<PlannedFile> newFiles, List<Long> fileIds) throws IOException {
        for (int i = 0; i < newFiles.size(); i++) {
            if (newFiles.get(i).hasPendingHash()) {
                ledger.files().setBytes(fileIds.get(i), newFiles.get(i).awaitIdentity());
            }
        }
    }

    /** Step 3, which follows the plan's preparation, stores all that a later run would need to finish the batch. */
    private void record(Batch batch, OpenTable table, PreparedBatch prepared) throws IOException {
        TableUpdate update = prepared.update();
        if (update != null && update.memory() != null) {
            files.remember(batch, update.memory());
        }
        listener.reached(Step.CONVERTED);
        listener.checkNotStopped();
        files.journal().renewIfMissing(table.id());
        ledger.transaction(() -> {
            prepared.records().accept(new BatchRecords(ledger, batch, table.spec()));
            files.replayFiles().reserveFor(batch.id());
            ledger.batches().prepare(batch.id(), intentOf(table, update));
            ledger.journal().claim(batch);
        });
        files.publish(batch);
        listener.reached(Step.PREPARED);
    }

    private static Batch.Plan intentOf(OpenTable table, @Nullable TableUpdate update) {
        if (update == null) {
            return Batch.Plan.NOTHING;
        }
        boolean changesSpec = !update.document().text().equals(table.textOnDisk());
        return new Batch.Plan(
                true,
                update.change().removal().all() || table.stored() == null,
                ColumnShapes.of(update.document().spec()).text(),
                changesSpec ? table.textOnDisk() : null,
                changesSpec ? update.document().text() : null);
    }

    /** Step 4 commits the rows. It returns by how many the table grew, unless the target's answer was lost. */
    private OptionalLong commit(Batch batch, Target target, @Nullable TableUpdate update) throws IOException {
        if (update == null) {
            return OptionalLong.empty();
        }
        OptionalLong growth = OptionalLong.empty();
        AtomicBoolean isInDoubt = new AtomicBoolean();
        try {
            growth = retries.attempt(() -> {
                if (isInDoubt.get() && finisher.isInTarget(batch)) {
                    return OptionalLong.empty();
                }
                CommitOutcome outcome = target.commit(update.change());
                isInDoubt.set(outcome instanceof CommitOutcome.Unknown);
                return OptionalLong.of(outcome.growthOrThrow());
            });
        } catch (RuntimeException failure) {
            // The table has the last word, since to report a failure of rows that are in would invite a second load.
            if (!isKnownToBeInTarget(batch)) {
                throw failure;
            }
        }
        listener.reached(Step.TARGET_COMMITTED);
        return growth;
    }

    private boolean isKnownToBeInTarget(Batch batch) {
        try {
            return finisher.isInTarget(batch);
        } catch (IOException | RuntimeException stillDown) {
            return false;
        }
    }

    @Override
    public void warmUp() {
        finisher.targets().warmUp();
    }

    @Override
    public void auditAndArchive() throws IOException {
        archiver.settle();
    }

    /**
     * Deletes a batch's folder, and undoes a batch that did not reach its table. While the target cannot tell whether
     * it did, the batch stays prepared, and a later run asks again.
     */
    private static final class Cleanup implements Closeable {
        private final Batch batch;
        private final Location folder;
        private final BatchFinisher finisher;
        private boolean isInTarget;

        Cleanup(Batch batch, Location folder, BatchFinisher finisher) {
            this.batch = batch;
            this.folder = folder;
            this.finisher = finisher;
        }

        @Override
        public void close() throws IOException {
            WorkFolder.deleteQuietly(folder);
            if (!isInTarget) {
                finisher.resolveIfUncommitted(batch.id());
            }
        }
    }
}
