package dev.autoload.maintain;

import dev.autoload.archive.ArchivedFiles;
import dev.autoload.archive.CorrectionFiles;
import dev.autoload.arrival.GrownFiles;
import dev.autoload.io.FileInfo;
import dev.autoload.io.Location;
import dev.autoload.landing.Areas;
import dev.autoload.landing.DeliveryFolder;
import dev.autoload.ledger.Delivery;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.Retention;
import dev.autoload.spec.Application.Area;
import dev.autoload.spec.Scope;
import dev.autoload.target.UpkeepPlan;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.TreeMap;

/** Deletes the archived files that are past {@code retention.archive}, with the corrections of their replays. */
public record ArchiveRetention(Areas areas, Ledger ledger, CorrectionFiles corrections, GrownFiles grown) {
    private static final String NEEDED_FILES_GO = "It holds rows of files that retention.archive deletes. Without them"
            + " `autoload rebuild` refuses, and so does `autoload unload` on a table that merges.";

    void expire(Scope scope, Instant before, ChoreRunner chores) throws IOException {
        Map<String, LongSummaryStatistics> sizesByDomain = new TreeMap<>();
        List<Delivery> gone = new ArrayList<>();
        for (Retention.Archived archived : ledger.retention().archivedBefore(before)) {
            if (!archived.tables().stream()
                    .allMatch(table -> scope.has(table) && !ledger.batches().hasUnfinished(table))) {
                continue;
            }
            Delivery delivery = archived.delivery();
            chores.attempt("archive", () -> {
                Location place = ArchivedFiles.placeOf(areas, delivery);
                FileInfo file =
                        place.stat().filter(found -> archived.ownsPlace()).orElse(null);
                // A file that has grown holds rows that no table has yet, so it does not expire.
                if (file != null && grown.isContinuedBy(delivery, file)) {
                    return;
                }
                chores.execute(new UpkeepPlan(0, 0, () -> deleteCorrections(delivery)));
                if (file != null) {
                    UpkeepPlan deletion = planDeletion(delivery, file);
                    chores.execute(deletion);
                    archived.neededBy().forEach(table -> chores.warn(table, NEEDED_FILES_GO));
                    sizesByDomain
                            .computeIfAbsent(delivery.domain(), unused -> new LongSummaryStatistics())
                            .accept(deletion.bytes());
                }
                gone.add(delivery);
            });
        }
        sizesByDomain.forEach(
                (domain, sizes) -> chores.count(domain, Chore.ARCHIVED_FILES, sizes.getCount(), sizes.getSum()));
        chores.execute(new UpkeepPlan(0, 0, () -> recordAsGone(gone)));
    }

    private UpkeepPlan planDeletion(Delivery delivery, FileInfo file) throws IOException {
        return new UpkeepPlan(1, DeliveryFolder.sizeBytes(file), () -> {
            DeliveryFolder.delete(file.location());
            areas.dropEmptyFolders(Area.ARCHIVE, delivery.domain(), delivery.path());
        });
    }

    private void deleteCorrections(Delivery delivery) throws IOException {
        for (LedgerFile file : ledger.files().settledOf(delivery.id())) {
            for (Location place : corrections.placesOf(file)) {
                place.delete();
            }
        }
    }

    private void recordAsGone(List<Delivery> deliveries) throws IOException {
        ledger.transaction(
                () -> deliveries.forEach(each -> ledger.deliveries().setState(each.id(), Delivery.State.GONE)));
    }
}
