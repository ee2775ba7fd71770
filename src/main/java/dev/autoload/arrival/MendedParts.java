package dev.autoload.arrival;

import dev.autoload.audit.AuditedFile;
import dev.autoload.intake.Hold;
import dev.autoload.ledger.Delivery;
import dev.autoload.ledger.FileIdentity;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.Outcome;
import dev.autoload.load.LoadItem;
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
    /** Events are applied again, and a sheet replaces its earlier rows. */
    PlannedFile checked(PlannedFile admission) {
        List<LedgerFile> loaded = admission.loads()
                        && admission.strategy() != Type.CHANGES
                        && !admission.file().arrival().isForced()
                ? loadedBefore(admission)
                : List.of();
        // A correction names its row by number, and the mend may have moved the rows.
        if (loaded.isEmpty() || ledger.rejects().corrections(loaded.get(0).id()).isEmpty()) {
            return admission;
        }
        return admission.held(new Hold(
                ErrorCode.FILE_RESENT,
                "It was loaded, and rows of it were replayed, before the workbook was changed. Loading it again gives up those corrections.",
                "When you have made them in the workbook too",
                ""));
    }

    /** From then on a rebuild reads the part from the mended file. */
    public void record(LoadItem item, long batchId) {
        PlannedFile admission = item.admission;
        record(
                loadedBefore(admission),
                admission.identity(),
                item.outcome,
                admission.strategy() == Type.CHANGES,
                batchId);
    }

    /** The same for a ledger that is rebuilt from the audit. */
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

    private List<LedgerFile> loadedBefore(PlannedFile admission) {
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
