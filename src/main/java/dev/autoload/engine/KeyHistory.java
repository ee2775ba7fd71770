package dev.autoload.engine;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.autoload.parquet.PartWriter;
import dev.autoload.type.Field;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.jspecify.annotations.Nullable;

/** What one key's rows of a {@link Timeline} add up to, taken earliest first. It keeps the rows that it is given. */
final class KeyHistory {
    private static final ObjectMapper JSON = new ObjectMapper();

    /** The position of a value that a snapshot or an ordinary file wrote, which is below any event's. */
    private static final String BEFORE_EVENTS = "!";

    /** A column's value: the row that holds it, and the position of the event that stated it. */
    record Value(@Nullable InternalRow holder, String position) {
        static final Value UNKNOWN = new Value(null, "");
    }

    private final Timeline timeline;
    private final InternalRow first;
    private @Nullable InternalRow row;
    private @Nullable InternalRow newDelete;
    /** The row that still had the key when the latest came in as a new one. */
    private @Nullable InternalRow displaced;

    /** By column, the values that the latest row did not state itself. */
    private Map<Integer, Value> carried = Map.of();

    private boolean isDeleted;

    /** A delete stands after the latest row, whose values are then of another life of the key. */
    private boolean isAfterDelete;

    private boolean isStored;
    private boolean isStoredAsDeleted;
    private boolean hasNewValues;
    private long events;
    private long overtaken;

    KeyHistory(Timeline timeline, InternalRow first) {
        this.timeline = timeline;
        this.first = first;
    }

    void add(InternalRow next) throws IOException {
        Timeline.Kind kind = timeline.kindOf(next);
        if (kind == Timeline.Kind.STORED || kind == Timeline.Kind.REMEMBERED_DELETE) {
            overtaken = events;
        } else {
            events++;
        }
        if (kind == Timeline.Kind.DELETE || kind == Timeline.Kind.REMEMBERED_DELETE) {
            isDeleted = true;
            isAfterDelete = true;
            newDelete = kind == Timeline.Kind.DELETE ? next : null;
            return;
        }
        boolean isStoredRow = kind == Timeline.Kind.STORED;
        Map<Integer, Value> stated = carriedBy(next, timeline);
        Map<Integer, Value> values = stated.isEmpty() ? stated : new TreeMap<>(stated);
        // A file that comes late may state a value that is newer than the one which the stored row carries.
        stated.forEach((column, own) -> {
            Value earlier = isAfterDelete ? Value.UNKNOWN : valueOf(column);
            if (earlier.position().compareTo(own.position()) > 0) {
                values.put(column, earlier);
            }
        });
        hasNewValues = !isStoredRow || !values.equals(stated);
        carried = values;
        displaced = isDeleted || !timeline.isNewUnderKey(next) ? null : row;
        row = next;
        newDelete = null;
        isAfterDelete = false;
        isDeleted = isStoredRow
                && timeline.deleted >= 0
                && !next.isNullAt(timeline.deleted)
                && next.getBoolean(timeline.deleted);
        isStoredAsDeleted |= isDeleted;
        isStored |= isStoredRow;
    }

    /** The values that a row has from earlier events, or lacks. */
    static Map<Integer, Value> carriedBy(InternalRow row, Timeline timeline) throws IOException {
        if (timeline.carried < 0 || (row.isNullAt(timeline.carried) && row.isNullAt(timeline.unchanged))) {
            return Map.of();
        }
        Map<Integer, Value> values = new TreeMap<>();
        if (!row.isNullAt(timeline.unchanged)) {
            ArrayData names = row.getArray(timeline.unchanged);
            for (int i = 0; i < names.numElements(); i++) {
                values.put(timeline.indexOf(names.getUTF8String(i).toString()), Value.UNKNOWN);
            }
        }
        if (!row.isNullAt(timeline.carried)) {
            JSON.readTree(row.getString(timeline.carried))
                    .forEachEntry((name, position) -> values.put(
                            timeline.indexOf(name),
                            position.asText().isEmpty() ? Value.UNKNOWN : new Value(row, position.asText())));
        }
        // The spec may ignore a column.
        values.remove(-1);
        return values;
    }

    /** Writes the table's columns of a row, with the carried values in place of its own, except for those left out. */
    static void write(
            InternalRow row, Map<Integer, Value> carried, Timeline timeline, IntPredicate isLeftOut, PartWriter out) {
        List<Field> fields = timeline.table.fields();
        for (int i = 0; i < fields.size(); i++) {
            Value value = carried.isEmpty() ? null : carried.get(i);
            InternalRow holder = value == null ? row : value.holder();
            if (i != timeline.carried && holder != null && !isLeftOut.test(i)) {
                PartsTask.write(holder, i, fields.get(i).type(), out.column(i));
            }
        }
        if (!carried.isEmpty()) {
            ObjectNode positions = JSON.createObjectNode();
            carried.forEach((column, value) -> positions.put(fields.get(column).name(), value.position()));
            PartsTask.writeText(positions.toString(), out.column(timeline.carried));
        }
    }

    /** Also after a delete. */
    Value valueOf(int column) {
        String position = row == null ? "" : timeline.positionOf(row);
        // A deleted row without a position is only a key.
        if (row == null || (position.isEmpty() && isStoredAsDeleted)) {
            return Value.UNKNOWN;
        }
        return carried.getOrDefault(column, new Value(row, position.isEmpty() ? BEFORE_EVENTS : position));
    }

    /** It must come after all of the key's rows. */
    void truncateAt(Timeline.Moment moment) {
        isDeleted = true;
        overtaken = moment.isOfEarlierBatch() ? events : overtaken;
    }

    boolean hasEvents() {
        return events > 0;
    }

    /** How many of its events are older than something that an earlier batch did. */
    long overtaken() {
        return overtaken;
    }

    /** Any row with this key. */
    InternalRow first() {
        return first;
    }

    /** The latest that has values; null when only deletes are known. */
    @Nullable
    InternalRow row() {
        return row;
    }

    Map<Integer, Value> carried() {
        return carried;
    }

    /** The key's last word, if that is a delete of this batch. */
    @Nullable
    InternalRow newDelete() {
        return newDelete;
    }

    /**
     * The row that the key's last delete may have meant in place of the latest, where one statement gave two rows the
     * key for a moment. Null when nothing hints at that.
     */
    @Nullable
    InternalRow otherOwner() {
        boolean isInDoubt = displaced != null
                && row != null
                && newDelete != null
                && timeline.momentOf(row).file() == timeline.momentOf(newDelete).file()
                && !timeline.placeInLog(row).equals(timeline.placeInLog(displaced));
        return isInDoubt ? displaced : null;
    }

    boolean isDeleted() {
        return isDeleted;
    }

    boolean isStored() {
        return isStored;
    }

    /** Whether the table's row stays as it is. */
    boolean isAsStored() {
        return isStored && !hasNewValues && isDeleted == isStoredAsDeleted;
    }

    boolean hasNewValues() {
        return hasNewValues;
    }
}
