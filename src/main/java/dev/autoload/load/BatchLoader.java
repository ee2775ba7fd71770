package dev.autoload.load;

import dev.autoload.arrival.PlannedFile;
import dev.autoload.batch.BatchExecutor;
import dev.autoload.batch.FileRemover;
import dev.autoload.ledger.Ledger;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.progress.Failures;
import dev.autoload.spec.Application;
import dev.autoload.table.OpenTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Loads one batch of new files, and tries again with fewer when reading them shows that they cannot go together. */
public record BatchLoader(
        BatchExecutor executor, LoadPlanner planner, FileRemover remover, Ledger ledger, Application application) {
    /**
     * Returns the settled batch, which has the first of the files or all of them. Returns nothing if a script or the
     * target refused the rows of several, since only loading those one by one can tell whose rows they were.
     */
    Optional<LoadBatch> load(OpenTable table, List<PlannedFile> files) throws IOException {
        try {
            return Optional.of(settle(table, files));
        } catch (AutoloadException failure) {
            if (failure.code().owner() != ErrorCode.Owner.DATA) {
                throw failure;
            }
            if (files.stream()
                            .filter(PlannedFile::loads)
                            .map(PlannedFile::unit)
                            .distinct()
                            .count()
                    > 1) {
                return Optional.empty();
            }
            Problem problem = Failures.explain(failure, application);
            return Optional.of(settle(
                    table,
                    files.stream()
                            .map(file -> file.loads() ? file.refused(problem) : file)
                            .toList()));
        }
    }

    private LoadBatch settle(OpenTable table, List<PlannedFile> files) throws IOException {
        LoadBatch load = new LoadBatch(table, withoutGaps(table, files));
        executor.execute(planner.plan(load));
        return load.replacement == null ? load : settle(table, load.replacement);
    }

    /** Takes out the rows of the members that a forced archive no longer brings, which leaves nothing of those to load. */
    List<PlannedFile> withoutGaps(OpenTable table, List<PlannedFile> files) throws IOException {
        List<PlannedFile> left = new ArrayList<>();
        for (PlannedFile file : files) {
            boolean withdraws = file.loads() && file.file().isGap();
            if (withdraws) {
                remover.remove(
                        table,
                        file.replaces().stream()
                                .map(old -> ledger.files().get(old.id()))
                                .toList(),
                        List.of());
            }
            left.add(withdraws ? file.skipped(file.notices().get(0)) : file);
        }
        return left;
    }
}
