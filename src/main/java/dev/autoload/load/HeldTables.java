package dev.autoload.load;

import dev.autoload.app.Workspace;
import dev.autoload.change.memory.ChangeMemory;
import dev.autoload.ledger.Pipeline;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.progress.Failures;
import dev.autoload.progress.RunListener;
import dev.autoload.spec.TableId;
import dev.autoload.spec.project.Project;
import dev.autoload.spec.project.TableDocument;
import dev.autoload.table.ColumnShapes;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Finds the tables that the next run would hold until a rebuild, by that run's own checks. It changes nothing. */
public final class HeldTables {
    /** Always asks to stop, so that a target that cannot be reached is not tried again. */
    private static final RunListener IMPATIENT = new RunListener() {
        @Override
        public boolean wantsStop() {
            return true;
        }
    };

    private HeldTables() {}

    /**
     * Returns why each held table is held. It opens only the tables whose specs have changed since their last commit.
     */
    public static Map<TableId, Problem> in(Project project) throws IOException {
        Map<TableId, Problem> held = new TreeMap<>();
        try (Workspace workspace = Workspace.forDryRun(() -> project, IMPATIENT)) {
            for (Pipeline pipeline : workspace.ledger().pipelines().all()) {
                holdOf(workspace, pipeline).ifPresent(problem -> held.put(pipeline.id(), problem));
            }
        }
        return held;
    }

    private static Optional<Problem> holdOf(Workspace workspace, Pipeline pipeline) {
        TableDocument document = workspace.specs().project().table(pipeline.id());
        // In the middle of a batch the table may be ahead of its spec.
        if (!document.exists()
                || document.problem().isPresent()
                || workspace.ledger().batches().hasUnfinished(pipeline.id())) {
            return Optional.empty();
        }
        try {
            check(workspace, pipeline, document);
            return Optional.empty();
        } catch (AutoloadException failure) {
            return Optional.of(Failures.explain(failure, workspace.application()))
                    .filter(problem -> problem.code() == ErrorCode.SPEC_NO_LONGER_FITS);
        } catch (IOException unreachable) {
            // This failure is no fault of the spec, and a run reports it.
            return Optional.empty();
        }
    }

    private static void check(Workspace workspace, Pipeline pipeline, TableDocument document) throws IOException {

        if (pipeline.target() == null) {
            // The table may be someone else's, and a run has found that the spec does not fit it.
            if (pipeline.error() != null) {
                workspace.tables().openToWrite(pipeline.id(), document);
            }
            return;
        }
        workspace.tables().checkAddress(pipeline, document.spec());
        ChangeMemory.of(workspace.application(), pipeline.id()).checkFollows(document.spec(), pipeline.lastBatch());
        if (!ColumnShapes.of(document.spec()).text().equals(pipeline.shape())) {
            workspace.tables().openToWrite(pipeline.id(), document);
        }
    }
}
