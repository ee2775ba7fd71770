package dev.autoload.source.log;

import dev.autoload.source.jdbc.TablePlan;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Holds what is remembered of a table whose target follows the log.
 *
 * @param columns the types of the selected columns
 * @param leftOut the other columns, and those that were dropped since its snapshot
 * @param marks what PostgreSQL's catalog said of the table's storage; for MariaDB, why the table is stale, if it is
 * @param layout MariaDB's schema history, folded: the names of the values in a row of the binlog, at the state's
 *     position
 * @param snapshot which transactions the table's snapshot held; empty once the log has been read past them
 */
record TableState(
        String target,
        List<String> key,
        Map<String, String> columns,
        List<String> leftOut,
        Map<String, String> marks,
        List<String> layout,
        String snapshot) {
    private static final String STALE = "stale";

    static TableState of(TablePlan plan, Map<String, String> marks, List<String> layout) {
        Map<String, String> columns = new LinkedHashMap<>();
        plan.columns()
                .forEach(column -> columns.put(column.name(), column.source().typeName() + " as " + column.type()));
        List<String> leftOut = plan.table().columnNames().stream()
                .filter(name -> !columns.containsKey(name))
                .toList();
        return new TableState(plan.target(), plan.key(), columns, leftOut, marks, layout, "");
    }

    boolean knows(String column) {
        return columns.containsKey(column) || leftOut.contains(column);
    }

    /** Returns why the rows that were landed under the old state are out of date, if they are. */
    Optional<String> whyOutdatedSince(TableState old) {
        if (old.whyStale().isPresent()) {
            return old.whyStale();
        }
        if (!target.equals(old.target)) {
            return Optional.of("it has a new target");
        }
        if (!key.equals(old.key)) {
            return Optional.of("its key has changed");
        }
        for (String name : leftOut) {
            if (old.columns.containsKey(name)) {
                return Optional.of("its column '" + name + "' is no longer selected");
            }
        }
        for (Map.Entry<String, String> column : columns.entrySet()) {
            String name = column.getKey();
            if (old.leftOut.contains(name)) {
                return Optional.of("its column '" + name + "' was left out or dropped before");
            }
            if (old.knows(name) && !column.getValue().equals(old.columns.get(name))) {
                return Optional.of("its column '" + name + "' has a new type");
            }
        }
        return Optional.empty();
    }

    /** Dropped columns are remembered: older events still have them, and the target has their values. */
    TableState following(TableState old) {
        List<String> others = Stream.of(leftOut, old.leftOut, old.columns.keySet())
                .flatMap(Collection::stream)
                .filter(name -> !columns.containsKey(name))
                .distinct()
                .toList();
        return new TableState(target, key, columns, others, marks, old.layout, old.snapshot);
    }

    /** Marks the state as stale: the table's events can still be read, but lack some of what happened to it. */
    TableState asStale(String reason) {
        return new TableState(target, key, columns, leftOut, Map.of(STALE, reason), layout, snapshot);
    }

    Optional<String> whyStale() {
        return Optional.ofNullable(marks.get(STALE));
    }

    TableState withLayout(List<String> other) {
        return new TableState(target, key, columns, leftOut, marks, other, snapshot);
    }

    TableState withSnapshot(String other) {
        return new TableState(target, key, columns, leftOut, marks, layout, other);
    }
}
