package dev.autoload.load;

import dev.autoload.archive.ReplayFiles;
import dev.autoload.archive.TableHistory;
import dev.autoload.arrival.MendedParts;
import dev.autoload.arrival.PlannedFile;
import dev.autoload.batch.BatchRecords;
import dev.autoload.convert.FileResult;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.LedgerFiles;
import dev.autoload.ledger.Pipeline;
import dev.autoload.ledger.RowCounts;
import dev.autoload.problem.Problem;
import java.io.IOException;

/** Writes to the ledger what became of each file of a load. */
record LoadRecorder(LoadBatch load, BatchRecords records) {
    void record() throws IOException {
        Ledger ledger = records.ledger();
        TableHistory history = new TableHistory(ledger, load.rules);
        history.recordMissingPlaces();
        MendedParts mended = new MendedParts(ledger, load.table.id());
        long firstLoaded = load.loaded().isEmpty() ? 0 : load.loaded().get(0).fileId;
        for (LoadItem item : load.items) {
            recordOutcome(item);
            if (item.isLoaded()) {
                history.recordPlace(item.fileId, item.planned.facts(), item.planned.strategy());
                endDisplacedFiles(item.planned, firstLoaded);
            }
            mended.record(item.planned, item.outcome, records.batch().id());
        }
        records.addExpectations(load.verdict);
        load.specChanges.forEach(change -> records.addSchemaChange(
                load.read.get(change.fileIndex()).name(), change.change().describe()));
    }

    private void recordOutcome(LoadItem item) throws IOException {
        Problem problem = item.problem;
        FileResult result = item.result;
        RowCounts counts =
                item.isLoaded() ? item.counts : new RowCounts(item.counts.read(), 0, item.counts.rejected(), 0);
        records.ledger().files().setOutcome(item.fileId, item.outcome, item.strategyUsed());
        records.addEntry(item.fileId, item.outcome, counts, problem, ReplayFiles.formOf(result));
        if (result != null) {
            records.addRejectsAndSplits(item.fileId, result);
        }
        records.addWarnings(item.name(), item.notices);
        if (problem != null) {
            records.addError(item.name(), problem);
            if (load.stopsOnError) {
                records.ledger().pipelines().setState(load.table.id(), Pipeline.State.HALTED, problem);
            }
        }
    }

    private void endDisplacedFiles(PlannedFile file, long firstLoaded) {
        LedgerFiles files = records.ledger().files();
        long batchId = records.batch().id();
        boolean overwrites = file.strategy().overwrites();
        if ((overwrites && !file.isLate()) || (load.table.startsOver() && file.isLogSnapshot())) {
            files.endBefore(load.table.id(), firstLoaded, LedgerFile.Ending.OVERWRITTEN, batchId);
        }
        LedgerFile.Ending ending = overwrites ? LedgerFile.Ending.OVERWRITTEN : LedgerFile.Ending.REPLACED;
        file.replaces().forEach(old -> files.end(old.id(), ending, batchId));
    }
}
