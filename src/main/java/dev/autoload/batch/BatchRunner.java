package dev.autoload.batch;

import dev.autoload.archive.FileArchiver;
import dev.autoload.arrival.PlannedFile;
import dev.autoload.audit.AuditWriter;
import dev.autoload.directory.WorkFolder;
import dev.autoload.io.Location;
import dev.autoload.landing.Areas;
import dev.autoload.ledger.Batch;
import dev.autoload.ledger.Ledger;
import dev.autoload.problem.AutoloadException;
import dev.autoload.progress.RunListener;
import dev.autoload.progress.RunListener.Step;
import dev.autoload.progress.TargetRetries;
import dev.autoload.spec.TableId;
import dev.autoload.table.ColumnShapes;
import dev.autoload.table.OpenTable;
import dev.autoload.target.CommitOutcome;
import dev.autoload.target.JointCommits;
import dev.autoload.target.StoredTable;
import dev.autoload.target.TableChange;
import dev.autoload.target.Target;
import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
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
    public boolean executeTogether(List<BatchPlan> plans, BooleanSupplier mayCommit) throws IOException {
        List<Ready> ready = new ArrayList<>();
        try (Cleanup cleanup = new Cleanup(finisher)) {
            for (BatchPlan plan : plans) {
                Location folder = workFolder.newPath("batch");
                Batch batch = open(plan);
                cleanup.folders.put(batch, folder);
                List<Long> fileIds = claim(batch, plan.newFiles());
                OpenBatch open = new OpenBatch(
                        plan.table(), plan.kind(), batch.id(), batch.started(), fileIds, folder, OpenBatch.Need.ROWS);
                PreparedBatch prepared = plan.preparation().prepare(open).orElse(null);
                if (prepared == null) {
                    return false;
                }
                recordPendingHashes(plan.newFiles(), fileIds);
                TableUpdate update = prepared.update();
                ready.add(new Ready(
                        batch, open, prepared, update == null ? null : CommitChanges.of(plan.table(), update)));
            }
            if (!mayCommit.getAsBoolean()) {
                return false;
            }
            record(ready);
            boolean isJoint = plans.get(0).table().target() instanceof JointCommits;
            for (List<Ready> together :
                    isJoint ? List.of(ready) : ready.stream().map(List::of).toList()) {
                Map<Long, Long> growth = commit(together);
                together.forEach(each -> cleanup.inTarget.add(each.batch));
                for (Ready each : together) {
                    finish(each, growth.get(each.batch.id()));
                }
            }
            return true;
        }
    }

    /** A batch that is prepared, with what its target is to be handed. That is null if its table stays as it is. */
    private record Ready(Batch batch, OpenBatch open, PreparedBatch prepared, CommitChanges.@Nullable Commit commit) {}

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
    private void record(List<Ready> batches) throws IOException {
        for (Ready each : batches) {
            TableUpdate update = each.prepared.update();
            if (update != null && update.memory() != null) {
                files.remember(each.batch, update.memory());
            }
        }
        listener.reached(Step.CONVERTED);
        listener.checkNotStopped();
        for (Ready each : batches) {
            files.journal().renewIfMissing(each.open.table().id());
        }
        ledger.transaction(() -> {
            for (Ready each : batches) {
                OpenTable table = each.open.table();
                each.prepared.records().accept(new BatchRecords(ledger, each.batch, table.spec()));
                files.replayFiles().reserveFor(each.batch.id());
                ledger.batches().prepare(each.batch.id(), intentOf(table, each.prepared.update()));
                ledger.journal().claim(each.batch);
            }
        });
        for (Ready each : batches) {
            files.publish(each.batch);
        }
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

    /** Step 4 commits the rows. It returns by how many each batch made its table grow, unless the target's answer was lost. */
    private Map<Long, Long> commit(List<Ready> batches) throws IOException {
        List<Ready> writing =
                batches.stream().filter(each -> each.commit != null).toList();
        if (writing.isEmpty()) {
            return Map.of();
        }
        Batch first = writing.get(0).batch;
        Target target = writing.get(0).open.table().target();
        List<TableChange> changes = writing.stream()
                .map(each -> Objects.requireNonNull(each.commit).change())
                .toList();
        Map<Long, Long> growth = new HashMap<>();
        AtomicBoolean isInDoubt = new AtomicBoolean();
        try {
            retries.attempt(() -> {
                if (!isInDoubt.get() || !finisher.isInTarget(first)) {
                    List<CommitOutcome> outcomes = changes.size() == 1
                            ? List.of(target.commit(changes.get(0)))
                            : ((JointCommits) target).commitTogether(changes);
                    isInDoubt.set(outcomes.get(0) instanceof CommitOutcome.Unknown);
                    for (int i = 0; i < changes.size(); i++) {
                        growth.put(changes.get(i).number(), outcomes.get(i).growthOrThrow());
                    }
                }
                return growth;
            });
        } catch (RuntimeException failure) {
            // The table has the last word, since to report a failure of rows that are in would invite a second load.
            if (!isKnownToBeInTarget(first)) {
                throw failure;
            }
        }
        listener.reached(Step.TARGET_COMMITTED);
        return growth;
    }

    /** Step 5 writes what a batch keeps outside its table, and reports it. */
    private void finish(Ready done, @Nullable Long growth) throws IOException {
        finisher.finishOrHold(done.batch);
        done.prepared.conclude(done.open, reporter, growth == null ? OptionalLong.empty() : OptionalLong.of(growth));
        if (done.commit == null) {
            return;
        }
        if (!done.commit.begun().isEmpty()) {
            reporter.report()
                    .note(
                            done.batch.pipeline(),
                            "Its lists are in "
                                    + done.commit.begun().stream()
                                            .map(TableId::toString)
                                            .collect(Collectors.joining(", "))
                                    + ", where `_parent_id` is the `_row_id` of the parent.");
        }
        for (TableId child : done.commit.emptied()) {
            boolean isDropped;
            try {
                isDropped = done.open.table().target().dropChild(child);
            } catch (IOException | AutoloadException failure) {
                isDropped = false;
            }
            reporter.report()
                    .note(
                            done.batch.pipeline(),
                            "The spec no longer has the child table " + child
                                    + (isDropped
                                            ? ", which is dropped."
                                            : ". It is empty now, and could not be dropped."));
        }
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
     * Deletes the batches' folders, and undoes a batch that did not reach its table. While the target cannot tell whether
     * it did, the batch stays prepared, and a later run asks again.
     */
    private static final class Cleanup implements Closeable {
        private final BatchFinisher finisher;
        private final Map<Batch, Location> folders = new LinkedHashMap<>();
        private final Set<Batch> inTarget = new HashSet<>();

        Cleanup(BatchFinisher finisher) {
            this.finisher = finisher;
        }

        @Override
        public void close() throws IOException {
            folders.values().forEach(WorkFolder::deleteQuietly);
            for (Batch batch : folders.keySet()) {
                if (!inTarget.contains(batch)) {
                    finisher.resolveIfUncommitted(batch.id());
                }
            }
        }
    }
}
