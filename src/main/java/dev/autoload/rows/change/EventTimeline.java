package dev.autoload.rows.change;

import dev.autoload.convert.event.ChangeColumns;
import dev.autoload.convert.event.EventColumns;
import dev.autoload.format.change.Positions;
import dev.autoload.format.change.SourceTable;
import dev.autoload.io.Location;
import dev.autoload.rows.KeyFilter;
import dev.autoload.rows.PackedRow;
import dev.autoload.rows.RowBuilder;
import dev.autoload.rows.RowJobs;
import dev.autoload.rows.RowOrder;
import dev.autoload.rows.Rows;
import dev.autoload.rows.sort.Sorted;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.Field;
import dev.autoload.type.Lineage;
import java.io.IOException;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of some keys, as rows of one shape: a batch's events, the table's rows, and the deletes that it
 * remembers. Sorting them puts each key's history in order, whatever the order in which the files came.
 */
final class EventTimeline implements Serializable {
    /** Rows at one position are sorted in this order, so that what comes now beats what is stored. */
    enum Kind {
        REMEMBERED_DELETE,
        STORED,
        ROW,
        DELETE,
        /** A row under its old key, which asks for that key's values. */
        MOVING
    }

    /** Where a row stands among all others. */
    record Moment(String position, int file, long line, long index) implements Serializable {
        static final Comparator<Moment> ORDER = Comparator.comparing(Moment::position)
                .thenComparingInt(Moment::file)
                .thenComparingLong(Moment::line)
                .thenComparingLong(Moment::index);

        /** Returns the moment of a row that an earlier batch saw. */
        static Moment before(String position, Kind kind) {
            return new Moment(position, -1, kind.ordinal(), 0);
        }

        boolean isOfEarlierBatch() {
            return file < 0;
        }
    }

    static final Field KIND = new Field("_autoload_kind", Scalar.INT);

    /** Holds an event's identity or, for what an earlier batch saw, the {@link KeyNotes} that followed its position. */
    private static final Field NOTES = new Field("_autoload_notes", Scalar.STRING);

    private static final Kind[] KINDS = Kind.values();

    /** The table's columns come first. */
    final DataType.Struct schema;

    final DataType.Struct table;
    final List<String> key;
    final int[] keyIndexes;
    final List<String> partitionColumns;
    final int position;
    final int unchanged;

    /** This index and the next are -1 where the table has no such column. */
    final int carried;

    final int deleted;
    private final int kind;
    private final int moved;
    private final int file;
    private final int[] source;
    private final int notes;
    private final int before;
    private final int after;
    private final int mayShareKey;
    private final int transaction;
    private final int doubtful;
    private final int filtered;
    private final Map<String, Integer> doubtfulColumns = new HashMap<>();

    final ZoneId zone;

    /** {@code doubtfulNames} maps the source's names to the table's, for columns whose nulls may mean "unchanged". */
    EventTimeline(
            DataType.Struct table,
            List<String> key,
            List<String> partitionColumns,
            Map<String, String> doubtfulNames,
            ZoneId zone) {
        List<Field> fields = new ArrayList<>(table.fields());
        fields.addAll(Lineage.ORDER);
        fields.addAll(List.of(
                EventColumns.UNCHANGED,
                EventColumns.MOVED,
                EventColumns.BEFORE,
                EventColumns.AFTER,
                EventColumns.MAY_SHARE_KEY,
                EventColumns.TRANSACTION,
                EventColumns.DOUBTFUL,
                EventColumns.FILTERED,
                NOTES,
                KIND));
        this.schema = new DataType.Struct(fields);
        this.table = table;
        this.key = List.copyOf(key);
        this.partitionColumns = List.copyOf(partitionColumns);
        this.zone = zone;
        this.keyIndexes = key.stream().mapToInt(this::indexOf).toArray();
        this.position = indexOf(EventColumns.POSITION.name());
        this.unchanged = indexOf(EventColumns.UNCHANGED.name());
        this.carried = indexOf(ChangeColumns.CARRIED.name());
        this.deleted = indexOf(ChangeColumns.DELETED.name());
        this.kind = indexOf(KIND.name());
        this.moved = indexOf(EventColumns.MOVED.name());
        this.file = indexOf(Lineage.ORDER_FILE);
        this.notes = indexOf(NOTES.name());
        this.before = indexOf(EventColumns.BEFORE.name());
        this.after = indexOf(EventColumns.AFTER.name());
        this.mayShareKey = indexOf(EventColumns.MAY_SHARE_KEY.name());
        this.transaction = indexOf(EventColumns.TRANSACTION.name());
        this.doubtful = indexOf(EventColumns.DOUBTFUL.name());
        this.filtered = indexOf(EventColumns.FILTERED.name());
        doubtfulNames.forEach((inSource, name) -> doubtfulColumns.put(inSource, indexOf(name)));
        this.source = Truncates.SOURCE_COLUMNS.stream()
                .mapToInt(field -> indexOf(field.name()))
                .toArray();
    }

    int indexOf(String column) {
        return schema.indexOf(column);
    }

    /** Returns the columns of a remembered delete: those of the key, and the position. */
    DataType.Struct deletesSchema() {
        return keySchema().with(List.of(schema.fields().get(position)));
    }

    /** Returns events as rows of the timeline. */
    Rows ofEvents(Rows events) {
        DataType.Struct read = new DataType.Struct(schema.fields().subList(0, notes))
                .with(List.of(EventColumns.IDENTITY, EventColumns.DELETES));
        return events.conformedTo(read, zone)
                .map(
                        schema,
                        (row, out) -> out.add(row, 0, kind)
                                .addNumber((row.isTrue(kind) ? Kind.DELETE : Kind.ROW).ordinal())
                                .build());
    }

    /**
     * Returns what earlier batches stored as rows of the timeline. Release 0.1.0 stored a row's number in binlog
     * positions. That number does not affect the order, and is taken out.
     */
    Rows ofEarlier(Rows rows, Kind as, boolean isOfBinlog) {
        Moment moment = Moment.before("", as);
        return rows.conformedTo(schema, zone).map((row, out) -> {
            String stored = row.text(position);
            int end = stored.indexOf(' ', stored.indexOf(' ') + 1);
            String bare = end < 0 ? stored : stored.substring(0, end);
            out.add(row, 0, position);
            if (row.isNull(position)) {
                out.addNull();
            } else {
                out.addText(isOfBinlog ? Positions.withoutRowNumber(bare) : bare);
            }
            out.add(row, position + 1, file)
                    .addNumber(moment.file())
                    .addNumber(moment.line())
                    .addNumber(moment.index());
            return out.add(row, file + Lineage.ORDER.size(), notes)
                    .addText(stored.substring(bare.length()))
                    .addNumber(as.ordinal())
                    .build();
        });
    }

    PackedRow withKind(PackedRow row, Kind other, RowBuilder out) {
        return out.add(row, 0, kind)
                .addNumber(other.ordinal())
                .add(row, kind + 1, row.width())
                .build();
    }

    /** Returns the order in which events happened, for rows of this schema. */
    static RowOrder order(DataType.Struct rows) {
        return RowOrder.ascending(
                rows,
                Stream.concat(Stream.of(EventColumns.POSITION), Lineage.ORDER.stream())
                        .map(Field::name)
                        .toList());
    }

    DataType.Struct keySchema() {
        return new DataType.Struct(
                Arrays.stream(keyIndexes).mapToObj(schema.fields()::get).toList());
    }

    /** Returns a filter of the rows' keys, with the types that the table is about to have. */
    KeyFilter keysOf(RowJobs jobs, Rows rows) throws IOException {
        return KeyFilter.of(jobs, rows, keySchema(), zone);
    }

    /** Groups the rows by key, with each key's earliest first. */
    Sorted sorted(RowJobs jobs, Rows rows, Location folder) throws IOException {
        return Sorted.of(jobs, rows, keyOrder(rows.schema()), order(rows.schema()), folder);
    }

    RowOrder keyOrder(DataType.Struct rows) {
        return RowOrder.ofKey(rows, key, partitionColumns);
    }

    /** Tells whether an event leaves out a value, or has a null that may stand for one. */
    boolean leavesOutValues(PackedRow row) {
        return !row.isNull(unchanged) || !row.isNull(doubtful);
    }

    Kind kindOf(PackedRow row) {
        return KINDS[(int) row.number(kind)];
    }

    /** Tells whether an insert or a change of key brought the row. */
    boolean isNewUnderKey(PackedRow row) {
        return row.isTrue(moved);
    }

    boolean mayShareKey(PackedRow row) {
        return row.isTrue(mayShareKey);
    }

    /** Tells whether the spec's filter leaves the row out. Among a key's rows, a remembered delete is such a row. */
    boolean isFiltered(PackedRow row) {
        return row.isTrue(filtered) || kindOf(row) == Kind.REMEMBERED_DELETE;
    }

    boolean isMarkedDeleted(PackedRow row) {
        return deleted >= 0 && row.isTrue(deleted);
    }

    @Nullable
    Integer beforeOf(PackedRow row) {
        return numberOf(row, before);
    }

    @Nullable
    Integer afterOf(PackedRow row) {
        return numberOf(row, after);
    }

    @Nullable
    Integer transactionOf(PackedRow row) {
        return numberOf(row, transaction);
    }

    private static @Nullable Integer numberOf(PackedRow row, int column) {
        return row.isNull(column) ? null : (int) row.number(column);
    }

    String notesOf(PackedRow row) {
        return row.text(notes);
    }

    int fileOf(PackedRow row) {
        return (int) row.number(file);
    }

    boolean hasDoubtfulColumns() {
        return !doubtfulColumns.isEmpty();
    }

    /** Returns the columns in which an event has a null that may stand for an unchanged value. */
    List<Integer> doubtfulNullsOf(PackedRow row) {
        if (!hasDoubtfulColumns() || row.isNull(doubtful)) {
            return List.of();
        }
        return row.texts(doubtful).stream()
                .map(name -> doubtfulColumns.getOrDefault(name, -1))
                .filter(column -> column >= 0 && row.isNull(column))
                .toList();
    }

    /** Tells whether both rows are at one place in the log, as an event and its resend are. */
    boolean haveSamePlace(PackedRow one, PackedRow other) {
        return Positions.haveSamePlace(positionOf(one), positionOf(other));
    }

    /** Returns an empty text, which sorts first, for a row that no event wrote. */
    String positionOf(PackedRow row) {
        return row.text(position);
    }

    /** Returns null for a row that does not name its source table. */
    @Nullable
    SourceTable sourceOf(PackedRow row) {
        String table = textOf(row, source[2]);
        return table == null ? null : new SourceTable(textOf(row, source[0]), textOf(row, source[1]), table);
    }

    private static @Nullable String textOf(PackedRow row, int column) {
        return column < 0 || row.isNull(column) ? null : row.text(column);
    }

    Moment momentOf(PackedRow row) {
        return new Moment(positionOf(row), (int) row.number(file), row.number(file + 1), row.number(file + 2));
    }
}
