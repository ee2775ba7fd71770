package dev.autoload.archive;

import dev.autoload.io.Location;
import dev.autoload.landing.Areas;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.spec.Application.Area;
import java.io.IOException;

/** Writes files that quote a delivered file's records. They are no more readable than the delivered file. */
record Excerpts(Areas areas, Ledger ledger) {
    void write(LedgerFile file, Location place, Location.Content content) throws IOException {
        Location source = ArchivedFiles.placeOf(areas, ledger.deliveries().get(file.deliveryId()));
        if (!source.exists() && file.replayPath() != null) {
            source = areas.in(Area.REPLAY, file.table().domain(), file.replayPath());
        }
        // With both gone, the ledger is what is left of the records.
        place.replace(
                content,
                source.exists() ? source : areas.application().stateDir().resolve("ledger.db"));
    }
}
