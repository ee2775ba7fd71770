package dev.autoload.load;

import dev.autoload.app.Workspace;
import dev.autoload.archive.ArchivedFiles;
import dev.autoload.arrival.SourceDelivery;
import dev.autoload.arrival.WaitingFile;
import dev.autoload.intake.Hold;
import dev.autoload.io.Location;
import dev.autoload.landing.DeliveryFolder;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.TableId;
import java.io.IOException;
import java.util.Optional;

/** Keeps an overwrite from taking out rows that came another way: a source would never send them again. */
final class OtherFeeders {
    private static final String FILES = "plain files";

    private OtherFeeders() {}

    static Optional<Hold> lossBy(Workspace workspace, TableId table, WaitingFile overwrite) throws IOException {
        String own = overwrite.described() instanceof SourceDelivery delivery ? nameOf(delivery) : FILES;
        for (LedgerFile file : workspace.ledger().files().live(table)) {
            String other = feederOf(workspace, file, own);
            if (!other.equals(own)) {
                return Optional.of(
                        new Hold(
                                ErrorCode.FILE_SHRINKS_TABLE,
                                "It comes from " + own + ", and would replace the rows that " + table + " has from "
                                        + other + ".",
                                "If that is right",
                                "To keep both, give the source's table a 'rename', or state a `writeStrategy` that does not overwrite"));
            }
        }
        return Optional.empty();
    }

    /** A delivery whose manifest has left the archive is taken to be of the source that overwrites. */
    private static String feederOf(Workspace workspace, LedgerFile file, String own) throws IOException {
        if (!DeliveryFolder.isManifest(file.name())) {
            return FILES;
        }
        Location manifest =
                ArchivedFiles.placeOf(workspace, workspace.ledger().deliveries().get(file.deliveryId()));
        SourceDelivery delivery = manifest.exists() ? SourceDelivery.read(manifest) : null;
        if (delivery != null && delivery.damage() == null) {
            return nameOf(delivery);
        }
        return own.equals(FILES) ? "a source" : own;
    }

    private static String nameOf(SourceDelivery delivery) {
        return "the source " + delivery.manifest().source();
    }
}
