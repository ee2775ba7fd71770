package dev.autoload.target.sql;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.autoload.io.Location;
import dev.autoload.parquet.Part;
import dev.autoload.parquet.PartWriter;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.ResultReceiver;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import java.io.IOException;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Copies a table to Parquet, for Spark SQL. */
record TableExport(DataType.Struct schema, PartWriter parts) implements ResultReceiver {
    /** The folder is a local one. */
    static ParquetFiles of(Session session, String table, LiveTable live, Location folder)
            throws SQLException, IOException {
        SqlDialect dialect = session.dialect();
        List<LiveTable.ReadColumn> columns = live.readable();
        DataType.Struct schema = new DataType.Struct(
                columns.stream().map(LiveTable.ReadColumn::field).toList());
        String typed = columns.stream()
                .map(column -> "CAST(%s AS %s) AS %s"
                        .formatted(
                                column.expression(),
                                dialect.nativeType(column.field().type()),
                                dialect.quote(column.field().name())))
                .collect(Collectors.joining(", "));
        Location file = folder.resolve("rows.parquet");
        if (dialect.export(
                session, "SELECT " + typed + " FROM " + table, file.localPath().orElseThrow())) {
            return new ParquetFiles(
                    schema, List.of(new Part(file, file.size(), session.rowCount(table), List.of(), List.of())));
        }
        try (PartWriter parts = new PartWriter(schema, List.of(), folder)) {
            String names =
                    columns.stream().map(LiveTable.ReadColumn::expression).collect(Collectors.joining(", "));
            Results.send(session, "SELECT " + names + " FROM " + table, new TableExport(schema, parts));
            return new ParquetFiles(schema, parts.finish());
        }
    }

    @Override
    public void start(List<Column> columns) {}

    @Override
    public boolean accept(List<@Nullable Object> row) throws IOException {
        try {
            List<@Nullable Object> values = new ArrayList<>();
            for (Field field : schema.fields()) {
                values.add(SqlText.typed(field.type(), row.get(values.size())));
            }
            parts.writeRow(values);
            return true;
        } catch (IllegalArgumentException | ArithmeticException | DateTimeException | JsonProcessingException misfit) {
            throw new AutoloadException(
                    ErrorCode.SPEC_NO_LONGER_FITS,
                    "The table holds a value that is not of its column's type in the spec. Correct it, or rebuild the table.",
                    misfit);
        }
    }
}
