package dev.autoload.rows;

import dev.autoload.target.ResultReceiver;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.Field;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sends the first rows of a table to whoever prints them. It reads no further than they take. */
public final class FirstRows {
    private FirstRows() {}

    public static void send(Rows rows, int limit, ResultReceiver receiver) throws IOException {
        List<Field> fields = rows.schema().fields();
        try (RowCursor cursor = rows.open()) {
            // The first row is read first, so that a table which cannot be read prints no heading.
            PackedRow row = cursor.next();
            receiver.start(fields.stream()
                    .map(field ->
                            new ResultReceiver.Column(field.name(), field.type().toString()))
                    .toList());
            for (int sent = 0; row != null && sent < limit && receiver.accept(valuesOf(row, rows.schema())); sent++) {
                row = cursor.next();
            }
        }
    }

    private static List<@Nullable Object> valuesOf(PackedRow row, DataType type) {
        List<@Nullable Object> values = new ArrayList<>();
        for (int i = 0; i < row.width(); i++) {
            values.add(valueOf(row, i, RowValues.typeWithin(type, i)));
        }
        return values;
    }

    private static @Nullable Object valueOf(PackedRow row, int column, DataType type) {
        if (row.isNull(column) || type instanceof Scalar || type instanceof DataType.Decimal) {
            return RowValues.get(row, column, type);
        }
        List<@Nullable Object> values = valuesOf(row.nested(column), type);
        if (!(type instanceof DataType.Struct struct)) {
            return values;
        }
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        struct.fields().forEach(field -> members.put(field.name(), values.get(members.size())));
        return members;
    }
}
