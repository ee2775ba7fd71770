package dev.autoload.intake;

import dev.autoload.intake.FileTimeline.Slot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Finds the files that a new one may be another run of, though its name makes it a file of its own: the same piece with
 * another job id, or a whole day that comes again with a part or in an archive of a similar name.
 */
final class Lookalikes {
    /** Each lookalike costs a read, and a streaming job can make a new one every minute, so only the latest count. */
    private static final int MOST_OF_A_KIND = 3;

    private record Piece(String period, String part) {}

    private final Map<Piece, List<Slot>> byPiece = new HashMap<>();

    void add(Slot slot) {
        Identity identity = slot.identity();
        if (canHaveAny(identity)) {
            byPiece.computeIfAbsent(pieceOf(identity), unused -> new ArrayList<>())
                    .add(slot);
        }
    }

    /** Returns the latest lookalikes of a file, among the loaded files that pass the test. */
    List<Loaded> of(Identity identity, Predicate<Slot> counts) {
        if (!canHaveAny(identity)) {
            return List.of();
        }
        Predicate<Slot> matches = counts.and(slot -> identity.hasSenderLike(slot.identity()));
        List<Loaded> found = latestOf(pieceOf(identity), matches);
        if (!identity.part().isEmpty()) {
            found.addAll(latestOf(new Piece(identity.period(), ""), matches));
        }
        return found;
    }

    private List<Loaded> latestOf(Piece piece, Predicate<Slot> matches) {
        List<Slot> slots = byPiece.getOrDefault(piece, List.of());
        List<Loaded> found = new ArrayList<>();
        for (int i = slots.size() - 1; i >= 0 && found.size() < MOST_OF_A_KIND; i--) {
            if (matches.test(slots.get(i))) {
                found.add(slots.get(i).loaded());
            }
        }
        return found;
    }

    private static boolean canHaveAny(Identity identity) {
        return identity.isDated() || identity.part().hasJobId();
    }

    private static Piece pieceOf(Identity identity) {
        return new Piece(identity.period(), identity.part().withoutIds());
    }
}
