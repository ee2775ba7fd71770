package dev.autoload.target.sql;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.autoload.target.ResultReceiver;
import java.io.IOException;
import java.sql.Array;
import java.sql.Blob;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Struct;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Streams a query's rows as the values that {@link ResultReceiver} takes. */
record QueryResults(SqlSession session) {
    private static final int ROWS_PER_FETCH = 1000;

    // No statement is closed here, since that would read its rows to the end. The unwanted ones go with the connection.

    /** Runs a user's statement, in which a question mark is no parameter. */
    void send(String query, ResultReceiver receiver) throws SQLException, IOException {
        Statement statement = session.statement();
        statement.setFetchSize(ROWS_PER_FETCH);
        if (statement.execute(query)) {
            send(statement.getResultSet(), receiver);
        } else {
            receiver.start(List.of());
        }
    }

    void send(String query, List<String> parameters, ResultReceiver receiver) throws SQLException, IOException {
        PreparedStatement statement = session.prepare(query, parameters);
        statement.setFetchSize(ROWS_PER_FETCH);
        send(statement.executeQuery(), receiver);
    }

    private void send(ResultSet rows, ResultReceiver receiver) throws SQLException, IOException {
        ResultSetMetaData shape = rows.getMetaData();
        List<ResultReceiver.Column> columns = new ArrayList<>();
        for (int i = 1; i <= shape.getColumnCount(); i++) {
            columns.add(new ResultReceiver.Column(
                    shape.getColumnLabel(i), shape.getColumnTypeName(i).toLowerCase(Locale.ROOT)));
        }
        receiver.start(columns);
        while (rows.next()) {
            List<@Nullable Object> row = new ArrayList<>();
            for (int i = 0; i < columns.size(); i++) {
                row.add(valueOf(rows, i + 1, columns.get(i).type()));
            }
            if (!receiver.accept(row)) {
                return;
            }
        }
        session.dialect().requireQueryCompleted(session);
    }

    // Dates and times are never taken as java.sql's, which would bring in this machine's time zone.
    private @Nullable Object valueOf(ResultSet rows, int index, String type) throws SQLException {
        return plain(
                switch (type) {
                    case "date" -> rows.getObject(index, LocalDate.class);
                    case "timestamp", "datetime" -> rows.getObject(index, LocalDateTime.class);
                    case "timestamptz", "timestamp with time zone" -> rows.getObject(index, OffsetDateTime.class);
                    case "json", "jsonb" -> tree(rows.getString(index));
                    case "time", "timetz", "year" -> rows.getString(index);
                    default -> rows.getObject(index);
                });
    }

    // A bare scalar stays the text that it was stored as.
    private static @Nullable Object tree(@Nullable String json) {
        try {
            return json != null && (json.startsWith("{") || json.startsWith("["))
                    ? SqlText.JSON.readValue(json, Object.class)
                    : json;
        } catch (JsonProcessingException looserThanJson) {
            return json;
        }
    }

    private @Nullable Object plain(@Nullable Object value) throws SQLException {
        if (value instanceof LocalDateTime time) {
            return time.toInstant(ZoneOffset.UTC);
        }
        if (value instanceof OffsetDateTime time) {
            return time.toInstant();
        }
        if (value instanceof java.sql.Timestamp time) {
            return plain(time.toLocalDateTime());
        }
        if (value instanceof java.sql.Date date) {
            return date.toLocalDate();
        }
        if (value instanceof Blob blob) {
            return blob.getBytes(1, (int) blob.length());
        }
        if (value instanceof Array array) {
            return plain(array.getArray());
        }
        if (value instanceof Object[] array) {
            List<@Nullable Object> elements = new ArrayList<>();
            for (Object element : array) {
                elements.add(plain(element));
            }
            return elements;
        }
        Map<String, Object> given = value instanceof Struct struct
                ? session.dialect().membersOf(struct).orElse(null)
                : null;
        if (given == null) {
            return value;
        }
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (Map.Entry<String, Object> member : given.entrySet()) {
            members.put(member.getKey(), plain(member.getValue()));
        }
        return members;
    }
}
