package dev.autoload.load;

import dev.autoload.arrival.BatchSplitter;
import dev.autoload.arrival.PlannedFile;
import dev.autoload.arrival.RoundLimits;
import dev.autoload.arrival.TablePlanner;
import dev.autoload.arrival.WaitingFile;
import dev.autoload.infer.FolderColumn;
import dev.autoload.intake.Rules;
import dev.autoload.ledger.Pipeline;
import dev.autoload.progress.PipelineLog;
import dev.autoload.table.OpenTable;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The files that wait for one open table, with the plan for them. Close it when they are settled. */
final class TableQueue implements AutoCloseable {
    final OpenTable table;
    /** Loses each file once that is settled, so it is right even after an exception. */
    final List<WaitingFile> files;

    private final TablePlanner planner;
    private final BatchSplitter splitter;
    private final SpecInference inference;
    private List<PlannedFile> plan = List.of();
    private int toLoadSingly;
    private int batches;
    private boolean isStuck;

    TableQueue(
            OpenTable table,
            List<WaitingFile> files,
            TablePlanner planner,
            BatchSplitter splitter,
            SpecInference inference) {
        // The paths are checked before any file is read, since a file that is empty or fails gets an audit row too.
        files.stream()
                .flatMap(file -> FolderColumn.in(file.wholePath()).stream())
                .forEach(folder -> folder.refuseIfPrivateIn(table.spec()));
        this.table = table;
        this.files = files;
        this.planner = planner;
        this.splitter = splitter;
        this.inference = inference;
    }

    boolean mayGoOn(RoundLimits limits, PipelineLog log) {
        return !isStuck && !files.isEmpty() && !limits.yields(batches) && !log.hasUnfinishedBatch(table.id());
    }

    private Rules rules() {
        return Rules.of(table.document(), Instant.now());
    }

    /** Returns the files in the order in which to settle them. */
    List<PlannedFile> plan() throws IOException {
        if (plan.isEmpty()) {
            plan = planner.of(files, rules());
            files.clear();
            plan.forEach(planned -> files.add(planned.file()));
            table.expect(plan.stream().map(PlannedFile::facts).toList());
        }
        return plan;
    }

    /** Puts these of the files first, as if the others came later. */
    void planOnly(Predicate<WaitingFile> test) throws IOException {
        plan = planner.of(files.stream().filter(test).toList(), rules());
        files.removeIf(test);
        files.addAll(0, plan.stream().map(PlannedFile::file).toList());
    }

    /** Returns the next batch, from among the first files that pass the test. */
    List<PlannedFile> next(Predicate<WaitingFile> test) throws IOException {
        return chosen(splitter.startOf(startOfPlan(test), rules(), toLoadSingly-- > 0 ? 1 : Integer.MAX_VALUE));
    }

    /** Returns the next batch in the same way, but with as many files as one commit can take. */
    List<PlannedFile> nextAsOne(Predicate<WaitingFile> test) throws IOException {
        return chosen(splitter.startAsOne(startOfPlan(test), rules()));
    }

    List<PlannedFile> startOfPlan(Predicate<WaitingFile> test) throws IOException {
        List<PlannedFile> all = plan();
        return all.subList(0, (int)
                all.stream().takeWhile(planned -> test.test(planned.file())).count());
    }

    /** A new table's types come from all the files that wait, also when they take more than one commit. */
    private List<PlannedFile> chosen(List<PlannedFile> batch) throws IOException {
        if (!batch.isEmpty() && !table.document().exists() && batch.size() < files.size()) {
            table.assume(inference.documentOf(table.document(), files));
        }
        return batch;
    }

    /** Loads the next batch from among the first files that pass the test. */
    void loadNext(BatchLoader loader, Predicate<WaitingFile> test) throws IOException {
        List<PlannedFile> batch = next(test);
        isStuck = batch.isEmpty();
        Optional<LoadBatch> settled = isStuck ? Optional.empty() : loader.load(table, batch);
        if (settled.isPresent()) {
            take(settled.get());
        } else {
            toLoadSingly = batch.size();
            batches++;
        }
    }

    /** Takes the batch's files off the queue. */
    void take(LoadBatch settled) {
        batches++;
        files.subList(0, settled.items.size()).clear();
        isStuck = settled.anyFailed() && table.pipeline().state() == Pipeline.State.HALTED;
        plan = restAfter(settled);
    }

    /**
     * Returns the rest of the plan, or none if it must be made anew. That is so when it counted on a file that did not load,
     * or when it next replaces a file that has only now been given its id.
     */
    private List<PlannedFile> restAfter(LoadBatch settled) {
        int count = settled.items.size();
        List<PlannedFile> rest = plan.subList(count, plan.size());
        boolean isAsPlanned =
                plan.subList(0, count).stream().filter(PlannedFile::loads).count()
                        == settled.loaded().size();
        boolean needsNewIds = !rest.isEmpty() && rest.get(0).replacesPlannedFile() && settled.items.get(0).fileId != 0;
        return isAsPlanned && !needsNewIds ? rest : List.of();
    }

    @Override
    public void close() {
        planner.close();
    }
}
