package dev.autoload.convert;

import dev.autoload.format.Event;
import dev.autoload.spec.ChangeKeys;
import dev.autoload.spec.TableSpec;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.Field;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns that carry what events say beside their rows. Each is null for a record that is no event. */
public final class EventColumns {
    /** True when the row stands for the delete of its key. */
    public static final Field DELETES = new Field("_autoload_deletes", Scalar.BOOLEAN);

    public static final Field OPERATION = new Field("_op", Scalar.STRING);
    public static final Field POSITION = new Field("_position", Scalar.STRING);
    public static final Field IDENTITY = new Field("_event", Scalar.STRING);

    /** Final names; null for none. */
    public static final Field UNCHANGED = new Field("_unchanged", new DataType.ListOf(Scalar.STRING));

    /** True for a row that is new under its key. If it has unchanged values, they are under its old key. */
    public static final Field MOVED = new Field("_autoload_moved", Scalar.BOOLEAN);

    /** Filled only under {@code metadataColumns: ALL}. */
    public static final List<Field> ORIGIN = List.of(
            new Field("_source_database", Scalar.STRING),
            new Field("_source_schema", Scalar.STRING),
            new Field("_source_table", Scalar.STRING),
            new Field("_source_time", Scalar.TIMESTAMP),
            new Field("_source_transaction", Scalar.STRING));

    private static final List<Field> ALWAYS = List.of(DELETES, OPERATION, POSITION, IDENTITY, UNCHANGED, MOVED);

    private EventColumns() {}

    static List<Field> under(TableSpec spec) {
        return spec.get(ChangeKeys.METADATA_COLUMNS) == ChangeKeys.MetadataColumns.ALL
                ? Stream.concat(ALWAYS.stream(), ORIGIN.stream()).toList()
                : ALWAYS;
    }

    /** The cells are those of {@link #under}. */
    static void write(Event event, List<String> unchanged, Cell[] cells) {
        if (event.operation() == Event.Operation.DELETE) {
            cells[0].setBoolean(true);
        }
        write(event.operation().letter(), cells[1]);
        write(event.position(), cells[2]);
        write(event.identity().isEmpty() ? null : event.identity(), cells[3]);
        if (!unchanged.isEmpty()) {
            cells[4].beginList();
            unchanged.forEach(column -> write(column, cells[4].nextElement()));
            cells[4].endList();
        }
        if (isMoved(event)) {
            cells[5].setBoolean(true);
        }
        if (cells.length > ALWAYS.size()) {
            Event.Origin origin = event.origin();
            write(origin.database(), cells[6]);
            write(origin.schema(), cells[7]);
            write(origin.table(), cells[8]);
            if (origin.timeMicros() != null) {
                cells[9].setLong(origin.timeMicros());
            }
            write(origin.transaction(), cells[10]);
        }
    }

    /** A true insert states every value, so one that does not is half of a key change that a file's end has cut. */
    static boolean isMoved(Event event) {
        return event.movedKey() || event.operation() == Event.Operation.INSERT;
    }

    private static void write(@Nullable String text, Cell cell) {
        if (text != null) {
            byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
            cell.setBytes(bytes, 0, bytes.length);
        }
    }
}
