package dev.autoload.load;

import dev.autoload.arrival.SourceDelivery;
import dev.autoload.arrival.WaitingFile;
import dev.autoload.format.delivery.Manifest;
import dev.autoload.intake.Hold;
import dev.autoload.landing.Areas;
import dev.autoload.landing.DeliveryFolder;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.TableId;
import java.io.IOException;
import java.util.Optional;

/** Keeps an overwrite from taking out rows that came another way: a source would never send them again. */
record OtherFeeders(Ledger ledger, Areas areas) {
    private static final String FILES = "plain files";

    Optional<Hold> lossBy(TableId table, WaitingFile overwrite) throws IOException {
        String own = overwrite.kind().sourceManifest().map(OtherFeeders::nameOf).orElse(FILES);
        for (LedgerFile file : ledger.files().live(table)) {
            String other = feederOf(file, own);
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
    private String feederOf(LedgerFile file, String own) throws IOException {
        if (!DeliveryFolder.isManifest(file.name())) {
            return FILES;
        }
        return SourceDelivery.archived(areas, ledger.deliveries().get(file.deliveryId()))
                .flatMap(SourceDelivery::sourceManifest)
                .map(OtherFeeders::nameOf)
                .orElse(own.equals(FILES) ? "a source" : own);
    }

    private static String nameOf(Manifest manifest) {
        return "the source " + manifest.source();
    }
}
