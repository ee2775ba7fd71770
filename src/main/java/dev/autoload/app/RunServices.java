package dev.autoload.app;

import dev.autoload.archive.FailedFileAdvice;
import dev.autoload.arrival.UnroutedFiles;
import dev.autoload.batch.BatchExecutor;
import dev.autoload.batch.BatchReporter;
import dev.autoload.batch.BatchRunner;
import dev.autoload.directory.SpecStore;
import dev.autoload.ledger.Ledger;
import dev.autoload.load.FileMover;
import dev.autoload.progress.LedgerPipelineLog;
import dev.autoload.progress.PipelineLog;
import dev.autoload.progress.RunListener;
import dev.autoload.spark.SparkEngine;
import java.io.IOException;
import java.util.Optional;

/** Wires a run, which commits batches, moves files and writes to the ledger. The caller holds the lock. */
final class RunServices extends Services {
    RunServices(SpecStore specs, RunListener listener) throws IOException {
        super(
                specs,
                listener,
                new SparkEngine(specs.application()),
                specs.application().datasets().resolve(".autoload/work"),
                Ledger.openForWriting(specs.application().localStateDir()));
    }

    @Override
    PipelineLog log() {
        return new LedgerPipelineLog(report, ledger);
    }

    @Override
    BatchExecutor executor() {
        return new BatchRunner(
                ledger,
                areas,
                workFolder,
                audit,
                archiver(),
                sideFiles(),
                finisher(),
                retries(),
                batchReporter(),
                listener);
    }

    @Override
    FileMover mover() {
        return new FileMover.Moving(
                grownFiles(), new UnroutedFiles(ledger, areas), audit, ledger, areas, report, listener);
    }

    @Override
    FailedFileAdvice advice() {
        return FailedFileAdvice.ofRun(application);
    }

    @Override
    BatchReporter batchReporter() {
        return new BatchReporter(
                report,
                application,
                replayFiles(),
                id -> Optional.of(ledger.files().get(id)));
    }
}
