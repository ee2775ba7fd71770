package dev.autoload.progress;

import dev.autoload.ledger.Events;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.Pipeline;
import dev.autoload.ledger.TableAddress;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.spec.TableId;
import java.io.IOException;

/** Shows each finding in the report, and keeps it in the ledger. */
public record LedgerPipelineLog(RunReport report, Ledger ledger) implements PipelineLog {
    @Override
    public void warn(TableId table, String message) {
        report.warn(table, message);
        ledger.events().add(Events.Kind.WARNING, table, null, null, null, message);
    }

    @Override
    public void hold(TableId table, Problem problem) {
        report.fail(table, problem);
        if (problem.code() == ErrorCode.INTERRUPTED) {
            return;
        }
        try {
            Pipeline pipeline = ledger.pipelines().get(table);
            boolean isActive = pipeline.state() == Pipeline.State.RUNNING || pipeline.state() == Pipeline.State.FAILING;
            if (isActive && !problem.equals(pipeline.error())) {
                ledger.pipelines().setState(table, Pipeline.State.FAILING, problem);
                ledger.events().add(Events.Kind.ERROR, table, null, null, problem.code(), problem.message());
            }
        } catch (AutoloadException ledgerIsFullToo) {
            report.fail("", ledgerIsFullToo.problem());
        }
    }

    @Override
    public void recovered(TableId table) {
        if (ledger.pipelines().get(table).state() == Pipeline.State.FAILING && !hasUnfinishedBatch(table)) {
            ledger.pipelines().setState(table, Pipeline.State.RUNNING, null);
        }
    }

    @Override
    public void deleted(TableId table, String warning) throws IOException {
        ledger.transaction(() -> {
            ledger.files().forgetAll(table);
            ledger.pipelines().forgetTarget(table);
            warn(table, warning);
        });
    }

    /** A table that was moved away for a while, or whose disk was not mounted, was taken for deleted. */
    @Override
    public void found(TableId table, TableAddress address, long lastNumber) throws IOException {
        if (lastNumber > 0 && lastNumber == ledger.batches().lastWritten(table)) {
            ledger.transaction(() -> {
                ledger.files().rememberAll(table);
                ledger.pipelines().alignWith(table, address, lastNumber);
            });
            report.note(table, "The table is back, and its files count as loaded again.");
        }
    }

    @Override
    public void foundForeignRows(TableId table) {
        ledger.pipelines().markForeignRows(table);
    }

    @Override
    public boolean hasUnfinishedBatch(TableId table) {
        return ledger.batches().hasUnfinished(table);
    }
}
