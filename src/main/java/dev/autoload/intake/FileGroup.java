package dev.autoload.intake;

import dev.autoload.intake.FileTimeline.Slot;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Holds what gets one verdict: a file, or the members of an archive that replace stored rows together.
 *
 * @param namesakes the live and overwritten files that it is another version of, in the order of their arrival
 */
record FileGroup(List<IdentifiedFile> files, List<Slot> namesakes) {
    /** Returns the group of a file, among the files of its delivery that are not yet decided. */
    static FileGroup around(
            IdentifiedFile file, List<IdentifiedFile> delivery, Set<Integer> decided, FileTimeline timeline) {
        if (file.isSelfDescribed() || file.file().sizeBytes() == 0) {
            return alone(file, timeline);
        }
        boolean overwrites = file.strategy().overwrites();
        // The name of an undated archive is used again for the files of other days.
        boolean isResentWhole = !file.identity().landedPlace().isEmpty();
        List<Slot> earlier = isResentWhole || !file.identity().isDated()
                ? timeline.withLandedKey(file.identity().landedKey())
                : List.of();
        if (!overwrites && earlier.isEmpty()) {
            return alone(file, timeline);
        }
        Set<String> keys = new HashSet<>();
        List<IdentifiedFile> files = delivery.stream()
                .filter(other -> !decided.contains(other.index())
                        && other.strategy() == file.strategy()
                        && other.file().sizeBytes() > 0
                        && ((isResentWhole && !overwrites) || other.identity().hasPeriodOf(file.identity()))
                        && keys.add(other.identity().key()))
                .toList();
        Set<Slot> namesakes = new LinkedHashSet<>();
        files.forEach(
                member -> namesakes.addAll(timeline.withKey(member.identity().key())));
        Set<Long> matched =
                namesakes.stream().map(slot -> slot.file().delivery()).collect(Collectors.toSet());
        earlier.stream()
                .filter(slot -> isResentWhole
                        ? !overwrites || slot.identity().hasPeriodOf(file.identity())
                        : !slot.identity().isDated()
                                && matched.contains(slot.file().delivery()))
                .forEach(namesakes::add);
        // An archive that only brings more than before replaces nothing.
        Set<String> hashes = files.stream().map(member -> member.file().hash()).collect(Collectors.toSet());
        if (!overwrites
                && namesakes.stream()
                        .filter(timeline::isLive)
                        .allMatch(slot -> hashes.contains(slot.file().hash()))) {
            return alone(file, timeline);
        }
        List<Slot> inOrder = new ArrayList<>(namesakes);
        inOrder.sort(Comparator.comparing(slot -> slot.loaded().id()));
        return new FileGroup(files, inOrder);
    }

    static FileGroup alone(IdentifiedFile file, FileTimeline timeline) {
        return new FileGroup(List.of(file), timeline.withKey(file.identity().key()));
    }

    IdentifiedFile first() {
        return files.get(0);
    }

    boolean isCopyOfOneAmong(List<Slot> slots) {
        if (slots.isEmpty()) {
            return false;
        }
        List<String> own = sortedHashes(files.stream().map(IdentifiedFile::file));
        return slots.stream().map(Slot::file).collect(Collectors.groupingBy(FileFacts::delivery)).values().stream()
                .anyMatch(delivered -> own.equals(sortedHashes(delivered.stream())));
    }

    private static List<String> sortedHashes(Stream<FileFacts> files) {
        return files.map(FileFacts::hash).sorted().toList();
    }
}
