package dev.autoload.spark.change;

import dev.autoload.convert.event.EventColumns;
import dev.autoload.spec.ChangeKeys;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The columns that a table of change events has beside the source's. */
public final class ChangeColumns {
    public static final Field DELETED = new Field("_deleted", Scalar.BOOLEAN);

    /** For each column whose value is from an earlier event, that event's position, as JSON; empty when it is unknown. */
    public static final Field CARRIED = new Field("_carried", Scalar.STRING);

    /** Grows with an event's place in its file. */
    public static final Field OFFSET = new Field("_offset", Scalar.LONG);

    private ChangeColumns() {}

    /** {@code leavesOutValues} when some event has an unchanged-value placeholder. */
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

    /** The mode that a table with these columns was written in; empty when no event was. */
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
