package dev.autoload.recover;

import dev.autoload.batch.BatchFinisher;
import dev.autoload.directory.SpecStore;
import dev.autoload.ledger.Batch;
import dev.autoload.ledger.Events;
import dev.autoload.ledger.Ledger;
import dev.autoload.problem.ErrorCode;
import dev.autoload.progress.Failures;
import dev.autoload.progress.PipelineLog;
import dev.autoload.progress.RunReport;
import java.io.IOException;
import java.util.List;

/** Completes or undoes the batches that an earlier run left. It holds a table whose target cannot be asked. */
public record UnfinishedBatches(
        SpecStore specs, Ledger ledger, BatchFinisher finisher, PipelineLog log, RunReport report) {
    void resolveAll() {
        List<Batch> unfinished = ledger.batches().unfinished();
        unfinished.forEach(this::resolve);
        if (!unfinished.isEmpty()) {
            specs.reload();
        }
    }

    private void resolve(Batch batch) {
        try {
            boolean wasCommitted = finisher.resolve(batch);
            String end =
                    wasCommitted ? "It was committed, and is now complete." : "It was not committed, and is undone.";
            String message = "An earlier run left batch " + batch.id() + " unfinished. " + end;
            report.note(batch.pipeline(), message);
            if (!wasCommitted) {
                ledger.events()
                        .add(Events.Kind.ERROR, batch.pipeline(), batch.id(), null, ErrorCode.INTERRUPTED, message);
            }
        } catch (IOException | RuntimeException failure) {
            log.hold(batch.pipeline(), Failures.explain(failure, specs.project().application()));
        }
    }
}
