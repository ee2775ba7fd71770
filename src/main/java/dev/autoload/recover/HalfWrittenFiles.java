package dev.autoload.recover;

import dev.autoload.archive.CorrectionFiles;
import dev.autoload.archive.Journal;
import dev.autoload.audit.AuditTable;
import dev.autoload.directory.Targets;
import dev.autoload.directory.WorkFolder;
import dev.autoload.io.Drafts;
import dev.autoload.io.Location;
import dev.autoload.landing.Areas;
import dev.autoload.ledger.Delivery;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.Pipeline;
import dev.autoload.ledger.TableAddress;
import dev.autoload.problem.AutoloadException;
import dev.autoload.spec.Application;
import dev.autoload.spec.Application.Area;
import dev.autoload.target.FileUpkeep;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.function.IORunnable;

/** Removes the files that an earlier run did not finish writing. */
public record HalfWrittenFiles(
        Application application, Ledger ledger, Targets targets, CorrectionFiles corrections, WorkFolder workFolder) {
    void clearWorkFolder() throws IOException {
        workFolder.location().deleteTree();
    }

    /** This lists folders that grow with time, so it is only for a run that follows a killed one. */
    void removeDrafts() {
        for (TableAddress address : tables()) {
            attempt(() -> {
                if (targets.of(address) instanceof FileUpkeep files) {
                    files.tidy(address.table());
                }
            });
        }
        for (Location folder : foldersWrittenTo()) {
            attempt(() -> Drafts.deleteIn(folder));
        }
        attempt(() -> Drafts.deleteUnder(application.metadata()));
        for (Area area : List.of(Area.STAGE, Area.INGESTING, Area.UNRESOLVED, Area.REPLAY)) {
            attempt(() -> Drafts.deleteUnder(application.area(area)));
        }
    }

    private Set<TableAddress> tables() {
        Set<TableAddress> tables = new HashSet<>(AuditTable.addressesIn(targets));
        ledger.pipelines().all().stream()
                .map(Pipeline::target)
                .filter(Objects::nonNull)
                .forEach(tables::add);
        ledger.batches().unfinished().forEach(batch -> tables.add(batch.target()));
        return tables;
    }

    /** The archive is too large to list, so this returns only those of its folders that unfinished work wrote to. */
    private Set<Location> foldersWrittenTo() {
        Set<Location> folders =
                new HashSet<>(List.of(application.datasets(), new Journal(application, ledger).folder()));
        List<Long> batches = new ArrayList<>(ledger.rejects().inheritedCorrections());
        ledger.batches().unfinished().forEach(batch -> batches.add(batch.id()));
        for (long batch : batches) {
            Optional<LedgerFile> corrected = ledger.rejects().correctedBy(batch);
            corrected.ifPresent(
                    file -> folders.add(corrections.locate(file, batch).parent()));
        }
        for (Delivery delivery : ledger.deliveries().in(Delivery.State.OPEN)) {
            if (delivery.archivePath() != null) {
                Location archived = new Areas(application).in(Area.ARCHIVE, delivery.domain(), delivery.path());
                folders.add(archived.parent());
            }
        }
        return folders;
    }

    private static void attempt(IORunnable removal) {
        try {
            removal.run();
        } catch (IOException | AutoloadException outOfReach) {
            // No reader sees these files, and whatever needs the folder says what is wrong with it.
        }
    }
}
