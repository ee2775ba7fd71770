package dev.autoload.archive;

import dev.autoload.app.Workspace;
import dev.autoload.audit.AuditWriter;
import dev.autoload.io.FileInfo;
import dev.autoload.io.Hashes;
import dev.autoload.io.Location;
import dev.autoload.landing.Areas;
import dev.autoload.landing.DeliveryFolder;
import dev.autoload.ledger.Deliveries;
import dev.autoload.ledger.Delivery;
import dev.autoload.ledger.Entry;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.Outcome;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.problem.Words;
import dev.autoload.progress.Failures;
import dev.autoload.progress.RunListener.Step;
import dev.autoload.spec.Application.Area;
import dev.autoload.spec.ApplicationKeys;
import dev.autoload.spec.TableId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * Takes each delivery out of ingesting: to the archive, to unresolved, or back to stage. Where it goes is recorded
 * before it moves, so that a move cut short is finished by the next run.
 */
public final class FileArchiver {
    private record Move(Delivery delivery, Area area, String path, List<String> reasons) {}

    private final Workspace workspace;
    private final Deliveries deliveries;
    private final Areas areas;
    private final List<Move> moves = new ArrayList<>();

    private FileArchiver(Workspace workspace) {
        this.workspace = workspace;
        this.deliveries = workspace.ledger().deliveries();
        this.areas = workspace.areas();
    }

    /** Writes the audit rows, and then moves the files, so that a file is never archived unknown to the audit. */
    public static void settle(Workspace workspace) throws IOException {
        if (workspace.isDryRun()) {
            return;
        }
        FileArchiver settlement = new FileArchiver(workspace);
        workspace.ledger().transaction(settlement::chooseDestinations);
        if (!settlement.moves.isEmpty()) {
            workspace.listener().reached(Step.DESTINATIONS_CHOSEN);
        }
        try {
            new AuditWriter(workspace).flush();
        } catch (IOException | RuntimeException failure) {
            Problem cause = Failures.explain(failure, workspace.application());
            workspace
                    .report()
                    .fail(
                            "audit",
                            new Problem(
                                    cause.code(),
                                    cause.message() + "\nThe audit rows wait in the ledger for the next run."));
        }
        settlement.move();
        ClearValueErasure.finishAll(workspace);
    }

    /** Writes the reasons beside the table's unresolved files anew, from what the ledger says now. */
    static void explainAgain(Workspace workspace, TableId table) throws IOException {
        FileArchiver settlement = new FileArchiver(workspace);
        for (Delivery delivery : settlement.deliveries.in(Delivery.State.UNRESOLVED)) {
            List<LedgerFile> files = workspace.ledger().files().settledOf(delivery.id());
            String path = Objects.requireNonNull(delivery.unresolvedPath());
            Location why = settlement.areas.reasonFor(delivery.domain(), path);
            if (files.stream().anyMatch(file -> file.table().equals(table) && file.outcome() == Outcome.FAILED)
                    && why.exists()) {
                settlement.explain(delivery, path, settlement.failuresOf(files), why);
            }
        }
    }

    /** A reason may quote a value, so it is only as readable as the given file. */
    private void explain(Delivery delivery, String path, List<String> reasons, Location readableAs) throws IOException {
        String text = String.join("\n", reasons)
                + "\n\nMend the file or its spec and run `autoload retry`, or give it up with `autoload dismiss`.\n";
        areas.reasonFor(delivery.domain(), path).replace(Location.Content.of(text), readableAs);
    }

    public static Problem withAdvice(Workspace workspace, Problem problem) {
        String fate = workspace.isDryRun() ? "It would go to " : "Nothing of it is loaded. It is in ";
        return new Problem(
                problem.code(),
                problem.message() + "\n" + fate
                        + workspace
                                .application()
                                .displayPath(workspace.application().area(Area.UNRESOLVED))
                        + (workspace.isDryRun()
                                ? "."
                                : ": `autoload retry` tries it again, `autoload dismiss` gives it up."));
    }

    private void chooseDestinations() throws IOException {
        for (Delivery delivery : deliveries.in(Delivery.State.OPEN)) {
            if (workspace.ledger().files().hasUnsettled(delivery.id())) {
                continue;
            }
            List<LedgerFile> files = workspace.ledger().files().settledOf(delivery.id());
            if (files.size() < delivery.fileCount()) {
                moves.add(new Move(delivery, Area.STAGE, delivery.path(), List.of()));
                continue;
            }
            List<String> reasons = reasonsAgainst(delivery, files);
            if (reasons.isEmpty()) {
                String path = placeIn(Area.ARCHIVE, delivery, delivery.archivePath());
                deliveries.setArchivePath(delivery.id(), path);
                moves.add(new Move(delivery, Area.ARCHIVE, path, reasons));
            } else {
                String path = placeIn(Area.UNRESOLVED, delivery, delivery.unresolvedPath());
                deliveries.setUnresolvedPath(delivery.id(), path);
                moves.add(new Move(delivery, Area.UNRESOLVED, path, reasons));
            }
        }
    }

    private List<String> failuresOf(List<LedgerFile> files) {
        List<String> reasons = new ArrayList<>();
        for (LedgerFile file : files) {
            if (file.outcome() == Outcome.FAILED) {
                Entry entry = workspace.ledger().entries().lastOf(file.id()).orElseThrow();
                String sheet = file.identity().sheet() == null
                        ? ""
                        : " [" + file.identity().sheet() + "]";
                reasons.add(file.name() + sheet + ": " + entry.errorCode() + ": " + entry.message());
            }
        }
        return reasons;
    }

    private List<String> reasonsAgainst(Delivery delivery, List<LedgerFile> files) throws IOException {
        List<String> reasons = failuresOf(files);
        Optional<FileInfo> now = sourceOf(delivery).stat();
        if (reasons.isEmpty() && now.isPresent() && now.get().sizeBytes() != delivery.sizeBytes()) {
            Problem grown = new Problem(
                    ErrorCode.FILE_CHANGED,
                    "Its writer went on after it was loaded, so the table has only what it held then. It is in unresolved;"
                            + " `autoload retry` treats it as sent again.");
            workspace.report().fail(delivery.domain() + "/" + delivery.path(), grown);
            reasons.add(delivery.path() + ": " + grown.code() + ": " + grown.message());
        } else if (reasons.isEmpty() && now.isEmpty() && delivery.unresolvedPath() != null) {
            reasons.add(delivery.path() + ": " + ErrorCode.FILE_CHANGED + ": It changed after it was loaded.");
        }
        return reasons;
    }

    /** The place that an earlier run chose if the file is there, else a free one. */
    private String placeIn(Area area, Delivery delivery, @Nullable String chosen) throws IOException {
        Location source = sourceOf(delivery);
        // Between disks a move is a copy and a delete, so after a crash the file can be in both places.
        if (chosen != null && (!source.exists() || isCopy(source, areas.in(area, delivery.domain(), chosen)))) {
            return chosen;
        }
        return areas.freePath(area, delivery.domain(), delivery.path(), delivery.id());
    }

    private static boolean isCopy(Location source, Location target) throws IOException {
        return target.exists()
                && source.exists()
                && source.size() == target.size()
                && Hashes.of(source).equals(Hashes.of(target));
    }

    private Location sourceOf(Delivery delivery) {
        return areas.in(Area.INGESTING, delivery.domain(), delivery.path());
    }

    private void move() throws IOException {
        Queue<Move> done = new ConcurrentLinkedQueue<>();
        Set<Location> folders = ConcurrentHashMap.newKeySet();
        areas.requests().forEach(moves, move -> {
            try {
                carryOut(move).ifPresent(folders::add);
                done.add(move);
                workspace.listener().reached(Step.FILE_MOVED);
            } catch (IOException failure) {
                workspace
                        .report()
                        .fail(
                                move.delivery().domain() + "/" + move.delivery().path(),
                                new Problem(
                                        ErrorCode.IO_FAILED,
                                        Words.reason(failure)
                                                + ". The file stays in ingesting, and the next run moves it on."));
            }
        });
        for (Location folder : folders) {
            folder.sync();
        }
        workspace.ledger().transaction(() -> {
            for (Move move : done) {
                close(move);
            }
        });
    }

    /** Returns the folder that the file went to. */
    private Optional<Location> carryOut(Move move) throws IOException {
        Delivery delivery = move.delivery();
        Location source = sourceOf(delivery);
        Location target = areas.in(move.area(), delivery.domain(), move.path());
        Optional<FileInfo> found = source.stat();
        if (found.isEmpty()) {
            return Optional.empty();
        }
        if (move.area() == Area.ARCHIVE && found.get().sizeBytes() != delivery.sizeBytes()) {
            throw new IOException("Its writer went on after it was loaded");
        }
        if (move.area() == Area.UNRESOLVED) {
            explain(delivery, move.path(), move.reasons(), source);
        }
        boolean discards =
                move.area() == Area.ARCHIVE && !workspace.application().get(ApplicationKeys.ARCHIVE);
        if (discards || isCopy(source, target)) {
            DeliveryFolder.delete(source);
        } else {
            DeliveryFolder.move(source, target);
        }
        areas.dropEmptyFolders(Area.INGESTING, delivery.domain(), delivery.path());
        if (move.area() != Area.STAGE) {
            areas.dropEmptyFolders(Area.STAGE, delivery.domain(), delivery.path());
        }
        return discards ? Optional.empty() : Optional.of(target.parent());
    }

    private void close(Move move) throws IOException {
        long id = move.delivery().id();
        boolean discarded =
                move.area() == Area.ARCHIVE && !workspace.application().get(ApplicationKeys.ARCHIVE);
        if (move.area() == Area.STAGE) {
            deliveries.markWaiting(id);
        } else if (discarded
                || !areas.in(move.area(), move.delivery().domain(), move.path()).exists()) {
            deliveries.setState(id, Delivery.State.GONE);
        } else {
            deliveries.setState(id, move.area() == Area.ARCHIVE ? Delivery.State.ARCHIVED : Delivery.State.UNRESOLVED);
        }
    }
}
