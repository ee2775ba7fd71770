package dev.autoload.query;

import dev.autoload.target.ResultReceiver;
import java.io.IOException;
import java.sql.Array;
import java.sql.Blob;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import org.duckdb.DuckDBStruct;
import org.jspecify.annotations.Nullable;

/** Hands DuckDB's rows to a {@link ResultReceiver}, in order and as plain Java values. */
final class DuckDbRows {
    private DuckDbRows() {}

    /** Returns whether the receiver took every row. */
    static boolean send(ResultSet rows, List<ResultType> types, ResultReceiver receiver)
            throws SQLException, IOException {
        // The driver passes timestamps through the default time zone, which moves those near a change of the clocks.
        TimeZone machineZone = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone(ZoneOffset.UTC));
        try {
            return sendInUtc(rows, types, receiver);
        } finally {
            TimeZone.setDefault(machineZone);
        }
    }

    private static boolean sendInUtc(ResultSet rows, List<ResultType> types, ResultReceiver receiver)
            throws SQLException, IOException {
        ResultSetMetaData shape = rows.getMetaData();
        List<ResultReceiver.Column> columns = new ArrayList<>();
        for (ResultType type : types) {
            columns.add(new ResultReceiver.Column(shape.getColumnLabel(columns.size() + 1), type.name()));
        }
        receiver.start(columns);
        while (rows.next()) {
            List<@Nullable Object> row = new ArrayList<>(types.size());
            for (ResultType type : types) {
                row.add(plain(rows.getObject(row.size() + 1), type));
            }
            if (!receiver.accept(row)) {
                return false;
            }
        }
        return true;
    }

    private static @Nullable Object plain(@Nullable Object value, ResultType type) throws SQLException {
        if (value instanceof OffsetDateTime time) {
            return time.toInstant();
        }
        if (value instanceof Timestamp time) {
            return time.toLocalDateTime().toInstant(ZoneOffset.UTC);
        }
        if (value instanceof Blob blob) {
            return blob.getBytes(1, (int) blob.length());
        }
        if (value instanceof Array array) {
            List<@Nullable Object> elements = new ArrayList<>();
            for (Object element : (Object[]) array.getArray()) {
                elements.add(plain(element, type.part(0)));
            }
            return elements;
        }
        if (value instanceof DuckDBStruct struct) {
            return type.parts().isEmpty() ? plain(struct.getMap(), type) : members(struct.getAttributes(), type);
        }
        if (value instanceof Map<?, ?> map) {
            Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                entries.put(plain(entry.getKey(), type.part(0)), plain(entry.getValue(), type.part(1)));
            }
            return entries;
        }
        return value;
    }

    // The names come from the type, since the driver's own garble an emoji and merge members that have no name.
    private static Map<String, @Nullable Object> members(Object[] values, ResultType struct) throws SQLException {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (int i = 0; i < values.length; i++) {
            members.put(struct.parts().get(i).name(), plain(values[i], struct.part(i)));
        }
        return members;
    }
}
