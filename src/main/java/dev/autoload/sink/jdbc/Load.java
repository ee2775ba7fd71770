package dev.autoload.sink.jdbc;

import dev.autoload.engine.Parts;
import dev.autoload.type.Field;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Parts on their way into a table.
 *
 * @param table quoted
 * @param columns one for each of the parts' columns that the table takes
 */
record Load(String table, Parts parts, List<Column> columns) {
    /**
     * @param index in the parts' schema
     * @param name in the table, quoted
     * @param isChecked whether its values are known to be within the limits of its type
     */
    record Column(int index, Field source, String name, SqlType type, boolean isChecked) {}

    String columnNames() {
        return columns.stream().map(Column::name).collect(Collectors.joining(", "));
    }
}
