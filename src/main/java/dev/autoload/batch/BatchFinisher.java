package dev.autoload.batch;

import dev.autoload.directory.SpecStore;
import dev.autoload.directory.Targets;
import dev.autoload.ledger.Batch;
import dev.autoload.ledger.Events;
import dev.autoload.ledger.Ledger;
import dev.autoload.problem.Problem;
import dev.autoload.progress.Failures;
import dev.autoload.progress.PipelineLog;
import dev.autoload.progress.RunListener;
import dev.autoload.progress.RunListener.Step;
import dev.autoload.progress.RunReport;
import dev.autoload.spec.project.TableDocument;
import dev.autoload.target.StatementRunner;
import java.io.IOException;
import java.time.Instant;
import java.util.List;

/** Finishes or undoes a batch from what the ledger holds, in this run or after a crash. Each step is safe to repeat. */
public record BatchFinisher(
        Ledger ledger,
        Targets targets,
        SpecStore specs,
        SideFiles files,
        PipelineLog log,
        RunReport report,
        RunListener listener) {
    boolean isInTarget(Batch batch) throws IOException {
        return targets.of(batch.target())
                .describe(batch.target().table(), ledger.writerOf(batch.pipeline()))
                .filter(table -> table.lastNumber() >= batch.id())
                .isPresent();
    }

    /** Takes an unfinished batch to its end, and returns whether it counts. Throws while its target cannot tell. */
    public boolean resolve(Batch batch) throws IOException {
        boolean isPrepared = batch.state() == Batch.State.PREPARED;
        if (isPrepared && !batch.plan().writes()) {
            files.publish(batch);
        }
        if (batch.state() == Batch.State.COMMITTED
                || (isPrepared && (!batch.plan().writes() || isInTarget(batch)))) {
            finish(batch);
            return true;
        }
        listener.reached(Step.UNDOING);
        if (isPrepared) {
            targets.of(batch.target()).discard(batch.target().table(), ledger.writerOf(batch.pipeline()), batch.id());
        }
        files.discard(batch);
        ledger.batches().abandon(batch.id());
        return false;
    }

    void resolveIfUncommitted(long batchId) throws IOException {
        Batch batch = ledger.batches().get(batchId);
        if (batch.state() == Batch.State.OPEN || batch.state() == Batch.State.PREPARED) {
            resolve(batch);
        }
    }

    /** Finishes a committed batch. A failure holds the table, since to call the load failed would invite another. */
    void finishOrHold(Batch batch) {
        try {
            finish(ledger.batches().get(batch.id()));
        } catch (IOException | RuntimeException failure) {
            Problem cause = Failures.explain(failure, specs.application());
            log.hold(
                    batch.pipeline(),
                    cause.followedBy("\nThe batch is in the table, and the next run finishes what is left of it."));
        }
    }

    private void finish(Batch batch) throws IOException {
        markCommitted(ledger, batch);
        listener.reached(Step.COMMIT_RECORDED);
        files.complete(batch);
        if (batch.plan().writes() && batch.kind() != Batch.Kind.UNLOAD) {
            runPostsql(batch);
        }
        ledger.batches().markDone(batch.id(), Instant.now());
        listener.reached(Step.BATCH_DONE);
    }

    public static void markCommitted(Ledger ledger, Batch batch) throws IOException {
        ledger.transaction(() -> {
            ledger.batches().markCommitted(batch);
            if (batch.kind() == Batch.Kind.REBUILD) {
                ledger.files().revive(batch.id());
            }
        });
    }

    private void runPostsql(Batch batch) throws IOException {
        TableDocument document = specs.project().table(batch.pipeline());
        List<String> statements = document.problem().isEmpty() ? document.spec().postsql() : List.of();
        try {
            if (!statements.isEmpty()
                    && targets.of(batch.target()) instanceof StatementRunner runner
                    && !runner.commitsPostsql()) {
                runner.execute(statements);
            }
        } catch (RuntimeException failure) {
            Problem cause = Failures.explain(failure, specs.application());
            Problem problem = new Problem(
                    cause.code(), "The rows are loaded, but postsql did not run to its end. " + cause.message());
            report.fail(batch.pipeline(), problem);
            ledger.events()
                    .add(Events.Kind.ERROR, batch.pipeline(), batch.id(), null, problem.code(), problem.message());
        }
    }
}
