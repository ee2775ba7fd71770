package dev.autoload.intake;

import dev.autoload.intake.FileTimeline.Slot;
import dev.autoload.intake.Loaded.State;
import dev.autoload.spec.WriteStrategy.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Tells which files come back when others are unloaded. */
public final class DisplacedFiles {
    private DisplacedFiles() {}

    /**
     * Returns those that the unloaded file had displaced, and that no file which stays stands in for.
     *
     * @param displaced all that the file's commit ended, which may have held other files too
     * @param staying the table's live files after the unload
     */
    public static List<Loaded> restoredBy(Loaded unloaded, List<Loaded> displaced, List<Loaded> staying, Rules rules) {
        if (unloaded.strategy() == Type.CHANGES) {
            return List.of();
        }
        List<Loaded> all = new ArrayList<>(staying);
        all.add(unloaded);
        all.addAll(displaced);
        FileTimeline names = FileTimeline.of(all, rules);
        Identity own = names.identify(unloaded.file(), unloaded.strategy());
        boolean isLastOfDelivery = staying.stream()
                .noneMatch(file ->
                        file.file().delivery() == unloaded.file().delivery() && file.strategy() == unloaded.strategy());
        Set<Long> stayingIds = staying.stream().map(Loaded::id).collect(Collectors.toSet());
        return displaced.stream()
                .filter(file -> {
                    Identity other = names.identify(file.file(), file.strategy());
                    boolean isItsOwn = file.state() == State.OVERWRITTEN
                            ? unloaded.strategy().overwrites() && isLastOfDelivery
                            : other.key().equals(own.key())
                                    || (isLastOfDelivery && other.landedKey().equals(own.landedKey()));
                    boolean hasSuccessor = other.isDated()
                            && names.withKey(other.key()).stream()
                                    .map(Slot::loaded)
                                    .anyMatch(namesake -> stayingIds.contains(namesake.id()));
                    return isItsOwn && !hasSuccessor;
                })
                .toList();
    }
}
