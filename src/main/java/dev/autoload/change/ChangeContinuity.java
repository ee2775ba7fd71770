package dev.autoload.change;

import dev.autoload.change.memory.ChangeMemory;
import dev.autoload.change.memory.ChangeSnapshots;
import dev.autoload.convert.FileResult;
import dev.autoload.convert.event.EventContext;
import dev.autoload.convert.event.EventSnapshot;
import dev.autoload.feed.Feed;
import dev.autoload.feed.FeedMerges;
import dev.autoload.format.change.SourceTable;
import dev.autoload.spark.Rows;
import dev.autoload.spark.change.EarlierFileFacts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Follows what goes on from one file of change events into later ones: a snapshot, and a change of key that a file's
 * end has cut.
 */
final class ChangeContinuity {
    private final ChangeSnapshots snapshots = new ChangeSnapshots();
    private final TreeSet<String> trailingDeletes = new TreeSet<>();

    void resume(ChangeMemory.State state) {
        snapshots.resume(Objects.requireNonNullElse(state.snapshots(), Map.of()));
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
            snapshots.add(file, context.snapshots(), own.stream().anyMatch(result -> result.rejected() > 0));
            trailingDeletes.addAll(context.trailingDeletes());
        });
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
                ? snapshots.of(sources.get(0)).stream()
                        .map(ChangeSnapshots.Progress::snapshot)
                        .toList()
                : List.of();
        Rows marked = EarlierFileFacts.withKeyChangesAt(events, cutKeyChanges(context));
        return known.isEmpty() ? marked : EarlierFileFacts.afterSnapshots(marked, known);
    }

    ChangeSnapshots snapshots() {
        return snapshots;
    }

    @Nullable
    String trailingDelete() {
        return trailingDeletes.isEmpty() ? null : trailingDeletes.last();
    }
}
