package dev.autoload.arrival;

import dev.autoload.audit.AuditedFile;
import dev.autoload.intake.Hold;
import dev.autoload.ledger.Delivery;
import dev.autoload.ledger.FileIdentity;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.Outcome;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.TableId;
import dev.autoload.spec.WriteStrategy.Type;
import java.util.List;
import java.util.Objects;

/**
 * A workbook or a file of change events can fail for one table and load into the others. Mending it changes the bytes
 * of all its parts, so those that are loaded must neither load twice nor leave a rebuild looking for the old bytes.
 */
public record MendedParts(Ledger ledger, TableId table) {
    /** Holds a mended sheet whose rows were replayed. Other sheets replace their rows, and events apply again. */
    PlannedFile checked(PlannedFile planned) {
        boolean mayBeHeld = planned.loads() && planned.strategy() != Type.CHANGES && !planned.isForced();
        List<LedgerFile> loaded = mayBeHeld ? loadedBefore(planned) : List.of();
        // A correction names its row by number, and the mend may have moved the rows.
        if (loaded.isEmpty() || ledger.rejects().corrections(loaded.get(0).id()).isEmpty()) {
            return planned;
        }
        return planned.held(new Hold(
                ErrorCode.FILE_RESENT,
                "It was loaded, and rows of it were replayed, before the workbook was changed. Loading it again gives up those corrections.",
                "When you have made them in the workbook too",
                ""));
    }

    /** Records what became of a part, so that from then on a rebuild reads it from the mended file. */
    public void record(PlannedFile planned, Outcome outcome, long batchId) {
        record(loadedBefore(planned), planned.identity(), outcome, planned.strategy() == Type.CHANGES, batchId);
    }

    /** Does the same for a ledger that is rebuilt from the audit. */
    public void record(AuditedFile row, long deliveryId) {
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

    private List<LedgerFile> loadedBefore(PlannedFile planned) {
        Delivery delivery = planned.file().arrival().earlier();
        return delivery == null ? List.of() : loadedBefore(delivery.id(), planned.identity());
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
