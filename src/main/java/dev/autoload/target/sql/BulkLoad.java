package dev.autoload.target.sql;

import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Words;
import dev.autoload.target.ParquetFiles;
import dev.autoload.type.Field;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;

/**
 * Parquet files on their way into a table, by the database's bulk route.
 *
 * @param table its quoted name
 * @param columns one for each of the files' columns that the table takes
 */
public record BulkLoad(String table, ParquetFiles files, List<Column> columns) {
    /**
     * @param index the column's place in the files' schema
     * @param name its quoted name in the table
     * @param isChecked whether its values are known to be within the limits of its type
     */
    public record Column(int index, Field source, String name, SqlType type, boolean isChecked) {
        /** Returns what {@link ColumnValue} makes of the value. The table may have changed since the rows were checked. */
        public Object convert(Object value) {
            try {
                return ColumnValue.of(source.type(), value, type);
            } catch (Misfit misfit) {
                throw ErrorCode.ROWS_REFUSED.exception(
                        "A value cannot be stored in " + source.name() + ": " + misfit.sentence(type));
            }
        }
    }

    /** Throws unless the table takes every row. */
    void send(SqlSession session) throws SQLException, IOException {
        long sent = files.rowCount();
        long taken = sent == 0 ? 0 : session.dialect().load(session, this);
        if (taken != sent) {
            throw ErrorCode.ROWS_REFUSED.exception(
                    "The database kept " + taken + " of " + Words.count(sent, "row") + ".");
        }
    }

    boolean hasNull(Column column) {
        return files.files().stream()
                .flatMap(part -> part.stats().stream())
                .anyMatch(stats -> stats.path().equals(List.of(column.source().name())) && stats.nullCount() > 0);
    }

    public List<String> columnNames() {
        return columns.stream().map(Column::name).toList();
    }
}
