package dev.autoload.archive;

import dev.autoload.io.Location;
import dev.autoload.landing.Areas;
import dev.autoload.ledger.Delivery;
import dev.autoload.ledger.Entry;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.Outcome;
import dev.autoload.spec.Application.Area;
import dev.autoload.spec.TableId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Writes the text file beside each unresolved file, which says why that file is there. */
public record ReasonFiles(Areas areas, Ledger ledger) {
    /** Returns a line for each of the files that failed. */
    List<String> failuresOf(List<LedgerFile> files) {
        List<String> reasons = new ArrayList<>();
        for (LedgerFile file : files) {
            if (file.outcome() == Outcome.FAILED) {
                Entry entry = ledger.entries().lastOf(file.id()).orElseThrow();
                String sheet = file.identity().sheet();
                String name = sheet == null ? file.name() : file.name() + " [" + sheet + "]";
                reasons.add(name + ": " + entry.errorCode() + ": " + entry.message());
            }
        }
        return reasons;
    }

    /** A reason may quote a value, so the new file is only as readable as the given one. */
    void write(String domain, String unresolvedPath, List<String> reasons, Location readableAs) throws IOException {
        String text = String.join("\n", reasons)
                + "\n\nMend the file or its spec and run `autoload retry`, or give it up with `autoload dismiss`.\n";
        areas.reasonFor(domain, unresolvedPath).replace(Location.Content.of(text), readableAs);
    }

    /** Deletes the reason of a file that has left unresolved, and the folders that are then empty. */
    public void delete(String domain, String unresolvedPath) throws IOException {
        areas.reasonFor(domain, unresolvedPath).delete();
        areas.dropEmptyFolders(Area.UNRESOLVED, domain, unresolvedPath);
    }

    /** Writes the reasons of the table's unresolved files anew, from what the ledger says now. */
    void rewrite(TableId table) throws IOException {
        for (Delivery delivery : ledger.deliveries().in(Delivery.State.UNRESOLVED)) {
            List<LedgerFile> files = ledger.files().settledOf(delivery.id());
            String path = Objects.requireNonNull(delivery.unresolvedPath());
            Location current = areas.reasonFor(delivery.domain(), path);
            if (files.stream().anyMatch(file -> file.table().equals(table) && file.outcome() == Outcome.FAILED)
                    && current.exists()) {
                write(delivery.domain(), path, failuresOf(files), current);
            }
        }
    }
}
