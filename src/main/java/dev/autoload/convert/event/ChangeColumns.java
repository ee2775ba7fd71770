package dev.autoload.convert.event;

import dev.autoload.spec.ChangeKeys;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Declares the columns that a table of change events has beside the source's. */
public final class ChangeColumns {
    public static final Field DELETED = new Field("_deleted", Scalar.BOOLEAN);

    /** Holds JSON that gives, for each value from an earlier event, that event's position, or an empty text if it is unknown. */
    public static final Field CARRIED = new Field("_carried", Scalar.STRING);

    /** Holds a number that grows with an event's place in its file. */
    public static final Field OFFSET = new Field("_offset", Scalar.LONG);

    private ChangeColumns() {}

    /** Returns a table's extra columns. {@code leavesOutValues} says that some event has a placeholder for an unchanged value. */
    public static List<Field> of(ChangeKeys.Mode mode, ChangeKeys.MetadataColumns which, boolean leavesOutValues) {
        boolean all = which == ChangeKeys.MetadataColumns.ALL;
        boolean isLog = mode == ChangeKeys.Mode.CHANGE_LOG;
        List<Field> fields = new ArrayList<>();
        fields.addAll(mode == ChangeKeys.Mode.SOFT_DELETE ? List.of(DELETED) : List.of());
        fields.addAll(isLog || all ? List.of(EventColumns.OPERATION) : List.of());
        fields.add(EventColumns.POSITION);
        fields.addAll(isLog ? List.of(OFFSET, EventColumns.IDENTITY) : List.of());
        fields.addAll(all ? EventColumns.ORIGIN : List.of());
        fields.addAll(leavesOutValues ? List.of(isLog ? EventColumns.UNCHANGED : CARRIED) : List.of());
        return fields;
    }

    /** Returns the mode in which a table with these columns was written, or nothing if it holds no events. */
    public static Optional<ChangeKeys.Mode> modeOf(DataType.Struct stored) {
        if (stored.field(EventColumns.POSITION.name()).isEmpty()) {
            return Optional.empty();
        }
        if (stored.field(EventColumns.IDENTITY.name()).isPresent()) {
            return Optional.of(ChangeKeys.Mode.CHANGE_LOG);
        }
        return Optional.of(
                stored.field(DELETED.name()).isPresent() ? ChangeKeys.Mode.SOFT_DELETE : ChangeKeys.Mode.COPY);
    }
}
