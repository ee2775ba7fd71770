package dev.autoload.change.memory;

import dev.autoload.convert.event.EventSnapshot;
import dev.autoload.format.change.SourceTable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Follows the snapshots of a table's sources from file to file and batch to batch, to tell when one is complete. */
public final class ChangeSnapshots {
    /**
     * What is remembered of a source's latest snapshot.
     *
     * @param marksFirstRows whether the source has ever marked a first row. Debezium 1 marks only the last.
     * @param filesWithRejects those of its files that have rejected rows, which it would otherwise seem to lack
     */
    public record Progress(EventSnapshot snapshot, boolean marksFirstRows, Set<String> filesWithRejects) {
        /**
         * Tells whether the snapshot has been seen from its first row to its last. The only row of a table is marked as
         * the last, and not as the first.
         */
        public boolean hasFinished() {
            return snapshot.ends() && (snapshot.begins() || !snapshot.hasBody() || !marksFirstRows);
        }
    }

    /** Holds each source's remembered snapshot and those of this batch, earliest first. */
    private final Map<SourceTable, List<Progress>> parts = new HashMap<>();

    public void resume(Map<String, Progress> remembered) {
        remembered.forEach(
                (source, progress) -> parts.put(SourceTableNames.parse(source), new ArrayList<>(List.of(progress))));
    }

    /** Takes in one file, with all of its corrections. What it rejected in an earlier batch no longer counts. */
    public void add(String file, Map<SourceTable, List<EventSnapshot>> snapshots, boolean hasRejects) {
        snapshots.forEach((source, found) -> {
            List<Progress> known = parts.computeIfAbsent(source, unseen -> new ArrayList<>());
            known.replaceAll(part -> {
                Set<String> files = new TreeSet<>(part.filesWithRejects());
                files.remove(file);
                return new Progress(part.snapshot(), part.marksFirstRows(), files);
            });
            found.forEach(snapshot ->
                    known.add(new Progress(snapshot, snapshot.begins(), hasRejects ? Set.of(file) : Set.of())));
        });
    }

    /** Returns the source's snapshots, earliest first, with the parts of each joined into one. */
    public List<Progress> of(SourceTable source) {
        List<Progress> sorted = parts.getOrDefault(source, List.of()).stream()
                .sorted(Comparator.comparing(part -> part.snapshot().first()))
                .toList();
        boolean marksFirstRows = sorted.stream().anyMatch(Progress::marksFirstRows);
        List<Progress> whole = new ArrayList<>();
        for (Progress part : sorted) {
            EventSnapshot snapshot = part.snapshot();
            Set<String> files = new TreeSet<>(part.filesWithRejects());
            if (!whole.isEmpty() && whole.get(whole.size() - 1).snapshot().goesOnIn(snapshot)) {
                Progress earlier = whole.remove(whole.size() - 1);
                snapshot = earlier.snapshot().and(snapshot);
                files.addAll(earlier.filesWithRejects());
            }
            whole.add(new Progress(snapshot, marksFirstRows, files));
        }
        return whole;
    }

    /** Returns where each source's latest complete snapshot begins. */
    public Map<SourceTable, String> complete() {
        Map<SourceTable, String> starts = new HashMap<>();
        parts.keySet()
                .forEach(source -> of(source).stream()
                        .filter(progress -> progress.hasFinished()
                                && progress.filesWithRejects().isEmpty())
                        .forEach(progress ->
                                starts.put(source, progress.snapshot().start())));
        return starts;
    }

    public Map<String, Progress> toRemember() {
        Map<String, Progress> latest = new TreeMap<>();
        parts.keySet().forEach(source -> of(source).forEach(each -> latest.put(SourceTableNames.spell(source), each)));
        return latest;
    }
}
