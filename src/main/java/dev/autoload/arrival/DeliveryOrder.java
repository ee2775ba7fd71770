package dev.autoload.arrival;

import dev.autoload.format.delivery.Manifest;
import dev.autoload.landing.Areas;
import dev.autoload.landing.DeliveryFolder;
import dev.autoload.landing.FileName;
import dev.autoload.ledger.Delivery;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.spec.TableId;
import dev.autoload.spec.WriteStrategy;
import java.io.IOException;
import java.util.Optional;

/** Keeps a delivery that was left behind, as in unresolved, from being loaded over what its source sent since. */
public record DeliveryOrder(Ledger ledger, Areas areas) {
    PlannedFile checked(TableId table, PlannedFile next) throws IOException {
        Manifest manifest = next.file().kind().sourceManifest().orElse(null);
        // Events carry their own order, and a damaged manifest has an error of its own.
        if (manifest == null || (next.strategy() == WriteStrategy.Type.CHANGES && !next.isLogSnapshot())) {
            return next;
        }
        LedgerFile last = laterThan(next.file().name(), table).orElse(null);
        if (last == null || !DeliveryFolder.isManifest(last.name())) {
            return next;
        }
        Delivery delivery = ledger.deliveries().get(last.deliveryId());
        SourceDelivery later = SourceDelivery.archived(areas, delivery).orElse(null);
        boolean isOfOtherSource = later != null && !later.manifest().source().equals(manifest.source());
        return isOfOtherSource ? next : behind(next, DeliveryFolder.folderOf(last.name()));
    }

    private static PlannedFile behind(PlannedFile next, String laterName) {
        String what =
                "The later delivery " + laterName + " is loaded already, and this one would put older rows over it.";
        return next.isForced()
                ? next.with(next.verdict(), Notice.warning(what + " It is loaded all the same, as you forced it."))
                : next.refused(ErrorCode.FILE_OUT_OF_ORDER.problem(
                        what + " Dismiss it and extract the table with --full-refresh, or retry it with --force."));
    }

    /** Returns the table's last file, if this name comes before it. */
    public Optional<LedgerFile> laterThan(FileName name, TableId table) {
        return ledger.files()
                .lastLive(table)
                .filter(last -> FileName.ORDER.compare(name, FileName.of(last.name())) < 0);
    }
}
