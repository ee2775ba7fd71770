package dev.autoload.correct;

import dev.autoload.app.Workspace;
import dev.autoload.arrival.ChangeQueue;
import dev.autoload.landing.Landed;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.Pipeline;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Words;
import dev.autoload.recover.LedgerRestore;
import dev.autoload.spec.TableId;
import dev.autoload.table.OpenTable;
import dev.autoload.target.StoredTable;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** Pauses and resumes a pipeline. Each method returns a sentence that says what it did. */
public final class PipelineControl {
    private final Workspace workspace;
    private final Ledger ledger;
    private final Pipeline pipeline;
    private final TableId id;

    /** Change files that hold up every table of the domain. */
    private final List<Landed> blockers;

    public PipelineControl(Workspace workspace, TableId id) throws IOException {
        this.workspace = workspace;
        this.ledger = workspace.ledger();
        this.pipeline = ledger.pipelines().get(id);
        this.id = id;
        this.blockers =
                ChangeQueue.blockersOf(workspace, workspace.specs().project().domain(id.domain()));
        if (!ledger.pipelines().all().contains(pipeline)
                && !workspace.specs().project().table(id).exists()
                && blockers.isEmpty()) {
            throw new AutoloadException(
                    ErrorCode.USAGE, "There is no pipeline " + id + ". `autoload status` lists them.");
        }
    }

    public String stop() {
        // The error of a halted pipeline is kept, so that `start` knows of the file that failed.
        ledger.pipelines().setState(id, Pipeline.State.STOPPED, isHalted() ? pipeline.error() : null);
        return id + " is stopped. Its files wait until `autoload pipeline start " + Words.shellWord(id.toString())
                + "`.";
    }

    public String start() throws IOException {
        String done = id + " is running.";
        if (isHalted() || !blockers.isEmpty()) {
            int files = new UnresolvedFiles(workspace).restage(failures());
            done += " The next run tries " + Words.count(files, "failed file") + " again.";
        }
        ledger.pipelines().setState(id, Pipeline.State.RUNNING, null);
        return done + catchUp();
    }

    public String skip() throws IOException {
        if (!isHalted() && blockers.isEmpty()) {
            throw new AutoloadException(
                    ErrorCode.USAGE,
                    id + " is not halted by a failed file, so there is nothing to skip. See `autoload status`.");
        }
        List<Landed> failed = failures();
        new UnresolvedFiles(workspace).dismiss(failed);
        ledger.transaction(() -> {
            ledger.pipelines().countSkippedBatch(id);
            ledger.pipelines().setState(id, Pipeline.State.RUNNING, null);
        });
        return id + " is running. Given up, and archived unloaded: " + Words.count(failed.size(), "file") + ".";
    }

    private List<Landed> failures() throws IOException {
        List<Landed> own = isHalted() ? new UnresolvedFiles(workspace).failuresOf(id) : List.of();
        return Stream.concat(own.stream(), blockers.stream()).distinct().toList();
    }

    private boolean isHalted() {
        return pipeline.state() == Pipeline.State.HALTED
                || (pipeline.state() == Pipeline.State.STOPPED && pipeline.error() != null);
    }

    private String catchUp() throws IOException {
        if (workspace.specs().project().table(id).problem().isPresent()) {
            return "";
        }
        OpenTable table = workspace.tables().open(id);
        StoredTable stored = table.stored();
        if (stored == null || !table.isAhead()) {
            return "";
        }
        long audited = new LedgerRestore(workspace).catchUp(id);
        if (audited >= stored.lastNumber()) {
            return " The ledger has caught up with the table, from audit.audit.";
        }
        ledger.transaction(() -> {
            ledger.skipPast(stored.lastNumber());
            ledger.pipelines().alignWith(id, table.target(), stored.lastNumber());
            ledger.pipelines().markForeignRows(id);
        });
        workspace
                .log()
                .warn(
                        id,
                        "The table holds batches that audit.audit does not. It is taken as it is: their files are not known as"
                                + " duplicates, and a rebuild would lose their rows.");
        return "";
    }
}
