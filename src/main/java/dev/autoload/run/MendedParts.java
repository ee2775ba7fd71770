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
        boolean isTakenForResend = admission.hold() != null && admission.hold().code() == ErrorCode.FILE_RESENT;
        List<LedgerFile> loaded = mayDouble || isTakenForResend ? loadedBefore(admission) : List.of();
        if (loaded.isEmpty()) {
            return admission;
        }
        // A correction names its row by number, and the mend may have moved the rows.
        if (!ledger.rejects().corrections(loaded.get(0).id()).isEmpty()) {
            return admission.refused(new Problem(
                    ErrorCode.FILE_RESENT,
                    "It was loaded, and rows of it were replayed, before the workbook was changed. Correct those rows in the"
                            + " workbook, run `autoload unload " + Words.shellWord(table.toString()) + " "
                            + Words.shellWord(loaded.get(0).name()) + "`, and retry it."));
        }
        return admission.skipped(
                Notice.warning("It was loaded before the workbook was changed, and is not loaded again. If you changed"
                        + " this sheet too, run " + OpenTable.rebuildCommand(table) + "."));
    }

    /** From then on a rebuild reads the part from the mended file. */
    void record(LoadItem item, long batchId) {
        Admission admission = item.admission;
        record(
                loadedBefore(admission),
                admission.identity(),
                item.outcome,
                admission.strategy() == Type.CHANGES,
                batchId);
    }

    /** The same for a ledger that is rebuilt from the audit. */
    void record(AuditedFile row, long deliveryId) {
        boolean holdsChanges = Type.CHANGES.name().equals(row.detail().strategy());
        record(loadedBefore(deliveryId, row.identity()), row.identity(), row.outcome(), holdsChanges, row.batchId());
    }

    private void record(
            List<LedgerFile> loaded, FileIdentity now, Outcome outcome, boolean holdsChanges, long batchId) {
        for (LedgerFile earlier : loaded) {
            if (outcome == Outcome.DUPLICATE) {
                ledger.files().setBytes(earlier.id(), now);
            } else if (outcome == Outcome.LOADED && holdsChanges) {
                ledger.files().end(earlier.id(), LedgerFile.Ending.OVERWRITTEN, batchId);
            }
        }
    }

    private List<LedgerFile> loadedBefore(Admission admission) {
        Delivery delivery = admission.file().arrival().earlier();
        return delivery == null ? List.of() : loadedBefore(delivery.id(), admission.identity());
    }

    private List<LedgerFile> loadedBefore(long deliveryId, FileIdentity now) {
        if (now.sheet() == null) {
            return List.of();
        }
        return ledger.files().settledOf(deliveryId).stream()
                .filter(file -> file.isLive() && file.table().equals(table))
                .filter(file -> Objects.equals(file.identity().member(), now.member())
                        && now.sheet().equals(file.identity().sheet())
                        && !file.identity().hash().equals(now.hash()))
                .toList();
    }
}
