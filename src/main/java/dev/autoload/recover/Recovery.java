package dev.autoload.recover;

import java.io.IOException;

/** Finishes or undoes what an earlier run left. It can itself be cut short at any point. */
public record Recovery(
        HalfWrittenFiles halfWritten,
        LedgerRestore ledger,
        InterruptedMoves moves,
        UnfinishedBatches batches,
        UnfinishedArchiving archiving) {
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
