package dev.autoload.target.sql;

import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Words;
import dev.autoload.target.ParquetFiles;
import dev.autoload.type.Field;
import java.io.IOException;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Parts on their way into a table.
 *
 * @param table quoted
 * @param columns one for each of the parts' columns that the table takes
 */
record Load(String table, ParquetFiles parts, List<Column> columns) {
    /**
     * @param index in the parts' schema
     * @param name in the table, quoted
     * @param isChecked whether its values are known to be within the limits of its type
     */
    record Column(int index, Field source, String name, SqlType type, boolean isChecked) {
        /** Returns what {@link ColumnValue} makes of the value. The table may have changed since the rows were checked. */
        Object convert(Object value) {
            try {
                return ColumnValue.of(source.type(), value, type);
            } catch (Misfit misfit) {
                throw new AutoloadException(
                        ErrorCode.ROWS_REFUSED,
                        "A value cannot be stored in " + source.name() + ": " + misfit.sentence(type));
            }
        }
    }

    /** Throws unless the table takes every row. */
    void send(Session session) throws SQLException, IOException {
        long sent = parts.rowCount();
        long taken = sent == 0 ? 0 : session.dialect().load(session, this);
        if (taken != sent) {
            throw new AutoloadException(
                    ErrorCode.ROWS_REFUSED, "The database kept " + taken + " of " + Words.count(sent, "row") + ".");
        }
    }

    boolean hasNull(Column column) {
        return parts.files().stream()
                .flatMap(part -> part.stats().stream())
                .anyMatch(stats -> stats.path().equals(List.of(column.source().name())) && stats.nullCount() > 0);
    }

    /** Each column with itself as its value, to insert from a table that has them under the same names. */
    Map<String, String> asValues() {
        Map<String, String> values = new LinkedHashMap<>();
        columns.forEach(column -> values.put(column.name(), column.name()));
        return values;
    }

    String columnNames() {
        return columns.stream().map(Column::name).collect(Collectors.joining(", "));
    }
}
