package dev.autoload.load;

import dev.autoload.arrival.BatchSplitter;
import dev.autoload.arrival.PlannedFile;
import dev.autoload.arrival.RoundLimits;
import dev.autoload.arrival.TablePlanner;
import dev.autoload.arrival.WaitingFile;
import dev.autoload.infer.FolderColumn;
import dev.autoload.intake.Rules;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.Pipeline;
import dev.autoload.progress.PipelineLog;
import dev.autoload.progress.RunListener;
import dev.autoload.spec.TableId;
import dev.autoload.table.OpenTable;
import java.io.IOException;
import java.time.Instant;
import java.util.List;

/** Plans the files that wait for one table, and loads them in order, a batch at a time. */
public record QueueLoader(
        Ledger ledger,
        BatchSplitter splitter,
        BatchLoader batches,
        SpecInference inference,
        PipelineLog log,
        RunListener listener) {
    /** Takes each file off the queue once it is settled, so that the queue is right even after an exception. */
    void load(OpenTable table, List<WaitingFile> queue, RoundLimits limits) throws IOException {
        TableId id = table.id();
        // The paths are checked before any file is read, since a file that is empty or fails gets an audit row too.
        queue.stream()
                .flatMap(file -> FolderColumn.in(file.wholePath()).stream())
                .forEach(folder -> folder.refuseIfPrivateIn(table.spec()));
        try (TablePlanner planner = new TablePlanner(ledger, log, id)) {
            load(table, queue, limits, planner);
        }
    }

    private void load(OpenTable table, List<WaitingFile> queue, RoundLimits limits, TablePlanner planner)
            throws IOException {
        TableId id = table.id();
        List<PlannedFile> plan = List.of();
        int toLoadSingly = 0;
        for (int done = 0; !queue.isEmpty() && !limits.yields(done) && !log.hasUnfinishedBatch(id); done++) {
            listener.checkNotStopped();
            Rules rules = Rules.of(table.document(), Instant.now());
            if (plan.isEmpty()) {
                plan = planner.of(queue, rules);
                queue.clear();
                plan.forEach(planned -> queue.add(planned.file()));
            }
            List<PlannedFile> files = splitter.startOf(plan, rules, toLoadSingly-- > 0 ? 1 : Integer.MAX_VALUE);
            if (files.isEmpty()) {
                return;
            }
            // A new table's types come from all the files that wait, also when they take more than one commit.
            if (!table.document().exists() && files.size() < queue.size()) {
                table.assume(inference.documentOf(table.document(), queue));
            }
            LoadBatch settled = batches.load(table, files).orElse(null);
            if (settled == null) {
                toLoadSingly = files.size();
                continue;
            }
            queue.subList(0, settled.items.size()).clear();
            if (settled.anyFailed() && table.pipeline().state() == Pipeline.State.HALTED) {
                return;
            }
            plan = restOf(plan, settled);
        }
    }

    /**
     * Returns the rest of the plan, or none if it must be made anew. That is so when it counted on a file that did not
     * load, or when it next replaces a file that has only now been given its id.
     */
    private static List<PlannedFile> restOf(List<PlannedFile> plan, LoadBatch settled) {
        int count = settled.items.size();
        List<PlannedFile> rest = plan.subList(count, plan.size());
        boolean isAsPlanned =
                plan.subList(0, count).stream().filter(PlannedFile::loads).count()
                        == settled.loaded().size();
        boolean needsNewIds = !rest.isEmpty() && rest.get(0).replacesPlannedFile() && settled.items.get(0).fileId != 0;
        return isAsPlanned && !needsNewIds ? rest : List.of();
    }
}
