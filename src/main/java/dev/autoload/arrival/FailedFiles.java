package dev.autoload.arrival;

import dev.autoload.archive.ArchivedFiles;
import dev.autoload.io.Location;
import dev.autoload.landing.Areas;
import dev.autoload.landing.Landed;
import dev.autoload.ledger.Delivery;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.Outcome;
import dev.autoload.spec.Application.Area;
import dev.autoload.spec.TableId;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Tells what the ledger knows of the files that were in unresolved when this was created. */
public final class FailedFiles {
    private final Ledger ledger;
    private final Areas areas;
    private final Map<Location, Delivery> byPlace = new HashMap<>();

    public FailedFiles(Ledger ledger, Areas areas) {
        this.ledger = ledger;
        this.areas = areas;
        for (Delivery delivery : ledger.deliveries().in(Delivery.State.UNRESOLVED)) {
            byPlace.put(ArchivedFiles.placeOf(areas, delivery), delivery);
        }
    }

    /** Returns nothing for a file that a person put into unresolved. */
    public Optional<Delivery> deliveryOf(Landed file) {
        return Optional.ofNullable(byPlace.get(file.location()));
    }

    /** Returns what failed in the file: the file itself, or some of its members or sheets. */
    public List<LedgerFile> in(Landed file) {
        return deliveryOf(file).stream()
                .flatMap(delivery -> ledger.files().settledOf(delivery.id()).stream())
                .filter(part -> part.outcome() == Outcome.FAILED)
                .toList();
    }

    /** Returns the files that failed for this table. */
    public List<Landed> of(TableId table) throws IOException {
        return areas.list(Area.UNRESOLVED).stream()
                .filter(file -> in(file).stream().anyMatch(part -> part.table().equals(table)))
                .toList();
    }
}
