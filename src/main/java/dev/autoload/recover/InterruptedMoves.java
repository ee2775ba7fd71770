package dev.autoload.recover;

import dev.autoload.archive.ArchivedFiles;
import dev.autoload.archive.ReasonFiles;
import dev.autoload.arrival.AckFiles;
import dev.autoload.directory.SpecStore;
import dev.autoload.io.Location;
import dev.autoload.io.Moves;
import dev.autoload.landing.Areas;
import dev.autoload.landing.DeliveryFolder;
import dev.autoload.landing.Landed;
import dev.autoload.landing.Scanner;
import dev.autoload.ledger.Delivery;
import dev.autoload.ledger.Ledger;
import dev.autoload.spec.Application.Area;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finishes the moves towards ingesting that a crash cut short. {@link FileArchiver} finishes those away from it. */
public record InterruptedMoves(Areas areas, Ledger ledger, SpecStore specs) {
    void finishStaging() throws IOException {
        dropSecondCopies();
        new AckFiles(specs.project()).recover();
    }

    /** Moves the files that a killed {@code retry} recorded as waiting. A waiting file that is nowhere counts as gone. */
    void finishRestaging() throws IOException {
        for (Delivery waiting : ledger.deliveries().in(Delivery.State.WAITING)) {
            Location staged = areas.in(Area.STAGE, waiting.domain(), waiting.path());
            if (staged.stat().isPresent()) {
                continue;
            }
            String path = waiting.unresolvedPath();
            if (path != null && holdsLeftover(areas.in(Area.UNRESOLVED, waiting.domain(), path))) {
                DeliveryFolder.move(areas.in(Area.UNRESOLVED, waiting.domain(), path), staged);
                new ReasonFiles(areas, ledger).delete(waiting.domain(), path);
            } else {
                ledger.deliveries().setState(waiting.id(), Delivery.State.GONE);
            }
        }
    }

    /** Returns whether a file is at this place in unresolved, and is not a later delivery that has taken the name. */
    private boolean holdsLeftover(Location place) throws IOException {
        return place.stat().isPresent()
                && ledger.deliveries().in(Delivery.State.UNRESOLVED).stream()
                        .noneMatch(other -> ArchivedFiles.placeOf(areas, other).equals(place));
    }

    /**
     * Where a move is a copy and a delete, a crash leaves a file in two places. This keeps the one in ingesting, or else
     * the one in stage, from where the ledger knows how to go on.
     */
    private void dropSecondCopies() throws IOException {
        List<Landed> kept = new ArrayList<>(areas.list(Area.INGESTING));
        Map<String, Landed> staged = byName(areas.list(Area.STAGE));
        if (kept.isEmpty() && staged.isEmpty()) {
            return;
        }
        areas.requests().forEach(kept, file -> dropIfCopy(staged.get(file.toString()), file));
        kept.addAll(staged.values());
        dropFromUnresolved(kept);
        List<Landed> incoming = Scanner.scan(specs.project()).files();
        areas.requests().forEach(incoming, file -> dropIfCopy(file, staged.get(file.toString())));
    }

    private void dropFromUnresolved(List<Landed> kept) throws IOException {
        Map<String, Landed> unresolved = byName(areas.list(Area.UNRESOLVED));
        Map<String, String> renamed = new HashMap<>();
        for (Delivery.State state : List.of(Delivery.State.WAITING, Delivery.State.OPEN)) {
            for (Delivery delivery : ledger.deliveries().in(state)) {
                String folder = delivery.domain().isEmpty() ? "" : delivery.domain() + "/";
                if (delivery.unresolvedPath() != null) {
                    renamed.put(folder + delivery.path(), folder + delivery.unresolvedPath());
                }
            }
        }
        for (Landed file : kept) {
            Landed twin = unresolved.get(renamed.getOrDefault(file.toString(), file.toString()));
            if (twin != null && dropIfCopy(twin, file)) {
                areas.reasonFor(twin.domain(), twin.path()).delete();
            }
        }
    }

    private static boolean dropIfCopy(@Nullable Landed copy, @Nullable Landed kept) throws IOException {
        if (copy == null || kept == null || !Moves.isCutShort(copy.location(), kept.location())) {
            return false;
        }
        DeliveryFolder.delete(copy.location());
        return true;
    }

    private static Map<String, Landed> byName(List<Landed> files) {
        return files.stream().collect(Collectors.toMap(Landed::toString, file -> file));
    }
}
