package dev.autoload.correct;

import dev.autoload.archive.ArchivedFiles;
import dev.autoload.archive.CorrectionFiles;
import dev.autoload.audit.AuditTable;
import dev.autoload.audit.AuditWriter;
import dev.autoload.directory.SpecStore;
import dev.autoload.directory.Targets;
import dev.autoload.io.Hashes;
import dev.autoload.io.Location;
import dev.autoload.landing.Areas;
import dev.autoload.landing.DeliveryFolder;
import dev.autoload.landing.Landed;
import dev.autoload.landing.Scanner;
import dev.autoload.ledger.Delivery;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.Outcome;
import dev.autoload.ledger.TableAddress;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Words;
import dev.autoload.progress.RunReport;
import dev.autoload.spec.Application.Area;
import dev.autoload.spec.TableId;
import dev.autoload.target.HistoryEraser;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/** Erases the copies of an unloaded file's data, and lists those that it cannot. It is safe to repeat. */
public record FilePurge(
        SpecStore specs,
        Areas areas,
        Ledger ledger,
        Targets targets,
        CorrectionFiles corrections,
        AuditWriter audit,
        RunReport report) {
    /** A file to delete. The delivery is null unless the file is the delivered one itself. */
    record Copy(Location place, @Nullable Delivery delivery) {}

    /**
     * Says what a purge erases.
     *
     * @param remaining the places that it has to leave, in words for the user
     */
    public record Plan(
            TableId table,
            TableAddress address,
            List<LedgerFile> versions,
            List<Copy> copies,
            List<String> remaining) {}

    /** The versions are all files that ever came under the name, including duplicates and those that failed. */
    public Plan plan(TableId table, TableAddress address, List<LedgerFile> versions) throws IOException {
        Set<Long> ids = versions.stream().map(LedgerFile::id).collect(Collectors.toSet());
        Set<Copy> copies = new LinkedHashSet<>();
        List<String> remaining = new ArrayList<>();
        for (LedgerFile file : versions) {
            Delivery delivery = ledger.deliveries().get(file.deliveryId());
            if (delivery.state() != Delivery.State.GONE) {
                Location place = ArchivedFiles.placeOf(areas, delivery);
                if (holdsOthers(delivery, ids)) {
                    remaining.add(display(place) + ", which holds other files too");
                } else {
                    copies.add(new Copy(place, delivery));
                }
            }
            excerptsOf(file).forEach(place -> copies.add(new Copy(place, null)));
            remaining.addAll(twinsOf(file, ids));
            if (file.outcome() == Outcome.FAILED) {
                remaining.add("audit.audit, whose message on a failed load of " + file.name() + " may quote a value");
            }
        }
        remaining.addAll(waitingCopiesOf(versions));
        return new Plan(table, address, versions, List.copyOf(copies), remaining);
    }

    /** Reports what the plan would erase. */
    public void describe(Plan plan) {
        Set<String> found = new LinkedHashSet<>();
        List<String> remaining = new ArrayList<>();
        plan.copies().forEach(copy -> ifPresent(copy.place(), place -> {}, found, remaining));
        remaining.addAll(plan.remaining());
        tell(plan, "Would erase:", found, remaining);
    }

    public void carryOut(Plan plan) throws IOException {
        Set<String> erased = new LinkedHashSet<>();
        List<String> remaining = new ArrayList<>();
        for (Copy copy : plan.copies()) {
            Delivery delivery = copy.delivery();
            if (ifPresent(copy.place(), DeliveryFolder::delete, erased, remaining) && delivery != null) {
                if (delivery.unresolvedPath() != null) {
                    Location reason = areas.reasonFor(delivery.domain(), delivery.unresolvedPath());
                    ifPresent(reason, DeliveryFolder::delete, erased, remaining);
                }
                ledger.deliveries().setState(delivery.id(), Delivery.State.GONE);
            }
        }
        remaining.addAll(plan.remaining());
        remaining.addAll(eraseRecords(plan));
        tell(plan, "Erased:", erased, remaining);
    }

    private boolean holdsOthers(Delivery delivery, Set<Long> ids) {
        return delivery.state() == Delivery.State.WAITING
                || ledger.files().settledOf(delivery.id()).stream().anyMatch(file -> !ids.contains(file.id()));
    }

    /** Returns the file's replay file, the edits that were set aside from that, and its archived corrections. */
    private List<Location> excerptsOf(LedgerFile file) throws IOException {
        List<Location> excerpts = new ArrayList<>();
        if (file.replayPath() != null) {
            Location replay = areas.in(Area.REPLAY, file.table().domain(), file.replayPath());
            replay.parent().list().stream()
                    .filter(beside -> beside.name().startsWith(replay.name()))
                    .forEach(beside -> excerpts.add(beside.location()));
        }
        excerpts.addAll(corrections.placesOf(file));
        return excerpts;
    }

    private List<String> twinsOf(LedgerFile file, Set<Long> ids) {
        return ledger.files().withHash(file.identity().hash()).stream()
                .filter(twin -> !ids.contains(twin.id()) && twin.deliveryId() != file.deliveryId())
                .filter(twin -> ledger.deliveries().get(twin.deliveryId()).state() != Delivery.State.GONE)
                .map(twin ->
                        twin.name() + " of " + twin.table() + ", which has the same bytes: purge it under that name")
                .toList();
    }

    private List<String> waitingCopiesOf(List<LedgerFile> versions) throws IOException {
        List<Landed> waiting = new ArrayList<>(Scanner.scan(specs.project()).files());
        waiting.addAll(areas.list(Area.STAGE));
        List<String> copies = new ArrayList<>();
        for (Landed copy : waiting) {
            for (LedgerFile file : versions) {
                if (copy.info().sizeBytes() == file.identity().sizeBytes()
                        && Hashes.of(copy.location()).equals(file.identity().hash())) {
                    copies.add(display(copy.location()) + ", which has the same bytes and waits to be loaded");
                }
            }
        }
        return copies;
    }

    /** Acts on the file if it exists, and adds it to those done. After a failure it adds the reason, and returns false. */
    private boolean ifPresent(Location file, IOConsumer<Location> action, Set<String> done, List<String> failures) {
        try {
            if (file.exists()) {
                action.accept(file);
                done.add(display(file));
            }
            return true;
        } catch (IOException failure) {
            failures.add(Words.reason(failure));
            return false;
        }
    }

    /** Erases what the targets and the ledger hold, and returns the places where some of that may remain. */
    private List<String> eraseRecords(Plan plan) throws IOException {
        audit.removeRejected(
                plan.table(),
                plan.versions().stream().map(LedgerFile::name).distinct().toList());
        List<String> remaining = new ArrayList<>();
        for (TableAddress address : List.of(AuditTable.REJECTED.addressIn(targets), plan.address())) {
            if (targets.of(address) instanceof HistoryEraser target) {
                for (TableId table : targets.withChildren(address, ledger.writerOf(plan.table()))) {
                    remaining.addAll(target.eraseHistory(table));
                }
            }
        }
        ledger.transaction(() -> {
            for (LedgerFile file : plan.versions()) {
                ledger.rejects().purge(file);
                ledger.files().setReplayFile(file.id(), null, null);
            }
        });
        if (!ledger.scrub()) {
            remaining.add(
                    "the ledger's write-ahead log, which another command is reading; purge again when it has ended");
        }
        return remaining;
    }

    private void tell(Plan plan, String heading, Set<String> files, List<String> remaining) {
        List<String> lines = new ArrayList<>(files);
        lines.add("its rejected rows, and the history of " + plan.address() + " and of the table of rejected rows");
        report.note(plan.table(), heading + "\n" + String.join("\n", lines));
        if (!remaining.isEmpty()) {
            String places = String.join("\n", new LinkedHashSet<>(remaining));
            report.fail(plan.table(), ErrorCode.IO_FAILED.problem("Could not erase:\n" + places));
        }
    }

    private String display(Location place) {
        return areas.application().displayPath(place);
    }
}
