package dev.autoload.progress;

import dev.autoload.ledger.TableAddress;
import dev.autoload.problem.Problem;
import dev.autoload.spec.TableId;

/** Shows warnings and failures in the report, and keeps nothing. */
public record DryRunPipelineLog(RunReport report) implements PipelineLog {
    @Override
    public void warn(TableId table, String message) {
        report.warn(table, message);
    }

    @Override
    public void hold(TableId table, Problem problem) {
        report.fail(table, problem);
    }

    @Override
    public void recovered(TableId table) {}

    @Override
    public void deleted(TableId table, String warning) {
        warn(table, warning);
    }

    @Override
    public void found(TableId table, TableAddress address, long lastNumber) {}

    @Override
    public void foundForeignRows(TableId table) {}

    /** A real run would finish such a batch before it loads anything. */
    @Override
    public boolean hasUnfinishedBatch(TableId table) {
        return false;
    }
}
