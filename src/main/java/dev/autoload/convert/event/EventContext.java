package dev.autoload.convert.event;

import dev.autoload.format.Event;
import dev.autoload.format.change.Positions;
import dev.autoload.format.change.SourceTable;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds what the {@link Event.Clues} of some events add up to.
 *
 * @param snapshots by source table, in the order of their files and lines
 * @param doubtful the columns that some event has a doubtful null for
 * @param leadingInserts the places of inserts with which a file begins
 * @param trailingDeletes the places of deletes with which a file ends. With such an insert, one is a changed key.
 * @param mayShareKeys whether some row may have taken a key that was still in use
 * @param hasIdentities whether some event has one
 */
public record EventContext(
        Map<SourceTable, List<EventSnapshot>> snapshots,
        Set<Event.Doubt> doubtful,
        Set<String> leadingInserts,
        Set<String> trailingDeletes,
        boolean mayShareKeys,
        boolean hasIdentities,
        boolean lacksCommits)
        implements Serializable {
    static final EventContext NONE = new EventContext(Map.of(), Set.of(), Set.of(), Set.of(), false, false, false);

    EventContext plus(EventContext later) {
        Map<SourceTable, List<EventSnapshot>> all = new HashMap<>(snapshots);
        later.snapshots.forEach((source, parts) -> all.merge(
                source,
                parts,
                (some, more) -> Stream.concat(some.stream(), more.stream()).toList()));
        return new EventContext(
                all,
                Stream.concat(doubtful.stream(), later.doubtful.stream()).collect(Collectors.toSet()),
                union(leadingInserts, later.leadingInserts),
                union(trailingDeletes, later.trailingDeletes),
                mayShareKeys || later.mayShareKeys,
                hasIdentities || later.hasIdentities,
                lacksCommits || later.lacksCommits);
    }

    static Set<String> union(Set<String> some, Set<String> more) {
        return Stream.concat(some.stream(), more.stream()).collect(Collectors.toCollection(TreeSet::new));
    }

    /** Collects the events of one split, which must be added in order. */
    static final class Collector {
        private final Map<SourceTable, List<EventSnapshot>> snapshots = new HashMap<>();
        private final Set<Event.Doubt> doubtful = new HashSet<>();
        private @Nullable Event first;
        private @Nullable Event last;
        private boolean mayShareKeys;
        private boolean hasIdentities;
        private boolean lacksCommits;

        void add(Event event) {
            Event.Clues clues = event.clues();
            first = first == null ? event : first;
            last = event;
            mayShareKeys |= clues.mayShareKey();
            hasIdentities |= !event.identity().isEmpty();
            lacksCommits |= clues.lacksCommit();
            doubtful.addAll(clues.doubtful());
            if (clues.snapshot() != Event.SnapshotPart.NONE) {
                addToSnapshot(event);
            }
        }

        private void addToSnapshot(Event event) {
            Event.Origin origin = event.origin();
            List<EventSnapshot> parts = snapshots.computeIfAbsent(
                    new SourceTable(origin.database(), origin.schema(), Objects.requireNonNull(origin.table())),
                    unseen -> new ArrayList<>());
            EventSnapshot row = EventSnapshot.of(event);
            int latest = parts.size() - 1;
            if (latest >= 0 && parts.get(latest).goesOnIn(row)) {
                parts.set(latest, parts.get(latest).and(row));
            } else {
                parts.add(row);
            }
        }

        EventContext context() {
            return new EventContext(
                    snapshots,
                    doubtful,
                    ownPlace(first, Event.Operation.INSERT),
                    ownPlace(last, Event.Operation.DELETE),
                    mayShareKeys,
                    hasIdentities,
                    lacksCommits);
        }

        /** Returns none for an event of a binlog, which may share its place with any other. */
        private static Set<String> ownPlace(@Nullable Event event, Event.Operation wanted) {
            if (event == null
                    || event.operation() != wanted
                    || !event.identity().isEmpty()) {
                return Set.of();
            }
            return Positions.hasPlace(event.position()) ? Set.of(Positions.placeOf(event.position())) : Set.of();
        }
    }
}
