package dev.autoload.load;

import dev.autoload.app.Workspace;
import dev.autoload.archive.CorrectionFiles;
import dev.autoload.archive.Journal;
import dev.autoload.archive.ReplayFiles;
import dev.autoload.change.memory.ChangeMemory;
import dev.autoload.ledger.Batch;
import dev.autoload.ledger.Events;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.problem.Problem;
import dev.autoload.progress.Failures;
import dev.autoload.progress.RunListener.Step;
import dev.autoload.spec.TableId;
import dev.autoload.spec.project.TableDocument;
import dev.autoload.spec.write.TextDiff;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;

/** Finishes or undoes a batch from what the ledger holds, in this run or after a crash. Each step is safe to repeat. */
public record BatchFinisher(Workspace workspace) {
    static boolean isInTarget(Workspace workspace, Batch batch) throws IOException {
        return workspace
                .targets()
                .of(batch.target())
                .describe(batch.target().table(), workspace.ledger().writerOf(batch.pipeline()))
                .filter(table -> table.lastNumber() >= batch.id())
                .isPresent();
    }

    /** Takes an unfinished batch to its end, and returns whether it counts. Throws while its sink cannot tell. */
    public boolean resolve(Batch batch) throws IOException {
        boolean prepared = batch.state() == Batch.State.PREPARED;
        if (prepared && !batch.plan().writes()) {
            publish(batch);
        }
        if (batch.state() == Batch.State.COMMITTED
                || (prepared && (!batch.plan().writes() || isInTarget(workspace, batch)))) {
            committed(batch);
            return true;
        }
        workspace.listener().reached(Step.UNDOING);
        if (prepared) {
            workspace.targets().of(batch.target()).discard(batch.target().table(), batch.id());
        }
        ChangeMemory.of(workspace, batch.pipeline()).discard(batch.id());
        new CorrectionFiles(workspace).discard(batch.id());
        new Journal(workspace).cancel(batch);
        workspace.ledger().batches().abandon(batch.id());
        return false;
    }

    /** Writes what must outlive the ledger of a prepared batch: its corrections and its journal record. */
    void publish(Batch batch) throws IOException {
        new CorrectionFiles(workspace).archive(batch.id());
        new Journal(workspace).write(batch);
    }

    public static void markCommitted(Ledger ledger, Batch batch) throws IOException {
        ledger.transaction(() -> {
            ledger.batches().markCommitted(batch);
            if (batch.kind() == Batch.Kind.REBUILD) {
                ledger.files().revive(batch.id());
            }
        });
    }

    void committed(Batch batch) throws IOException {
        markCommitted(workspace.ledger(), batch);
        workspace.listener().reached(Step.COMMIT_RECORDED);
        ChangeMemory memory = ChangeMemory.of(workspace, batch.pipeline());
        if (batch.plan().writes()) {
            memory.keepOnly(batch.id(), batch.kind() == Batch.Kind.REBUILD);
        } else {
            memory.discard(batch.id());
        }

        String specAfter = batch.plan().specAfter();
        if (specAfter != null) {
            writeSpec(batch.pipeline(), Objects.requireNonNullElse(batch.plan().specBefore(), ""), specAfter);
        }
        workspace.listener().reached(Step.SPEC_WRITTEN);
        List<LedgerFile> changed = batch.kind() == Batch.Kind.REPLAY
                ? workspace.ledger().rejects().correctedBy(batch.id()).stream().toList()
                : workspace.ledger().files().withRejectsChangedBy(batch.id());
        for (LedgerFile file : changed) {
            if (file.isLive()) {
                new ReplayFiles(workspace).update(file, batch.id());
            }
        }
        if (batch.plan().writes() && batch.kind() != Batch.Kind.UNLOAD) {
            runPostsql(batch);
        }
        workspace.ledger().batches().markDone(batch.id(), Instant.now());
        workspace.listener().reached(Step.BATCH_DONE);
    }

    private void writeSpec(TableId table, String before, String after) throws IOException {
        if (!workspace.specs().replace(table, before, after)) {
            String path = workspace
                    .application()
                    .displayPath(workspace.specs().project().table(table).location());
            workspace
                    .log()
                    .warn(
                            table,
                            "The spec was edited during the load, and is left as it is. Make the load's change in it too:\n"
                                    + TextDiff.unified(path, before, after));
        }
    }

    private void runPostsql(Batch batch) throws IOException {
        TableDocument document = workspace.specs().project().table(batch.pipeline());
        List<String> statements = document.problem().isEmpty() ? document.spec().postsql() : List.of();
        try {
            if (!statements.isEmpty() && !workspace.targets().of(batch.target()).commitsPostsql()) {
                workspace.targets().of(batch.target()).execute(statements);
            }
        } catch (RuntimeException failure) {
            Problem cause = Failures.explain(failure, workspace.application());
            Problem problem = new Problem(
                    cause.code(), "The rows are loaded, but postsql did not run to its end. " + cause.message());
            workspace.report().fail(batch.pipeline(), problem);
            workspace
                    .ledger()
                    .events()
                    .add(Events.Kind.ERROR, batch.pipeline(), batch.id(), null, problem.code(), problem.message());
        }
    }
}
