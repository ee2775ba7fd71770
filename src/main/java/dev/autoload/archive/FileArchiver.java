package dev.autoload.archive;

import dev.autoload.audit.AuditWriter;
import dev.autoload.io.FileInfo;
import dev.autoload.io.Hashes;
import dev.autoload.io.Location;
import dev.autoload.landing.Areas;
import dev.autoload.landing.DeliveryFolder;
import dev.autoload.ledger.Deliveries;
import dev.autoload.ledger.Delivery;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.problem.Words;
import dev.autoload.progress.Failures;
import dev.autoload.progress.RunListener;
import dev.autoload.progress.RunListener.Step;
import dev.autoload.progress.RunReport;
import dev.autoload.spec.Application.Area;
import dev.autoload.spec.ApplicationKeys;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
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
public record FileArchiver(
        Areas areas,
        Ledger ledger,
        AuditWriter audit,
        ClearValueErasure erasure,
        RunReport report,
        RunListener listener) {
    private record Move(Delivery delivery, Area area, String path, List<String> reasons) {}

    /**
     * Writes the audit rows and then moves the files, so that the audit knows of every archived file. Last, it erases
     * the clear values of columns that have become private.
     */
    public void settle() throws IOException {
        List<Move> moves = new ArrayList<>();
        ledger.transaction(() -> moves.addAll(chooseDestinations()));
        if (!moves.isEmpty()) {
            listener.reached(Step.DESTINATIONS_CHOSEN);
        }
        try {
            audit.flush();
        } catch (IOException | RuntimeException failure) {
            Problem cause = Failures.explain(failure, areas.application());
            report.fail("audit", cause.followedBy("\nThe audit rows wait in the ledger for the next run."));
        }
        move(moves);
        erasure.finishAll();
    }

    private List<Move> chooseDestinations() throws IOException {
        Deliveries deliveries = ledger.deliveries();
        List<Move> moves = new ArrayList<>();
        for (Delivery delivery : deliveries.in(Delivery.State.OPEN)) {
            if (ledger.files().hasUnsettled(delivery.id())) {
                continue;
            }
            List<LedgerFile> files = ledger.files().settledOf(delivery.id());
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
        return moves;
    }

    private List<String> reasonsAgainst(Delivery delivery, List<LedgerFile> files) throws IOException {
        List<String> reasons = new ReasonFiles(areas, ledger).failuresOf(files);
        Optional<FileInfo> now = sourceOf(delivery).stat();
        if (reasons.isEmpty() && now.isPresent() && now.get().sizeBytes() != delivery.sizeBytes()) {
            String message = "Its writer went on after it was loaded, so the table has only what it held then."
                    + " It is in unresolved; `autoload retry` treats it as sent again.";
            report.fail(delivery.domain() + "/" + delivery.path(), ErrorCode.FILE_CHANGED.problem(message));
            reasons.add(delivery.path() + ": " + ErrorCode.FILE_CHANGED + ": " + message);
        } else if (reasons.isEmpty() && now.isEmpty() && delivery.unresolvedPath() != null) {
            reasons.add(delivery.path() + ": " + ErrorCode.FILE_CHANGED + ": It changed after it was loaded.");
        }
        return reasons;
    }

    /** Returns the path that an earlier run chose if the file is there, and otherwise a free one. */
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

    private void move(List<Move> moves) throws IOException {
        Queue<Move> done = new ConcurrentLinkedQueue<>();
        Set<Location> folders = ConcurrentHashMap.newKeySet();
        areas.requests().forEach(moves, move -> {
            try {
                carryOut(move).ifPresent(folders::add);
                done.add(move);
                listener.reached(Step.FILE_MOVED);
            } catch (IOException failure) {
                Delivery delivery = move.delivery();
                String message = Words.reason(failure) + ". The file stays in ingesting, and the next run moves it on.";
                report.fail(delivery.domain() + "/" + delivery.path(), ErrorCode.IO_FAILED.problem(message));
            }
        });
        for (Location folder : folders) {
            folder.sync();
        }
        ledger.transaction(() -> {
            for (Move move : done) {
                recordEnd(move);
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
            new ReasonFiles(areas, ledger).write(delivery.domain(), move.path(), move.reasons(), source);
        }

        if (discards(move) || isCopy(source, target)) {
            DeliveryFolder.delete(source);
        } else {
            DeliveryFolder.move(source, target);
        }
        areas.dropEmptyFolders(Area.INGESTING, delivery.domain(), delivery.path());
        if (move.area() != Area.STAGE) {
            areas.dropEmptyFolders(Area.STAGE, delivery.domain(), delivery.path());
        }
        return discards(move) ? Optional.empty() : Optional.of(target.parent());
    }

    private boolean discards(Move move) {
        return move.area() == Area.ARCHIVE && !areas.application().get(ApplicationKeys.ARCHIVE);
    }

    private void recordEnd(Move move) throws IOException {
        Deliveries deliveries = ledger.deliveries();
        long id = move.delivery().id();

        if (move.area() == Area.STAGE) {
            deliveries.markWaiting(id);
        } else if (discards(move)
                || !areas.in(move.area(), move.delivery().domain(), move.path()).exists()) {
            deliveries.setState(id, Delivery.State.GONE);
        } else {
            deliveries.setState(id, move.area() == Area.ARCHIVE ? Delivery.State.ARCHIVED : Delivery.State.UNRESOLVED);
        }
    }
}
