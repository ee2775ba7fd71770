package dev.autoload.load;

import dev.autoload.app.Workspace;
import dev.autoload.archive.Journal;
import dev.autoload.archive.ReplayFiles;
import dev.autoload.directory.WorkFolder;
import dev.autoload.io.Location;
import dev.autoload.ledger.Batch;
import dev.autoload.ledger.Ledger;
import dev.autoload.problem.Problem;
import dev.autoload.progress.Failures;
import dev.autoload.progress.RunListener.Step;
import dev.autoload.progress.RunReport;
import dev.autoload.spec.project.TableDocument;
import dev.autoload.table.ColumnShapes;
import dev.autoload.table.OpenTable;
import dev.autoload.target.Merge;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.Removal;
import dev.autoload.target.TableChange;
import dev.autoload.target.TableDefinition;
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
public final class BatchRunner implements AutoCloseable {
    private final Workspace workspace;
    private final OpenTable table;
    private final Ledger ledger;
    private final Batch batch;
    private final Location folder;
    private boolean isInTarget;

    public BatchRunner(Workspace workspace, OpenTable table, Batch.Kind kind) {
        this.workspace = workspace;
        this.table = table;
        this.ledger = workspace.ledger();
        this.batch = workspace.isDryRun()
                ? new Batch(0, table.id(), kind, Batch.State.OPEN, Instant.now(), table.target(), Batch.Plan.NOTHING)
                : ledger.batches().open(table.id(), kind, table.target(), Instant.now());
        this.folder = workspace.workFolder().location().resolve("batch-" + UUID.randomUUID());
    }

    public Batch batch() {
        return batch;
    }

    public Location folder() {
        return folder;
    }

    /**
     * Records the results, commits the write if there is one, and finishes the batch.
     *
     * @return by how many rows the table grew; empty in a dry run, and when the sink's answer was lost
     */
    public OptionalLong complete(Ledger.Work results, @Nullable TableChange write, TableDocument document)
            throws IOException {
        workspace.listener().reached(Step.CONVERTED);
        boolean changesSpec = write != null && !document.text().equals(table.textOnDisk());
        OptionalLong growth = OptionalLong.empty();
        if (!workspace.isDryRun()) {
            workspace.listener().checkNotStopped();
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
            new BatchFinisher(workspace).publish(batch);
            workspace.listener().reached(Step.PREPARED);
            if (write != null) {
                growth = commit(write);
                workspace.listener().reached(Step.SINK_COMMITTED);
            }
            finish();
        }
        if (changesSpec) {
            workspace
                    .report()
                    .add(new RunReport.SpecLine(
                            table.id(),
                            workspace.application().displayPath(document.location()),
                            table.textOnDisk(),
                            document.text()));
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
            new BatchFinisher(workspace).committed(ledger.batches().get(batch.id()));
        } catch (IOException | RuntimeException failure) {
            Problem cause = Failures.explain(failure, workspace.application());
            workspace
                    .log()
                    .hold(
                            table.id(),
                            new Problem(
                                    cause.code(),
                                    cause.message()
                                            + "\nThe batch is in the table, and the next run finishes what is left of it."));
        }
    }

    public TableChange write(
            TableDefinition definition,
            Removal removal,
            ParquetFiles parts,
            @Nullable Merge merge,
            List<String> presql) {
        return new TableChange(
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
    private OptionalLong commit(TableChange write) throws IOException {
        boolean[] tried = {false};
        try {
            return workspace.retries().attempt(() -> {
                if (tried[0] && BatchFinisher.isInTarget(workspace, batch)) {
                    return OptionalLong.empty();
                }
                tried[0] = true;
                return OptionalLong.of(table.sink().commit(write).growthOrThrow());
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
            return BatchFinisher.isInTarget(workspace, batch);
        } catch (IOException | RuntimeException stillDown) {
            return false;
        }
    }

    @Override
    public void close() throws IOException {
        WorkFolder.deleteQuietly(folder);
        if (!workspace.isDryRun() && !isInTarget) {
            Batch now = ledger.batches().get(batch.id());
            if (now.state() == Batch.State.OPEN || now.state() == Batch.State.PREPARED) {
                new BatchFinisher(workspace).resolve(now);
            }
        }
    }
}
