package dev.autoload.recover;

import dev.autoload.app.Workspace;
import dev.autoload.archive.CorrectionFiles;
import dev.autoload.archive.FileArchiver;
import dev.autoload.archive.Journal;
import dev.autoload.audit.AuditWriter;
import dev.autoload.load.BatchFinisher;
import java.io.IOException;

/** Finishes or undoes what an earlier run left. It can itself be cut short at any point. */
public record Recovery(
        HalfWrittenFiles halfWritten,
        LedgerRestore ledger,
        InterruptedMoves moves,
        UnfinishedBatches batches,
        UnfinishedArchiving archiving) {
    // BRIDGE
    public Recovery(Workspace w) {
        this(
                new HalfWrittenFiles(w.application(), w.ledger(), w.targets(), new CorrectionFiles(w), w.workFolder()),
                new LedgerRestore(
                        w.ledger(),
                        new Journal(w),
                        new JournalRestore(w.areas(), w.ledger(), new Journal(w), w.targets(), w.log()),
                        new AuditRestore(w),
                        w.report()),
                new InterruptedMoves(w.areas(), w.ledger(), w.specs()),
                new UnfinishedBatches(w.specs(), w.ledger(), new BatchFinisher(w), w.log(), w.report()),
                new UnfinishedArchiving(
                        w.areas(),
                        w.ledger(),
                        new AuditWriter(w),
                        new FileArchiver(w),
                        new CorrectionFiles(w),
                        w.report()));
    }

    public void recover(boolean afterKill) throws IOException {
        halfWritten.clearWorkFolder();
        if (afterKill) {
            halfWritten.removeDrafts();
        }
        ledger.restoreIfBehind();
        moves.finishStaging();
        batches.resolveAll();
        moves.finishRestaging();
        archiving.finish();
    }
}
