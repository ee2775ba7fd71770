package dev.autoload.correct;

import dev.autoload.app.Workspace;
import dev.autoload.archive.ArchivedFiles;
import dev.autoload.archive.CorrectionFiles;
import dev.autoload.audit.AuditTable;
import dev.autoload.audit.AuditWriter;
import dev.autoload.io.FileInfo;
import dev.autoload.io.Hashes;
import dev.autoload.io.Location;
import dev.autoload.landing.DeliveryFolder;
import dev.autoload.landing.Landed;
import dev.autoload.landing.Scanner;
import dev.autoload.ledger.Delivery;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.Outcome;
import dev.autoload.ledger.TableAddress;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.problem.Words;
import dev.autoload.spec.Application.Area;
import dev.autoload.table.OpenTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Erases the copies of an unloaded file's data, and lists those that it cannot. Safe to repeat. */
final class Purge {
    private final Workspace workspace;
    private final Ledger ledger;
    private final OpenTable table;
    private final Set<String> remaining = new LinkedHashSet<>();
    private final Set<String> erased = new LinkedHashSet<>();

    Purge(Workspace workspace, OpenTable table) {
        this.workspace = workspace;
        this.ledger = workspace.ledger();
        this.table = table;
    }

    /** The files are all that ever came under the name: earlier versions, duplicates and failed ones too. */
    void erase(List<LedgerFile> versions) throws IOException {
        Set<Long> ids = versions.stream().map(LedgerFile::id).collect(Collectors.toSet());
        for (LedgerFile file : versions) {
            eraseDelivery(ledger.deliveries().get(file.deliveryId()), ids);
            eraseReplayFiles(file);
            new CorrectionFiles(workspace).placesOf(file).forEach(this::delete);
            ledger.files().withHash(file.identity().hash()).stream()
                    .filter(twin -> !ids.contains(twin.id()) && twin.deliveryId() != file.deliveryId())
                    .filter(twin -> ledger.deliveries().get(twin.deliveryId()).state() != Delivery.State.GONE)
                    .forEach(twin -> remaining.add(twin.name() + " of " + twin.table()
                            + ", which has the same bytes: purge it under that name"));
            if (file.outcome() == Outcome.FAILED) {
                remaining.add("audit.audit, whose message on a failed load of " + file.name() + " may quote a value");
            }
        }
        findWaitingCopies(versions);
        if (!workspace.isDryRun()) {
            eraseRecords(versions);
        }
        erased.add("its rejected rows, and the history of " + table.target() + " and of the table of rejected rows");
        workspace
                .report()
                .tell(
                        table.id(),
                        Notice.note(
                                (workspace.isDryRun() ? "Would erase:\n" : "Erased:\n") + String.join("\n", erased)));
        if (!remaining.isEmpty()) {
            workspace
                    .report()
                    .fail(
                            table.id(),
                            new Problem(ErrorCode.IO_FAILED, "Could not erase:\n" + String.join("\n", remaining)));
        }
    }

    private void eraseDelivery(Delivery delivery, Set<Long> ids) throws IOException {
        Location place = ArchivedFiles.placeOf(workspace, delivery);
        if (delivery.state() == Delivery.State.GONE) {
            return;
        }
        if (ledger.files().settledOf(delivery.id()).stream().anyMatch(file -> !ids.contains(file.id()))
                || delivery.state() == Delivery.State.WAITING) {
            remaining.add(workspace.application().displayPath(place) + ", which holds other files too");
        } else if (delete(place) && !workspace.isDryRun()) {
            if (delivery.unresolvedPath() != null) {
                delete(workspace.areas().reasonFor(delivery.domain(), delivery.unresolvedPath()));
            }
            ledger.deliveries().setState(delivery.id(), Delivery.State.GONE);
        }
    }

    private void eraseReplayFiles(LedgerFile file) throws IOException {
        if (file.replayPath() != null) {
            Location replay = workspace.areas().in(Area.REPLAY, file.table().domain(), file.replayPath());
            for (FileInfo beside : replay.parent().list()) {
                if (beside.name().startsWith(replay.name())) {
                    delete(beside.location());
                }
            }
        }
    }

    private boolean delete(Location file) {
        try {
            if (file.exists()) {
                if (!workspace.isDryRun()) {
                    DeliveryFolder.delete(file);
                }
                erased.add(workspace.application().displayPath(file));
            }
            return true;
        } catch (IOException failure) {
            remaining.add(Words.reason(failure));
            return false;
        }
    }

    private void findWaitingCopies(List<LedgerFile> versions) throws IOException {
        List<Landed> waiting =
                new ArrayList<>(Scanner.scan(workspace.specs().project()).files());
        waiting.addAll(workspace.areas().list(Area.STAGE));
        for (Landed copy : waiting) {
            for (LedgerFile file : versions) {
                if (copy.info().sizeBytes() == file.identity().sizeBytes()
                        && Hashes.of(copy.location()).equals(file.identity().hash())) {
                    remaining.add(workspace.application().displayPath(copy.location())
                            + ", which has the same bytes and waits to be loaded");
                }
            }
        }
    }

    private void eraseRecords(List<LedgerFile> versions) throws IOException {
        List<String> names = versions.stream().map(LedgerFile::name).distinct().toList();
        new AuditWriter(workspace).removeRejected(table.id(), names);
        TableAddress rejected = AuditTable.REJECTED.addressIn(workspace.targets());
        remaining.addAll(workspace.targets().of(rejected).eraseHistory(rejected.table()));
        remaining.addAll(table.sink().eraseHistory(table.target().table()));
        ledger.transaction(() -> {
            for (LedgerFile file : versions) {
                ledger.rejects().purge(file);
                ledger.files().setReplayFile(file.id(), null, null);
            }
        });
        if (!ledger.scrub()) {
            remaining.add(
                    "the ledger's write-ahead log, which another command is reading; purge again when it has ended");
        }
    }
}
