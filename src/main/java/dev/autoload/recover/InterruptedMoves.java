package dev.autoload.recover;

import dev.autoload.app.Workspace;
import dev.autoload.io.Moves;
import dev.autoload.landing.Areas;
import dev.autoload.landing.DeliveryFolder;
import dev.autoload.landing.Landed;
import dev.autoload.landing.Scanner;
import dev.autoload.ledger.Delivery;
import dev.autoload.spec.Application.Area;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Where a move is a copy and a delete, a crash leaves a file in two places. This keeps the one in ingesting, else the
 * one in stage, from where the ledger knows how to go on. {@code FileArchiver} finishes a move to the archive itself.
 */
record InterruptedMoves(Workspace workspace) {
    void dropSecondCopies() throws IOException {
        Areas areas = workspace.areas();
        List<Landed> kept = new ArrayList<>(areas.list(Area.INGESTING));
        Map<String, Landed> staged = byName(areas.list(Area.STAGE));
        if (kept.isEmpty() && staged.isEmpty()) {
            return;
        }
        areas.requests().forEach(kept, file -> dropIfCopy(staged.get(file.toString()), file));
        kept.addAll(staged.values());
        dropFromUnresolved(kept);
        areas.requests()
                .forEach(
                        Scanner.scan(workspace.specs().project()).files(),
                        file -> dropIfCopy(file, staged.get(file.toString())));
    }

    private void dropFromUnresolved(List<Landed> kept) throws IOException {
        Map<String, Landed> unresolved = byName(workspace.areas().list(Area.UNRESOLVED));
        Map<String, String> renamed = new HashMap<>();
        for (Delivery.State state : List.of(Delivery.State.WAITING, Delivery.State.OPEN)) {
            for (Delivery delivery : workspace.ledger().deliveries().in(state)) {
                String folder = delivery.domain().isEmpty() ? "" : delivery.domain() + "/";
                if (delivery.unresolvedPath() != null) {
                    renamed.put(folder + delivery.path(), folder + delivery.unresolvedPath());
                }
            }
        }
        for (Landed file : kept) {
            Landed twin = unresolved.get(renamed.getOrDefault(file.toString(), file.toString()));
            if (twin != null && dropIfCopy(twin, file)) {
                workspace.areas().reasonFor(twin.domain(), twin.path()).delete();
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
