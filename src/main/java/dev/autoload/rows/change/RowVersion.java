package dev.autoload.rows.change;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.autoload.format.change.Positions;
import dev.autoload.parquet.PartWriter;
import dev.autoload.rows.PackedRow;
import dev.autoload.rows.RowValues;
import dev.autoload.type.Field;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * One row of an {@link EventTimeline}, with the values that it takes from earlier ones.
 *
 * @param carried by column, the values that the row did not state itself
 */
record RowVersion(EventTimeline timeline, PackedRow row, Map<Integer, Value> carried) {
    private static final ObjectMapper JSON = new ObjectMapper();

    /** Stands for the position of a value that a snapshot or an ordinary file wrote. It is below any event's. */
    private static final String BEFORE_EVENTS = "!";

    /** A column's value: the row that holds it, and the position of the event that stated it. */
    record Value(@Nullable PackedRow holder, String position) {
        static final Value UNKNOWN = new Value(null, "");
    }

    /** Returns the row with the values that it says it has from earlier events, and those that it says it lacks. */
    static RowVersion of(EventTimeline timeline, PackedRow row) throws IOException {
        if (timeline.carried < 0 || (row.isNull(timeline.carried) && row.isNull(timeline.unchanged))) {
            return new RowVersion(timeline, row, Map.of());
        }
        Map<Integer, Value> values = new TreeMap<>();
        row.texts(timeline.unchanged).forEach(name -> values.put(timeline.indexOf(name), Value.UNKNOWN));
        if (!row.isNull(timeline.carried)) {
            JSON.readTree(row.text(timeline.carried))
                    .forEachEntry((name, position) -> values.put(
                            timeline.indexOf(name),
                            position.asText().isEmpty() ? Value.UNKNOWN : new Value(row, position.asText())));
        }
        // The spec may ignore a column.
        values.remove(-1);
        return new RowVersion(timeline, row, values);
    }

    /** Fills in the values of an earlier version of the row. A late file's may be newer than those that it carries. */
    RowVersion after(@Nullable RowVersion earlier) {
        boolean isArrival = timeline.isNewUnderKey(row) && timeline.kindOf(row) == EventTimeline.Kind.ROW;
        List<Integer> doubtful = isArrival ? List.of() : timeline.doubtfulNullsOf(row);
        if (earlier == null || (carried.isEmpty() && doubtful.isEmpty())) {
            return this;
        }
        Map<Integer, Value> values = new TreeMap<>(carried);
        // By the time that a change of key is sent again, the old key may be another row's.
        boolean isResend = isArrival && timeline.haveSamePlace(row, earlier.row);
        carried.forEach((column, own) -> {
            Value old = earlier.valueOf(column);
            if (old.position().compareTo(own.position()) > 0 || (isResend && old.holder() != null)) {
                values.put(column, old);
            }
        });
        for (int column : doubtful) {
            Value old = earlier.valueOf(column);
            if (old.holder() != null && ToastSizes.mayBeOutOfLine(old.holder(), column, timeline.table)) {
                values.put(column, old);
            }
        }
        return new RowVersion(timeline, row, values);
    }

    /** Dates the values that the row brought from another key at its arrival, so that no older row overrides them. */
    RowVersion asNewUnderKey() {
        if (carried.isEmpty()) {
            return this;
        }
        String arrival = Positions.placeElseWhole(timeline.positionOf(row));
        Map<Integer, Value> values = new TreeMap<>(carried);
        values.replaceAll((column, value) -> value.holder() == null ? value : new Value(value.holder(), arrival));
        return new RowVersion(timeline, row, values);
    }

    Value valueOf(int column) {
        String position = timeline.positionOf(row);
        boolean isOnlyKey = timeline.kindOf(row) == EventTimeline.Kind.REMEMBERED_DELETE
                || (position.isEmpty() && timeline.isMarkedDeleted(row));
        return isOnlyKey
                ? Value.UNKNOWN
                : carried.getOrDefault(column, new Value(row, position.isEmpty() ? BEFORE_EVENTS : position));
    }

    /** Tells whether the row leaves out a value that no known event has stated. */
    boolean lacksValue() {
        return carried.containsValue(Value.UNKNOWN);
    }

    /** Tells whether the row keeps an earlier value where its event has a null. */
    boolean overrulesNull() {
        return !carried.isEmpty() && timeline.doubtfulNullsOf(row).stream().anyMatch(carried::containsKey);
    }

    /** Writes the table's columns, with the carried values in place of the row's own, except for those left out. */
    void write(IntPredicate isLeftOut, PartWriter out) {
        List<Field> fields = timeline.table.fields();
        for (int i = 0; i < fields.size(); i++) {
            Value value = carried.isEmpty() ? null : carried.get(i);
            PackedRow holder = value == null ? row : value.holder();
            if (i != timeline.carried && holder != null && !isLeftOut.test(i)) {
                RowValues.write(holder, i, fields.get(i).type(), out.column(i));
            }
        }
        if (!carried.isEmpty() && timeline.carried >= 0) {
            ObjectNode positions = JSON.createObjectNode();
            carried.forEach((column, value) -> positions.put(fields.get(column).name(), value.position()));
            RowValues.writeText(positions.toString(), out.column(timeline.carried));
        }
    }
}
