package dev.autoload.recover;

import dev.autoload.app.Workspace;
import dev.autoload.archive.CorrectionFiles;
import dev.autoload.archive.Journal;
import dev.autoload.audit.AuditTable;
import dev.autoload.io.Drafts;
import dev.autoload.ledger.Delivery;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.Rejects;
import dev.autoload.ledger.TableAddress;
import dev.autoload.problem.AutoloadException;
import dev.autoload.spec.Application;
import dev.autoload.spec.Application.Area;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Removes the half-written files of a run that was killed. Only then, since it lists folders that grow with time. */
record HalfWrittenFiles(Workspace workspace) {
    void remove() {
        Application application = workspace.application();
        Set<TableAddress> targets = new HashSet<>();
        workspace.ledger().pipelines().all().forEach(pipeline -> targets.add(pipeline.target()));
        workspace.ledger().batches().unfinished().forEach(batch -> targets.add(batch.target()));
        Stream.of(AuditTable.values()).forEach(table -> targets.add(table.addressIn(workspace.targets())));
        for (TableAddress target : targets) {
            if (target != null && target.connection().equals(TableAddress.LOCAL)) {
                attempt(() -> workspace.targets().of(target).tidy(target.table()));
            }
        }
        attempt(() -> Drafts.deleteIn(application.datasets()));
        attempt(() -> Drafts.deleteUnder(application.metadata()));
        attempt(() -> Drafts.deleteIn(new Journal(workspace).folder()));
        Rejects rejects = workspace.ledger().rejects();
        List<Long> batches = new ArrayList<>(rejects.inheritedCorrections());
        workspace.ledger().batches().unfinished().forEach(batch -> batches.add(batch.id()));
        batches.stream()
                .flatMap(id -> rejects.correctedBy(id).stream()
                        .map(file ->
                                new CorrectionFiles(workspace).locate(file, id).parent()))
                .distinct()
                .forEach(folder -> attempt(() -> Drafts.deleteIn(folder)));
        for (Area area : List.of(Area.STAGE, Area.INGESTING, Area.UNRESOLVED, Area.REPLAY)) {
            attempt(() -> Drafts.deleteUnder(application.area(area)));
        }
        workspace.ledger().deliveries().in(Delivery.State.OPEN).stream()
                .filter(delivery -> delivery.archivePath() != null)
                .map(delivery -> workspace
                        .areas()
                        .in(Area.ARCHIVE, delivery.domain(), delivery.path())
                        .parent())
                .distinct()
                .forEach(folder -> attempt(() -> Drafts.deleteIn(folder)));
    }

    private static void attempt(Ledger.Work removal) {
        try {
            removal.run();
        } catch (IOException | AutoloadException outOfReach) {
            // No reader sees these files, and whatever needs the folder says what is wrong with it.
        }
    }
}
