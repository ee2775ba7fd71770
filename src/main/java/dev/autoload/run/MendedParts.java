package dev.autoload.run;

import dev.autoload.ledger.Delivery;
import dev.autoload.ledger.FileIdentity;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.Outcome;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.problem.Words;
import dev.autoload.spec.TableId;
import dev.autoload.spec.WriteStrategy.Type;
import java.util.List;
import java.util.Objects;

/**
 * A workbook or a file of change events can fail for one table and load into the others. Mending it changes the bytes
 * of all its parts, so those that are loaded must neither load twice nor leave a rebuild looking for the old bytes.
 */
record MendedParts(Ledger ledger, TableId table) {
    /** Events can be applied again, and some sheets replace their earlier rows. Any other sheet is not loaded again. */
    Admission checked(Admission admission) {
        boolean mayDouble = admission.loads()
                && admission.strategy() != Type.CHANGES
                && admission.strategy() != Type.OVERWRITE
                && admission.replaces().isEmpty();
        boolean isTakenForResend =
                admission.problem() != null && admission.problem().code() == ErrorCode.FILE_RESENT;
        List<LedgerFile> loaded = mayDouble || isTakenForResend ? loadedBefore(admission) : List.of();
        if (loaded.isEmpty()) {
            return admission;
        }
        // A correction names its row by number, and the mend may have moved the rows.
        if (!ledger.rejects().corrections(loaded.get(0).id()).isEmpty()) {
            return Admission.refused(
                    admission.file(),
                    admission.identity(),
                    new Problem(
                            ErrorCode.FILE_RESENT,
                            "It was loaded, and rows of it were replayed, before the workbook was changed. Correct those rows in the"
                                    + " workbook, run `autoload unload " + Words.shellWord(table.toString()) + " "
                                    + Words.shellWord(loaded.get(0).name()) + "`, and retry it."));
        }
        return admission.with(
                Outcome.DUPLICATE,
                List.of(),
                Notice.warning("It was loaded before the workbook was changed, and is not loaded again. If you changed"
                        + " this sheet too, run " + OpenTable.rebuildCommand(table) + "."));
    }

    /** From then on a rebuild reads the part from the mended file. */
    void record(LoadItem item, long batchId) {
        for (LedgerFile earlier : loadedBefore(item.admission)) {
            if (item.outcome == Outcome.DUPLICATE) {
                ledger.files().setBytes(earlier.id(), item.admission.identity());
            } else if (item.outcome == Outcome.LOADED && item.admission.strategy() == Type.CHANGES) {
                ledger.files().end(earlier.id(), LedgerFile.Ending.OVERWRITTEN, batchId);
            }
        }
    }

    private List<LedgerFile> loadedBefore(Admission admission) {
        Delivery delivery = admission.file().arrival().earlier();
        FileIdentity now = admission.identity();
        if (delivery == null || now.sheet() == null) {
            return List.of();
        }
        return ledger.files().settledOf(delivery.id()).stream()
                .filter(file -> file.isLive() && file.table().equals(table))
                .filter(file -> Objects.equals(file.identity().member(), now.member())
                        && now.sheet().equals(file.identity().sheet())
                        && !file.identity().hash().equals(now.hash()))
                .toList();
    }
}
