package dev.autoload.convert.event;

import dev.autoload.format.Event;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Counts the events that were accepted. A snapshot's rows count as inserts.
 *
 * @param unchanged the final names of the columns whose values some event left out
 * @param hasMoves whether a row has such values under another key
 */
public record EventTally(
        long inserts,
        long updates,
        long deletes,
        long truncates,
        Set<String> unchanged,
        boolean hasMoves,
        EventContext context)
        implements Serializable {
    public static final EventTally NONE = new EventTally(0, 0, 0, 0, Set.of(), false, EventContext.NONE);

    public long total() {
        return inserts + updates + deletes + truncates;
    }

    public EventTally plus(EventTally other) {
        return new EventTally(
                inserts + other.inserts,
                updates + other.updates,
                deletes + other.deletes,
                truncates + other.truncates,
                EventContext.union(unchanged, other.unchanged),
                hasMoves || other.hasMoves,
                context.plus(other.context));
    }

    public static final class Counter {
        private final long[] byOperation = new long[Event.Operation.values().length];
        private final Set<String> unchanged = new TreeSet<>();
        private final EventContext.Collector context = new EventContext.Collector();
        private boolean hasMoves;

        public void add(Event event, List<String> unchangedColumns) {
            byOperation[event.operation().ordinal()]++;
            context.add(event);
            if (!unchangedColumns.isEmpty()) {
                unchanged.addAll(unchangedColumns);
                hasMoves |= EventColumns.isMoved(event);
            }
        }

        public EventTally tally() {
            return new EventTally(
                    count(Event.Operation.READ) + count(Event.Operation.INSERT),
                    count(Event.Operation.UPDATE),
                    count(Event.Operation.DELETE),
                    count(Event.Operation.TRUNCATE),
                    unchanged,
                    hasMoves,
                    context.context());
        }

        private long count(Event.Operation operation) {
            return byOperation[operation.ordinal()];
        }
    }
}
