package dev.autoload.correct;

import dev.autoload.arrival.ChangeQueue;
import dev.autoload.arrival.FailedFiles;
import dev.autoload.directory.SpecStore;
import dev.autoload.landing.Areas;
import dev.autoload.landing.Landed;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.Pipeline;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Words;
import dev.autoload.progress.PipelineLog;
import dev.autoload.recover.AuditRestore;
import dev.autoload.spec.TableId;
import dev.autoload.table.OpenTable;
import dev.autoload.table.TableOpener;
import dev.autoload.target.StoredTable;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** Pauses and resumes pipelines. Each method returns a sentence that says what it did. */
public record PipelineControl(
        SpecStore specs,
        Areas areas,
        Ledger ledger,
        TableOpener tables,
        UnresolvedFiles unresolved,
        AuditRestore auditRestore,
        PipelineLog log) {
    public String stop(TableId id) throws IOException {
        Pipeline pipeline = find(id);
        // The error of a halted pipeline is kept, so that `start` knows of the file that failed.
        ledger.pipelines().setState(id, Pipeline.State.STOPPED, isHalted(pipeline) ? pipeline.error() : null);
        return id + " is stopped. Its files wait until `autoload pipeline start " + Words.shellWord(id.toString())
                + "`.";
    }

    public String start(TableId id) throws IOException {
        Pipeline pipeline = find(id);
        String done = id + " is running.";
        if (isHeldUp(pipeline)) {
            int files = unresolved.restage(filesHoldingUp(pipeline)).size();
            done += " The next run tries " + Words.count(files, "failed file") + " again.";
        }
        ledger.pipelines().setState(id, Pipeline.State.RUNNING, null);
        return done + catchUp(id);
    }

    public String skip(TableId id) throws IOException {
        Pipeline pipeline = find(id);
        if (!isHeldUp(pipeline)) {
            throw ErrorCode.USAGE.exception(
                    id + " is not halted by a failed file, so there is nothing to skip. See `autoload status`.");
        }
        List<Landed> failed = filesHoldingUp(pipeline);
        unresolved.dismiss(failed);
        ledger.transaction(() -> {
            ledger.pipelines().countSkippedBatch(id);
            ledger.pipelines().setState(id, Pipeline.State.RUNNING, null);
        });
        return id + " is running. Given up, and archived unloaded: " + Words.count(failed.size(), "file") + ".";
    }

    private Pipeline find(TableId id) throws IOException {
        Pipeline pipeline = ledger.pipelines().get(id);
        if (!ledger.pipelines().all().contains(pipeline)
                && !specs.project().table(id).exists()
                && domainBlockersOf(id).isEmpty()) {
            throw ErrorCode.USAGE.exception("There is no pipeline " + id + ". `autoload status` lists them.");
        }
        return pipeline;
    }

    private static boolean isHalted(Pipeline pipeline) {
        return pipeline.state() == Pipeline.State.HALTED
                || (pipeline.state() == Pipeline.State.STOPPED && pipeline.error() != null);
    }

    private boolean isHeldUp(Pipeline pipeline) throws IOException {
        return isHalted(pipeline) || !domainBlockersOf(pipeline.id()).isEmpty();
    }

    private List<Landed> filesHoldingUp(Pipeline pipeline) throws IOException {
        List<Landed> own = isHalted(pipeline) ? new FailedFiles(ledger, areas).of(pipeline.id()) : List.of();
        return Stream.concat(own.stream(), domainBlockersOf(pipeline.id()).stream())
                .distinct()
                .toList();
    }

    /** Returns the failed change files that hold up every table of the domain. */
    private List<Landed> domainBlockersOf(TableId id) throws IOException {
        return ChangeQueue.blockersOf(specs.project().domain(id.domain()), ledger, areas);
    }

    /** Brings the ledger up to a table that is ahead of it, and returns what to add to the answer. */
    private String catchUp(TableId id) throws IOException {
        if (specs.project().table(id).problem().isPresent()) {
            return "";
        }
        OpenTable table = tables.open(id);
        StoredTable stored = table.stored();
        if (stored == null || !table.isAhead()) {
            return "";
        }
        if (auditRestore.catchUp(id) >= stored.lastNumber()) {
            return " The ledger has caught up with the table, from audit.audit.";
        }
        ledger.transaction(() -> {
            ledger.skipPast(stored.lastNumber());
            ledger.pipelines().alignWith(id, table.address(), stored.lastNumber());
            ledger.pipelines().markForeignRows(id);
        });
        String risk = "their files are not known as duplicates, and a rebuild would lose their rows.";
        log.warn(id, "The table holds batches that audit.audit does not. It is taken as it is: " + risk);
        return "";
    }
}
