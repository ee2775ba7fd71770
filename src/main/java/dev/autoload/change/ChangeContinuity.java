package dev.autoload.change;

import dev.autoload.change.memory.ChangeMemory;
import dev.autoload.change.memory.ChangeMemory.SnapshotProgress;
import dev.autoload.change.memory.SourceTableNames;
import dev.autoload.convert.FileResult;
import dev.autoload.convert.event.EventContext;
import dev.autoload.convert.event.EventSnapshot;
import dev.autoload.feed.Feed;
import dev.autoload.feed.FeedMerges;
import dev.autoload.format.change.SourceTable;
import dev.autoload.rows.Rows;
import dev.autoload.rows.change.EarlierFileFacts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Follows what goes on from one change file into later ones: a snapshot, and a change of key that is cut in two. */
final class ChangeContinuity {
    /** Holds each source's remembered snapshot and the parts of snapshots in this batch. */
    private final Map<SourceTable, List<SnapshotProgress>> parts = new HashMap<>();

    private final TreeSet<String> trailingDeletes = new TreeSet<>();

    void resume(ChangeMemory.State state) {
        Map<String, SnapshotProgress> latest = Objects.requireNonNullElse(state.snapshots(), Map.of());
        latest.forEach((source, last) -> partsOf(SourceTableNames.parse(source)).add(last));
        if (state.trailingDelete() != null) {
            trailingDeletes.add(state.trailingDelete());
        }
    }

    /** Takes in the feeds of a batch, each with its result. */
    void add(List<Feed> feeds, List<FileResult> results) {
        Map<String, List<FileResult>> byFile = new LinkedHashMap<>();
        for (int i = 0; i < feeds.size(); i++) {
            byFile.computeIfAbsent(feeds.get(i).lineageName(), unseen -> new ArrayList<>())
                    .add(results.get(i));
        }
        byFile.forEach((file, own) -> {
            EventContext context = FeedMerges.eventsOf(own).context();
            Set<String> rejecting = own.stream().anyMatch(result -> result.rejected() > 0) ? Set.of(file) : Set.of();
            context.snapshots().forEach((source, found) -> {
                List<SnapshotProgress> known = partsOf(source);
                // The file comes with all of its corrections, so what it rejected in an earlier batch no longer counts.
                known.replaceAll(part -> part.withoutRejectsOf(file));
                found.forEach(snapshot -> known.add(new SnapshotProgress(snapshot, snapshot.begins(), rejecting)));
            });
            trailingDeletes.addAll(context.trailingDeletes());
        });
    }

    private List<SnapshotProgress> partsOf(SourceTable source) {
        return parts.computeIfAbsent(source, unseen -> new ArrayList<>());
    }

    /** Returns the places of the changed keys whose delete ends one file, and whose insert begins one of these. */
    Set<String> cutKeyChanges(EventContext context) {
        Set<String> places = new TreeSet<>(context.leadingInserts());
        places.retainAll(trailingDeletes);
        return places;
    }

    /** Returns the events with what their earlier files say of them. */
    Rows inform(Rows events, EventContext context, List<SourceTable> sources) {
        List<EventSnapshot> known = context.lacksCommits() && sources.size() == 1
                ? snapshotsOf(sources.get(0)).stream()
                        .map(SnapshotProgress::snapshot)
                        .toList()
                : List.of();
        Rows marked = EarlierFileFacts.withKeyChangesAt(events, cutKeyChanges(context));
        return known.isEmpty() ? marked : EarlierFileFacts.afterSnapshots(marked, known);
    }

    /** Returns the source's snapshots, earliest first, with the parts of each joined into one. */
    List<SnapshotProgress> snapshotsOf(SourceTable source) {
        List<SnapshotProgress> sorted = parts.getOrDefault(source, List.of()).stream()
                .sorted(Comparator.comparing(part -> part.snapshot().first()))
                .toList();
        boolean marksFirstRows = sorted.stream().anyMatch(SnapshotProgress::marksFirstRows);
        List<SnapshotProgress> whole = new ArrayList<>();
        for (SnapshotProgress part : sorted) {
            EventSnapshot snapshot = part.snapshot();
            Set<String> files = new TreeSet<>(part.filesWithRejects());
            if (!whole.isEmpty() && whole.get(whole.size() - 1).snapshot().goesOnIn(snapshot)) {
                SnapshotProgress earlier = whole.remove(whole.size() - 1);
                snapshot = earlier.snapshot().and(snapshot);
                files.addAll(earlier.filesWithRejects());
            }
            whole.add(new SnapshotProgress(snapshot, marksFirstRows, files));
        }
        return whole;
    }

    /** Returns where each source's latest complete snapshot begins. */
    Map<SourceTable, String> completeSnapshots() {
        Map<SourceTable, String> starts = new HashMap<>();
        for (SourceTable source : parts.keySet()) {
            snapshotsOf(source).stream()
                    .filter(each ->
                            each.hasFinished() && each.filesWithRejects().isEmpty())
                    .forEach(each -> starts.put(source, each.snapshot().start()));
        }
        return starts;
    }

    Map<String, SnapshotProgress> latestSnapshots() {
        Map<String, SnapshotProgress> latest = new TreeMap<>();
        for (SourceTable source : parts.keySet()) {
            snapshotsOf(source).forEach(each -> latest.put(SourceTableNames.spell(source), each));
        }
        return latest;
    }

    @Nullable
    String trailingDelete() {
        return trailingDeletes.isEmpty() ? null : trailingDeletes.last();
    }
}
