package dev.autoload.arrival;

import dev.autoload.app.Workspace;
import dev.autoload.archive.ArchivedFiles;
import dev.autoload.io.Location;
import dev.autoload.landing.DeliveryFolder;
import dev.autoload.landing.FileName;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.spec.TableId;
import dev.autoload.spec.WriteStrategy;
import java.io.IOException;
import java.util.Optional;

/** Keeps a delivery that was left behind, as in unresolved, from being loaded over what its source sent since. */
public final class DeliveryOrder {
    private DeliveryOrder() {}

    static PlannedFile checked(Workspace workspace, TableId table, PlannedFile next) throws IOException {
        // Events carry their own order, and a damaged manifest has an error of its own.
        if (!(next.file().described() instanceof SourceDelivery delivery)
                || (next.strategy() == WriteStrategy.Type.CHANGES && !next.isLogSnapshot())
                || delivery.damage() != null) {
            return next;
        }
        LedgerFile last = laterThan(next.file().name(), workspace, table).orElse(null);
        if (last == null || !DeliveryFolder.isManifest(last.name())) {
            return next;
        }
        Location archived =
                ArchivedFiles.placeOf(workspace, workspace.ledger().deliveries().get(last.deliveryId()));
        boolean isOfOtherSource = archived.exists()
                && !SourceDelivery.read(archived)
                        .manifest()
                        .source()
                        .equals(delivery.manifest().source());
        return isOfOtherSource ? next : behind(next, DeliveryFolder.folderOf(last.name()));
    }

    private static PlannedFile behind(PlannedFile next, String laterName) {
        String what =
                "The later delivery " + laterName + " is loaded already, and this one would put older rows over it.";
        return next.file().arrival().isForced()
                ? next.with(next.verdict(), Notice.warning(what + " It is loaded all the same, as you forced it."))
                : next.refused(new Problem(
                        ErrorCode.FILE_OUT_OF_ORDER,
                        what + " Dismiss it and extract the table with --full-refresh, or retry it with --force."));
    }

    /** The table's last file, if this name comes before it. */
    public static Optional<LedgerFile> laterThan(FileName name, Workspace workspace, TableId table) {
        return workspace
                .ledger()
                .files()
                .lastLive(table)
                .filter(last -> FileName.ORDER.compare(name, FileName.of(last.name())) < 0);
    }
}
