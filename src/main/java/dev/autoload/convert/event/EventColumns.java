package dev.autoload.convert.event;

import dev.autoload.format.Event;
import dev.autoload.parquet.OutputCell;
import dev.autoload.spec.ChangeKeys;
import dev.autoload.spec.TableSpec;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.Field;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Declares the columns that carry what events say beside their rows. Each is null for a record that is no event. */
public final class EventColumns {
    /** This is true when the row stands for the delete of its key. */
    public static final Field DELETES = new Field("_autoload_deletes", Scalar.BOOLEAN);

    public static final Field OPERATION = new Field("_op", Scalar.STRING);
    public static final Field POSITION = new Field("_position", Scalar.STRING);
    public static final Field IDENTITY = new Field("_event", Scalar.STRING);

    /** Holds the final names of the columns that the event left out, or null if there are none. */
    public static final Field UNCHANGED = new Field("_unchanged", new DataType.ListOf(Scalar.STRING));

    /** This is true for a row that is new under its key. If it has unchanged values, they are under its old key. */
    public static final Field MOVED = new Field("_autoload_moved", Scalar.BOOLEAN);

    /** This column and the next three hold the values of {@link Event.Clues}. */
    public static final Field BEFORE = new Field("_autoload_before", Scalar.INT);

    public static final Field AFTER = new Field("_autoload_after", Scalar.INT);
    public static final Field MAY_SHARE_KEY = new Field("_autoload_may_share_key", Scalar.BOOLEAN);
    public static final Field DOUBTFUL = new Field("_autoload_doubtful", new DataType.ListOf(Scalar.STRING));

    /** Holds a hash of the transaction's id. */
    public static final Field TRANSACTION = new Field("_autoload_transaction", Scalar.INT);

    /** Holds the source's time of an event that {@link Event.Clues#lacksCommit}, or the greatest number if none. */
    public static final Field FIRST_COMMIT_TIME = new Field("_autoload_first_commit_time", Scalar.LONG);

    /** This is true for a row that the spec's filter leaves out. Such a row takes its key out of the table. */
    public static final Field FILTERED = new Field("_autoload_filtered", Scalar.BOOLEAN);

    /** These are filled only under {@code metadataColumns: ALL}. */
    public static final List<Field> ORIGIN = List.of(
            new Field("_source_database", Scalar.STRING),
            new Field("_source_schema", Scalar.STRING),
            new Field("_source_table", Scalar.STRING),
            new Field("_source_time", Scalar.TIMESTAMP),
            new Field("_source_transaction", Scalar.STRING));

    private static final List<Field> ALWAYS = List.of(
            DELETES,
            OPERATION,
            POSITION,
            IDENTITY,
            UNCHANGED,
            MOVED,
            BEFORE,
            AFTER,
            MAY_SHARE_KEY,
            DOUBTFUL,
            TRANSACTION,
            FIRST_COMMIT_TIME,
            FILTERED);

    private EventColumns() {}

    public static List<Field> under(TableSpec spec) {
        return spec.get(ChangeKeys.METADATA_COLUMNS) == ChangeKeys.MetadataColumns.ALL
                ? Stream.concat(ALWAYS.stream(), ORIGIN.stream()).toList()
                : ALWAYS;
    }

    public static void write(Event event, List<String> unchanged, OutputCell[] cells) {
        Event.Clues clues = event.clues();
        Event.Origin origin = event.origin();
        writeIfTrue(event.operation() == Event.Operation.DELETE, cells[0]);
        write(event.operation().letter(), cells[1]);
        write(event.position(), cells[2]);
        write(event.identity().isEmpty() ? null : event.identity(), cells[3]);
        write(unchanged, cells[4]);
        writeIfTrue(isMoved(event), cells[5]);
        if (clues.before() != null) {
            cells[6].writeInt(clues.before());
        }
        if (clues.after() != null) {
            cells[7].writeInt(clues.after());
        }
        writeIfTrue(clues.mayShareKey(), cells[8]);
        if (!clues.doubtful().isEmpty()) {
            write(clues.doubtful().stream().map(Event.Doubt::column).toList(), cells[9]);
        }
        if (origin.transaction() != null) {
            cells[10].writeInt(origin.transaction().hashCode());
        }
        if (clues.lacksCommit()) {
            cells[11].writeLong(Objects.requireNonNullElse(origin.timeMicros(), Long.MAX_VALUE));
        }
        int first = ALWAYS.size();
        if (cells.length > first) {
            write(origin.database(), cells[first]);
            write(origin.schema(), cells[first + 1]);
            write(origin.table(), cells[first + 2]);
            if (origin.timeMicros() != null) {
                cells[first + 3].writeLong(origin.timeMicros());
            }
            write(origin.transaction(), cells[first + 4]);
        }
    }

    private static void writeIfTrue(boolean flag, OutputCell cell) {
        if (flag) {
            cell.writeBoolean(true);
        }
    }

    private static void write(List<String> texts, OutputCell cell) {
        if (!texts.isEmpty()) {
            cell.beginList();
            texts.forEach(text -> write(text, cell.nextElement()));
            cell.endList();
        }
    }

    /** A true insert states every value, so one that does not is half of a key change that a file's end has cut. */
    static boolean isMoved(Event event) {
        return event.movedKey() || event.operation() == Event.Operation.INSERT;
    }

    private static void write(@Nullable String text, OutputCell cell) {
        if (text != null) {
            byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
            cell.writeBytes(bytes, 0, bytes.length);
        }
    }
}
