package dev.autoload.target.duckdb;

import dev.autoload.io.Location;
import dev.autoload.parquet.Part;
import dev.autoload.parquet.PartReader;
import dev.autoload.parquet.PartWriter;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.sql.BulkLoad;
import dev.autoload.target.sql.SqlType;
import dev.autoload.target.sql.SqlType.Kind;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.Field;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Rewrites a load's Parquet for DuckDB, whose casts between kinds round, drop members and read escapes in silence. */
final class DuckDbParquet {
    private DuckDbParquet() {}

    /** Tells whether DuckDB's own cast is exact for the values that are within the column's limits. */
    static boolean isCastExactly(BulkLoad.Column column) {
        DataType type = column.source().type();
        SqlType target = column.type();
        boolean isExact = type instanceof DataType.Decimal || type == Scalar.LONG;
        return target.isKindOf(type) || target.holdsEvery(type) || (isExact && target.kind() == Kind.DECIMAL);
    }

    /** Returns the load of new files, in which the other columns are spelt as their columns store them. */
    static BulkLoad converted(BulkLoad load, Location folder) throws IOException {
        List<BulkLoad.Column> columns = load.columns();
        List<Boolean> isKept =
                columns.stream().map(DuckDbParquet::isCastExactly).toList();
        DataType.Struct schema = new DataType.Struct(IntStream.range(0, columns.size())
                .mapToObj(i -> isKept.get(i)
                        ? columns.get(i).source()
                        : new Field(
                                columns.get(i).source().name(),
                                spelt(columns.get(i).type())))
                .toList());
        try (PartWriter writer = new PartWriter(schema, List.of(), folder)) {
            for (Part part : load.files().files()) {
                try (PartReader rows = new PartReader(load.files().schema(), part)) {
                    while (rows.next()) {
                        List<@Nullable Object> row = new ArrayList<>();
                        for (BulkLoad.Column column : columns) {
                            Object value = rows.value(column.index());
                            row.add(value == null || isKept.get(row.size()) ? value : column.convert(value));
                        }
                        writer.writeRow(row);
                    }
                }
            }
            List<BulkLoad.Column> rewritten = new ArrayList<>();
            for (BulkLoad.Column column : columns) {
                int index = rewritten.size();
                rewritten.add(
                        new BulkLoad.Column(index, schema.fields().get(index), column.name(), column.type(), true));
            }
            return new BulkLoad(load.table(), new ParquetFiles(schema, writer.finish()), rewritten);
        }
    }

    private static DataType spelt(SqlType column) {
        return switch (column.kind()) {
            case BINARY -> Scalar.BINARY;
            case LIST -> new DataType.ListOf(spelt(column.element()));
            case STRUCT ->
                new DataType.Struct(IntStream.range(0, column.names().size())
                        .mapToObj(i -> new Field(
                                column.names().get(i), spelt(column.nested().get(i))))
                        .toList());
            default -> Scalar.STRING;
        };
    }
}
