package dev.autoload.app;

import dev.autoload.archive.FailedFileAdvice;
import dev.autoload.batch.BatchExecutor;
import dev.autoload.batch.BatchReporter;
import dev.autoload.batch.DryRun;
import dev.autoload.directory.SpecStore;
import dev.autoload.io.Scratch;
import dev.autoload.ledger.Ledger;
import dev.autoload.load.FileMover;
import dev.autoload.progress.DryRunPipelineLog;
import dev.autoload.progress.PipelineLog;
import dev.autoload.progress.RunListener;
import dev.autoload.spark.SparkEngine;
import java.io.IOException;
import java.util.Optional;

/**
 * Wires a dry run, which only reports. Its ledger is read-only. It works in a temporary folder, which the executors of
 * a cluster cannot see, so its tasks run on this machine.
 */
final class DryRunServices extends Services {
    DryRunServices(SpecStore specs, RunListener listener) throws IOException {
        super(
                specs,
                listener,
                SparkEngine.onThisMachine(specs.application()),
                Scratch.newFolder("dry-run"),
                Ledger.openForReading(specs.application().localStateDir()));
    }

    @Override
    PipelineLog log() {
        return new DryRunPipelineLog(report);
    }

    @Override
    BatchExecutor executor() {
        return new DryRun(workFolder, batchReporter());
    }

    @Override
    FileMover mover() {
        return new FileMover.Listing(grownFiles(), advice(), report);
    }

    @Override
    FailedFileAdvice advice() {
        return FailedFileAdvice.ofDryRun(application);
    }

    @Override
    BatchReporter batchReporter() {
        return new BatchReporter(report, application, replayFiles(), id -> Optional.empty());
    }
}
