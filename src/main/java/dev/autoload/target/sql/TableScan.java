package dev.autoload.target.sql;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.autoload.io.Location;
import dev.autoload.parquet.PartWriter;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.TableId;
import dev.autoload.target.Filter;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.Projection;
import dev.autoload.target.ResultReceiver;
import dev.autoload.target.StoredFiles;
import dev.autoload.target.TableDefinition;
import dev.autoload.target.sql.WorkTables.WorkTable;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import java.io.IOException;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Copies some columns and rows of a table to Parquet files in a local folder. It changes nothing in the table. */
record TableScan(SqlSession session, TableId id, LiveTable live) {
    /** Copies at least the rows that pass the filter. */
    StoredFiles export(Projection columns, Filter rows, Location folder) throws SQLException, IOException {
        SqlCondition condition = SqlCondition.of(rows, live);
        String limit = rows instanceof Filter.First first ? " LIMIT " + first.rowCount() : "";
        return copy(columns, table() + " WHERE " + condition.sql() + limit, condition.parameters(), folder);
    }

    /** Copies the rows that have one of the keys, which hold no null and have the types of the table's columns. */
    StoredFiles exportWithKeys(Projection columns, ParquetFiles keys, Location folder)
            throws SQLException, IOException {
        BulkLoad load = ColumnMapping.of(session.dialect(), live, TableDefinition.plain(live.schema()))
                .load(table(), keys);
        List<String> key = load.columnNames();
        WorkTables work = new WorkTables(session, id);
        WorkTables.Stage stage = work.createStage(load, List.of());
        WorkTable wanted = work.createKeyed(table(), key);
        stage.fill(session);
        wanted.fill(SqlFragments.valuesOf("s", key), stage.table() + " s", key);
        String rows = "%s t WHERE EXISTS (SELECT 1 FROM %s s WHERE %s)"
                .formatted(table(), wanted, work.sameKey(key, List.of()));
        return copy(columns, rows, List.of(), folder);
    }

    private String table() {
        return session.dialect().table(id);
    }

    private StoredFiles copy(Projection projection, String from, List<String> parameters, Location folder)
            throws SQLException, IOException {
        SqlDialect dialect = session.dialect();
        DataType.Struct schema = projection.apply(live.readableSchema());
        List<LiveTable.ReadColumn> columns = live.readable().stream()
                .filter(column -> schema.fields().contains(column.field()))
                .toList();
        String typed = columns.stream()
                .map(column -> "CAST(%s AS %s) AS %s"
                        .formatted(
                                column.expression(),
                                dialect.nativeType(column.field().type()),
                                dialect.quote(column.field().name())))
                .collect(Collectors.joining(", "));
        Location file = folder.resolve("rows.parquet");
        if (dialect.export(
                session,
                "SELECT " + typed + " FROM " + from,
                parameters,
                file.localPath().orElseThrow())) {
            return new StoredFiles(schema, List.of(), List.of(new StoredFiles.File(file, file.size(), Map.of())));
        }
        try (PartWriter writer = new PartWriter(schema, List.of(), folder)) {
            String expressions =
                    columns.stream().map(LiveTable.ReadColumn::expression).collect(Collectors.joining(", "));
            new QueryResults(session)
                    .send("SELECT " + expressions + " FROM " + from, parameters, new RowWriter(schema, writer));
            return StoredFiles.of(new ParquetFiles(schema, writer.finish()));
        }
    }

    private record RowWriter(DataType.Struct schema, PartWriter writer) implements ResultReceiver {
        @Override
        public void start(List<ResultReceiver.Column> columns) {}

        @Override
        public boolean accept(List<@Nullable Object> row) throws IOException {
            try {
                List<@Nullable Object> values = new ArrayList<>();
                for (Field field : schema.fields()) {
                    values.add(SqlText.typed(field.type(), row.get(values.size())));
                }
                writer.writeRow(values);
                return true;
            } catch (IllegalArgumentException
                    | ArithmeticException
                    | DateTimeException
                    | JsonProcessingException misfit) {
                throw ErrorCode.SPEC_NO_LONGER_FITS.exception(
                        "The table holds a value that is not of its column's type in the spec. Correct it, or rebuild the table.",
                        misfit);
            }
        }
    }
}
