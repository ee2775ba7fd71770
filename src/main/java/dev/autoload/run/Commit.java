package dev.autoload.run;

import dev.autoload.engine.Merge;
import dev.autoload.engine.Parts;
import dev.autoload.engine.Removal;
import dev.autoload.io.Location;
import dev.autoload.ledger.Batch;
import dev.autoload.ledger.Ledger;
import dev.autoload.problem.Problem;
import dev.autoload.run.Observer.Step;
import dev.autoload.sink.TableDefinition;
import dev.autoload.sink.Write;
import dev.autoload.spec.TableDocument;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.OptionalLong;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One batch, from its opening to its end. Closing one that was not committed undoes it, unless its sink cannot say
 * whether it was; then it stays prepared, for a later run to ask again. In a dry run it records and writes nothing.
 */
final class Commit implements AutoCloseable {
    private final Workspace workspace;
    private final OpenTable table;
    private final Ledger ledger;
    private final Batch batch;
    private final Location folder;
    private boolean isInTarget;

    Commit(Workspace workspace, OpenTable table, Batch.Kind kind) {
        this.workspace = workspace;
        this.table = table;
        this.ledger = workspace.ledger();
        this.batch = workspace.isDryRun()
                ? new Batch(0, table.id(), kind, Batch.State.OPEN, Instant.now(), table.target(), Batch.Plan.NOTHING)
                : ledger.batches().open(table.id(), kind, table.target(), Instant.now());
        this.folder = workspace.workFolder().resolve("batch-" + UUID.randomUUID());
    }

    Batch batch() {
        return batch;
    }

    Location folder() {
        return folder;
    }

    /**
     * Records the results, commits the write if there is one, and finishes the batch.
     *
     * @return by how many rows the table grew; empty in a dry run, and when the sink's answer was lost
     */
    OptionalLong complete(Ledger.Work results, @Nullable Write write, TableDocument document) throws IOException {
        workspace.observer().reached(Step.CONVERTED);
        boolean changesSpec = write != null && !document.text().equals(table.textOnDisk());
        OptionalLong growth = OptionalLong.empty();
        if (!workspace.isDryRun()) {
            workspace.checkNotStopped();
            Batch.Plan plan = new Batch.Plan(
                    write != null,
                    write != null && (write.removal().all() || table.stored() == null),
                    write == null ? null : ColumnShapes.of(document.spec()).text(),
                    changesSpec ? table.textOnDisk() : null,
                    changesSpec ? document.text() : null);
            new Journal(workspace).renewIfMissing(table.id());
            ledger.transaction(() -> {
                results.run();
                new ReplayFiles(workspace).reserveFor(batch.id());
                ledger.batches().prepare(batch.id(), plan);
                ledger.journal().claim(batch);
            });
            new Aftermath(workspace).publish(batch);
            workspace.observer().reached(Step.PREPARED);
            if (write != null) {
                growth = commit(write);
                workspace.observer().reached(Step.SINK_COMMITTED);
            }
            finish();
        }
        if (changesSpec) {
            workspace
                    .report()
                    .add(new RunReport.SpecLine(
                            table.id(), workspace.shown(document.location()), table.textOnDisk(), document.text()));
        }
        if (write != null) {
            table.advance(document, write.definition(), batch.id());
        }
        return growth;
    }

    /** The rows are in, so a failure from here on must not be told as that of a load, which would invite a second. */
    private void finish() {
        isInTarget = true;
        try {
            new Aftermath(workspace).committed(ledger.batches().get(batch.id()));
        } catch (IOException | RuntimeException failure) {
            Problem cause = workspace.explain(failure);
            PipelineLoad.hold(
                    workspace,
                    table.id(),
                    new Problem(
                            cause.code(),
                            cause.message()
                                    + "\nThe batch is in the table, and the next run finishes what is left of it."));
        }
    }

    Write write(TableDefinition definition, Removal removal, Parts parts, @Nullable Merge merge, List<String> presql) {
        return new Write(
                table.target().table(),
                table.writer(),
                batch.id(),
                definition,
                table.replacesSchema() ? Removal.ALL : removal,
                parts,
                merge,
                presql,
                batch.kind() == Batch.Kind.UNLOAD ? List.of() : table.spec().postsql(),
                folder);
    }

    // A commit that failed may have happened all the same, so each new try first asks the table.
    private OptionalLong commit(Write write) throws IOException {
        boolean[] tried = {false};
        try {
            return Retries.attempt(workspace, () -> {
                if (tried[0] && Aftermath.isInTarget(workspace, batch)) {
                    return OptionalLong.empty();
                }
                tried[0] = true;
                return OptionalLong.of(table.sink().commit(write));
            });
        } catch (RuntimeException failure) {
            if (isKnownToBeInTarget()) {
                return OptionalLong.empty();
            }
            throw failure;
        }
    }

    private boolean isKnownToBeInTarget() {
        try {
            return Aftermath.isInTarget(workspace, batch);
        } catch (IOException | RuntimeException stillDown) {
            return false;
        }
    }

    @Override
    public void close() throws IOException {
        Workspace.deleteWork(folder);
        if (!workspace.isDryRun() && !isInTarget) {
            Batch now = ledger.batches().get(batch.id());
            if (now.state() == Batch.State.OPEN || now.state() == Batch.State.PREPARED) {
                new Aftermath(workspace).resolve(now);
            }
        }
    }
}
