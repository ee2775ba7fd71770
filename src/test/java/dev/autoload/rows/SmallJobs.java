package dev.autoload.rows;

import dev.autoload.convert.task.ThreadRunner;
import dev.autoload.io.Location;
import dev.autoload.parquet.PartWriter;
import dev.autoload.parquet.WriterLimits;
import dev.autoload.target.ParquetFiles;
import dev.autoload.type.DataType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Writes and reads rows with limits so low that a few hundred need many tasks, spills, pages and row groups. */
public final class SmallJobs {
    public static final RowJobs JOBS = new RowJobs(
            new ThreadRunner(3, bytes -> {}),
            new RowJobs.Sizes(2_000, 20_000, 8_000, 600, 4, new WriterLimits(50, 30_000, 2_000, 10_000, 5_000)));

    private SmallJobs() {}

    public static ParquetFiles write(DataType.Struct schema, List<? extends List<?>> rows, Location folder)
            throws IOException {
        try (PartWriter out = JOBS.sizes().writer(schema, List.of(), folder)) {
            for (List<?> row : rows) {
                out.writeRow(row);
            }
            return new ParquetFiles(schema, out.finish());
        }
    }

    public static List<List<Object>> read(Rows rows) throws IOException {
        List<List<Object>> all = new ArrayList<>();
        try (RowCursor cursor = rows.open()) {
            for (PackedRow row = cursor.next(); row != null; row = cursor.next()) {
                all.add(valuesOf(row, rows.schema()));
            }
        }
        return all;
    }

    public static List<Object> valuesOf(PackedRow row, DataType.Struct schema) {
        return IntStream.range(0, row.width())
                .mapToObj(i -> RowValues.get(row, i, schema.fields().get(i).type()))
                .toList();
    }

    /** Returns the rows as sorted texts, for comparing them in any order. */
    public static List<String> texts(ParquetFiles files) throws IOException {
        return read(Rows.of(files)).stream().map(Object::toString).sorted().toList();
    }
}
