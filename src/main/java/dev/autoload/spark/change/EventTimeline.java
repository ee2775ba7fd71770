package dev.autoload.spark.change;

import static dev.autoload.spark.dataset.SparkTypes.column;

import dev.autoload.convert.event.ChangeColumns;
import dev.autoload.convert.event.EventColumns;
import dev.autoload.format.change.Positions;
import dev.autoload.format.change.SourceTable;
import dev.autoload.spark.SparkRows;
import dev.autoload.spark.dataset.Datasets;
import dev.autoload.spark.dataset.KeyJoin;
import dev.autoload.spark.dataset.SparkTypes;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.Field;
import dev.autoload.type.Lineage;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.functions;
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
    EventTimeline(DataType.Struct table, List<String> key, Map<String, String> doubtfulNames, ZoneId zone) {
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
        return schema.field(column).map(schema.fields()::indexOf).orElse(-1);
    }

    /** Returns the columns of a remembered delete: those of the key, and the position. */
    DataType.Struct deletesSchema() {
        return new DataType.Struct(IntStream.concat(Arrays.stream(keyIndexes), IntStream.of(position))
                .mapToObj(schema.fields()::get)
                .toList());
    }

    /** Returns events as rows of the timeline. None of them may be a truncate. */
    Dataset<Row> ofEvents(SparkRows events) {
        Column eventKind = functions
                .when(column(EventColumns.DELETES.name()), Kind.DELETE.ordinal())
                .otherwise(Kind.ROW.ordinal());
        return events.conformedTo(
                        schema,
                        zone,
                        Map.of(KIND.name(), eventKind, NOTES.name(), column(EventColumns.IDENTITY.name())))
                .data();
    }

    /**
     * Returns what earlier batches stored as rows of the timeline. Release 0.1.0 stored a row's number in binlog
     * positions. That number does not affect the order, and is taken out.
     */
    Dataset<Row> ofEarlier(SparkRows rows, Kind as, boolean isOfBinlog) {
        Moment moment = Moment.before("", as);
        Column stored = column(EventColumns.POSITION.name());
        Column bare = functions.substring_index(stored, " ", 2);
        Map<String, Column> given = Map.of(
                EventColumns.POSITION.name(),
                isOfBinlog ? functions.regexp_replace(bare, Positions.BINLOG_PLACE, "$1" + Positions.NO_ROW) : bare,
                NOTES.name(),
                functions.substr(stored, functions.length(bare).plus(1)),
                KIND.name(),
                functions.lit(as.ordinal()),
                Lineage.ORDER_FILE,
                functions.lit(moment.file()),
                Lineage.ORDER_LINE,
                functions.lit(moment.line()),
                Lineage.ORDER_INDEX,
                functions.lit(moment.index()));
        return rows.conformedTo(schema, zone, given).data();
    }

    static List<Column> order() {
        return Stream.concat(Stream.of(EventColumns.POSITION), Lineage.ORDER.stream())
                .map(field -> column(field.name()))
                .toList();
    }

    /** Returns at least the rows that have a key of the others. A few rows cost less to pass over than to filter. */
    Dataset<Row> withKeysOf(Dataset<Row> rows, Dataset<Row> others) {
        return Datasets.isSmall(rows) ? rows : new KeyJoin(key).matching(rows, others);
    }

    /** Sorts the rows so that those of each key stand together in one partition, earliest first. */
    JavaRDD<InternalRow> sorted(Dataset<Row> rows) {
        List<Column> columns = key.stream().map(SparkTypes::column).toList();
        return Datasets.groupedBy(rows, columns.toArray(Column[]::new))
                .sortWithinPartitions(
                        Stream.concat(columns.stream(), order().stream()).toArray(Column[]::new))
                .queryExecution()
                .toRdd()
                .toJavaRDD();
    }

    BiPredicate<InternalRow, InternalRow> sameKey() {
        org.apache.spark.sql.types.DataType[] types = Arrays.stream(keyIndexes)
                .mapToObj(index -> SparkTypes.of(schema.fields().get(index).type()))
                .toArray(org.apache.spark.sql.types.DataType[]::new);
        return (one, other) -> {
            for (int i = 0; i < types.length; i++) {
                if (!Objects.deepEquals(one.get(keyIndexes[i], types[i]), other.get(keyIndexes[i], types[i]))) {
                    return false;
                }
            }
            return true;
        };
    }

    Kind kindOf(InternalRow row) {
        return KINDS[row.getInt(kind)];
    }

    /** Tells whether an insert or a change of key brought the row. */
    boolean isNewUnderKey(InternalRow row) {
        return isTrue(row, moved);
    }

    boolean mayShareKey(InternalRow row) {
        return isTrue(row, mayShareKey);
    }

    /** Tells whether the spec's filter leaves the row out. Among a key's rows, a remembered delete is such a row. */
    boolean isFiltered(InternalRow row) {
        return isTrue(row, filtered) || kindOf(row) == Kind.REMEMBERED_DELETE;
    }

    boolean isMarkedDeleted(InternalRow row) {
        return deleted >= 0 && isTrue(row, deleted);
    }

    private static boolean isTrue(InternalRow row, int column) {
        return !row.isNullAt(column) && row.getBoolean(column);
    }

    @Nullable
    Integer beforeOf(InternalRow row) {
        return numberOf(row, before);
    }

    @Nullable
    Integer afterOf(InternalRow row) {
        return numberOf(row, after);
    }

    @Nullable
    Integer transactionOf(InternalRow row) {
        return numberOf(row, transaction);
    }

    private static @Nullable Integer numberOf(InternalRow row, int column) {
        return row.isNullAt(column) ? null : row.getInt(column);
    }

    String notesOf(InternalRow row) {
        return row.isNullAt(notes) ? "" : row.getString(notes);
    }

    int fileOf(InternalRow row) {
        return row.getInt(file);
    }

    boolean hasDoubtfulColumns() {
        return !doubtfulColumns.isEmpty();
    }

    /** Returns the columns in which an event has a null that may stand for an unchanged value. */
    List<Integer> doubtfulNullsOf(InternalRow row) {
        if (!hasDoubtfulColumns() || row.isNullAt(doubtful)) {
            return List.of();
        }
        ArrayData names = row.getArray(doubtful);
        return IntStream.range(0, names.numElements())
                .mapToObj(
                        i -> doubtfulColumns.getOrDefault(names.getUTF8String(i).toString(), -1))
                .filter(column -> column >= 0 && row.isNullAt(column))
                .toList();
    }

    /** Tells whether both rows are at one place in the log, as an event and its resend are. */
    boolean haveSamePlace(InternalRow one, InternalRow other) {
        return Positions.haveSamePlace(positionOf(one), positionOf(other));
    }

    /** Returns an empty text, which sorts first, for a row that no event wrote. */
    String positionOf(InternalRow row) {
        return row.isNullAt(position) ? "" : row.getString(position);
    }

    /** Returns null for a row that does not name its source table. */
    @Nullable
    SourceTable sourceOf(InternalRow row) {
        String table = textOf(row, source[2]);
        return table == null ? null : new SourceTable(textOf(row, source[0]), textOf(row, source[1]), table);
    }

    private static @Nullable String textOf(InternalRow row, int column) {
        return column < 0 || row.isNullAt(column) ? null : row.getString(column);
    }

    Moment momentOf(InternalRow row) {
        return new Moment(positionOf(row), row.getInt(file), row.getLong(file + 1), row.getLong(file + 2));
    }
}
