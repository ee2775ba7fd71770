package dev.autoload.parquet;

import static dev.autoload.parquet.OtherReaders.comparable;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.convert.task.ThreadRunner;
import dev.autoload.io.FileInfo;
import dev.autoload.io.Location;
import dev.autoload.rows.RowCursor;
import dev.autoload.rows.RowJobs;
import dev.autoload.rows.RowValues;
import dev.autoload.rows.Rows;
import dev.autoload.spark.SparkSql;
import dev.autoload.support.DuckDb;
import dev.autoload.support.Seeds;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.StoredFiles;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class PartWriterPropertyTest {
    @RegisterExtension
    final Seeds seeds = new Seeds();

    private static Connection duck;

    @TempDir
    Path folder;

    @BeforeAll
    static void connect() throws SQLException {
        duck = DuckDb.connect();
    }

    @AfterAll
    static void disconnect() throws SQLException {
        duck.close();
    }

    @Test
    void otherReadersGetBackTheRowsThatWereKept() throws Exception {
        for (int seed : seeds.first(60)) {
            Random random = new Random(seed * 7919L);
            RandomTable table = RandomTable.of(random);
            int read = 0;
            for (Part part : write(table, random)) {
                List<List<Object>> rows = table.rows().subList(read, read + (int) part.rowCount());
                assertThat(part.sizeBytes()).isEqualTo(part.file().size());
                assertThat(comparable(OtherReaders.parquetJava(part, table.schema())))
                        .isEqualTo(comparable(rows));
                assertThat(comparable(OtherReaders.duckDb(duck, part, table.schema())))
                        .isEqualTo(comparable(rows));
                assertThat(comparable(readBack(part, table.schema()))).isEqualTo(comparable(rows));
                for (ColumnStats stats : part.stats()) {
                    checkStats(stats, valuesAt(stats.path(), table.schema(), rows));
                    checkFooter(part, stats, valuesAt(stats.path(), table.schema(), rows));
                }
                read += rows.size();
            }
            assertThat(read).isEqualTo(table.rows().size());
        }
    }

    /** Copying goes by row groups, by blocks of a column and by rows, and each must give what writing afresh does. */
    @Test
    void copiedRowsAreThoseThatWereNotSkipped() throws Exception {
        for (int seed : seeds.first(60)) {
            Random random = new Random(seed * 7919L);
            RandomTable table = RandomTable.of(random);
            List<List<Object>> kept = new ArrayList<>();
            int read = 0;
            for (Part part : copySome(table, random, kept)) {
                List<List<Object>> rows = kept.subList(read, read + (int) part.rowCount());
                assertThat(part.sizeBytes()).isEqualTo(part.file().size());
                assertThat(comparable(OtherReaders.parquetJava(part, table.schema())))
                        .isEqualTo(comparable(rows));
                assertThat(comparable(OtherReaders.duckDb(duck, part, table.schema())))
                        .isEqualTo(comparable(rows));
                for (ColumnStats stats : part.stats()) {
                    checkStats(stats, valuesAt(stats.path(), table.schema(), rows));
                    checkFooter(part, stats, valuesAt(stats.path(), table.schema(), rows));
                }
                read += rows.size();
            }
            assertThat(read).isEqualTo(kept.size());
        }
    }

    private List<Part> copySome(RandomTable table, Random random, List<List<Object>> kept) throws IOException {
        DataType.Struct schema = table.schema();
        Iterator<List<Object>> rows = table.rows().iterator();
        int longest = 1 << random.nextInt(1, 12);
        try (PartWriter out =
                new PartWriter(schema, List.of(), Location.of(folder), new WriterLimits(50, 30_000, 64, 100_000, 0))) {
            for (Part part : write(table, random)) {
                try (RowCursor cursor = Rows.of(new ParquetFiles(schema, List.of(part)))
                        .sources()
                        .get(0)
                        .open()) {
                    for (long left = part.rowCount(); left > 0; ) {
                        int way = random.nextInt(4);
                        long count = Math.min(left, way == 1 ? 1 : random.nextInt(1, longest));
                        switch (way) {
                            case 0 -> cursor.skip(count);
                            case 1 -> RowValues.write(cursor.next(), schema, out);
                            default -> cursor.copyTo(out, schema, count);
                        }
                        Stream.generate(rows::next).limit(count).forEach(way == 0 ? skipped -> {} : kept::add);
                        left -= count;
                    }
                    assertThat(cursor.next()).isNull();
                }
            }
            return out.finish();
        }
    }

    /** Spark's older layout has other lists, decimals and timestamps than ours, and its second page version other encodings. */
    @Test
    void filesThatSparkWroteAreReadAsTheyWereWritten() throws Exception {
        for (int seed : seeds.first(4)) {
            Random random = new Random(seed * 7919L);
            RandomTable table = RandomTable.of(random);
            Path copy = folder.resolve("spark" + seed);
            SparkSession spark = SparkSql.session(folder);
            spark.conf().set("spark.sql.parquet.writeLegacyFormat", seed % 2 == 0);
            spark.conf().set("spark.sql.parquet.outputTimestampType", seed % 2 == 0 ? "INT96" : "TIMESTAMP_MICROS");
            SparkSql.read(spark, new ParquetFiles(table.schema(), write(table, random)))
                    .coalesce(1)
                    .write()
                    .option("compression", seed % 2 == 0 ? "gzip" : "zstd")
                    .option("parquet.writer.version", seed < 2 ? "v1" : "v2")
                    .parquet(copy.toString());
            FileInfo file = Location.of(copy).list().stream()
                    .filter(each -> each.name().endsWith(".parquet"))
                    .findFirst()
                    .orElseThrow();
            StoredFiles.File foreign = new StoredFiles.File(file.location(), 1, Map.of());

            ParquetFiles ours = new RowJobs(new ThreadRunner())
                    .write(
                            Rows.of(new StoredFiles(table.schema(), List.of(), List.of(foreign))),
                            List.of(),
                            Location.of(folder));

            assertThat(readBack(ours.files().get(0), table.schema()).stream().map(OtherReaders::comparable))
                    .containsExactlyInAnyOrderElementsOf(
                            table.rows().stream().map(OtherReaders::comparable).toList());
        }
    }

    private static List<List<Object>> readBack(Part part, DataType.Struct schema) throws IOException {
        List<List<Object>> rows = new ArrayList<>();
        try (PartReader reader = new PartReader(schema, part)) {
            while (reader.next()) {
                rows.add(IntStream.range(0, schema.fields().size())
                        .mapToObj(reader::value)
                        .toList());
            }
        }
        return rows;
    }

    private List<Part> write(RandomTable table, Random random) throws IOException {
        WriterLimits sizes = new WriterLimits(random.nextInt(20, 700), 30_000, 1 << random.nextInt(12, 20), 100_000, 0);
        try (PartWriter writer = new PartWriter(table.schema(), List.of(), Location.of(folder), sizes)) {
            for (List<Object> row : table.rows()) {
                if (random.nextInt(10) == 0) {
                    List<Object> other =
                            table.rows().get(random.nextInt(table.rows().size()));
                    new Scrambler(random, random.nextInt(12)).writeRow(table.schema(), other, writer);
                    writer.abandonRow();
                }
                new Scrambler(random, Integer.MAX_VALUE).writeRow(table.schema(), row, writer);
                writer.endRow();
            }
            return writer.finish();
        }
    }

    /** Writes fields in any order, leaves some nulls unwritten, and stops dead after so many values. */
    private static final class Scrambler {
        private final Random random;
        private int valuesLeft;

        Scrambler(Random random, int valuesLeft) {
            this.random = random;
            this.valuesLeft = valuesLeft;
        }

        void writeRow(DataType.Struct schema, List<?> row, PartWriter writer) {
            for (int i : shuffled(row.size())) {
                write(schema.fields().get(i).type(), row.get(i), writer.column(i));
            }
        }

        private void write(DataType type, Object value, ValueWriter out) {
            if (--valuesLeft < 0 || (value == null && random.nextBoolean())) {
                return;
            }
            if (type instanceof DataType.Struct struct && value instanceof List<?> fields) {
                out.beginStruct();
                for (int i : shuffled(fields.size())) {
                    write(struct.fields().get(i).type(), fields.get(i), out.field(i));
                }
                unlessStopped(out::endStruct);
            } else if (type instanceof DataType.ListOf list && value instanceof List<?> elements) {
                out.beginList();
                for (Object element : elements) {
                    unlessStopped(() -> write(list.element(), element, out.nextElement()));
                }
                unlessStopped(out::endList);
            } else {
                JavaValues.write(type, value, out);
            }
        }

        private void unlessStopped(Runnable step) {
            if (valuesLeft >= 0) {
                step.run();
            }
        }

        private List<Integer> shuffled(int count) {
            List<Integer> order =
                    new ArrayList<>(IntStream.range(0, count).boxed().toList());
            Collections.shuffle(order, random);
            return order;
        }
    }

    private static List<?> valuesAt(List<String> path, DataType type, List<?> values) {
        if (path.isEmpty()) {
            return values;
        }
        DataType.Struct struct = (DataType.Struct) type;
        Field field = struct.field(path.get(0)).orElseThrow();
        int index = struct.fields().indexOf(field);
        List<?> inner = values.stream()
                .map(value -> value == null ? null : ((List<?>) value).get(index))
                .toList();
        return valuesAt(path.subList(1, path.size()), field.type(), inner);
    }

    private static void checkStats(ColumnStats stats, List<?> values) {
        List<?> present = values.stream().filter(Objects::nonNull).toList();
        assertThat(stats.nullCount()).isEqualTo(values.size() - present.size());
        if (!isOrdered(present)) {
            assertThat(Arrays.asList(stats.min(), stats.max())).containsOnlyNulls();
            return;
        }
        Object least = Collections.min(present, PartWriterPropertyTest::compare);
        Object greatest = Collections.max(present, PartWriterPropertyTest::compare);
        assertThat(Integer.signum(compare(stats.min(), least))).isEqualTo(isLong(least) ? -1 : 0);
        assertThat(Integer.signum(compare(stats.max(), greatest))).isEqualTo(isLong(greatest) ? 1 : 0);
    }

    private static void checkFooter(Part part, ColumnStats stats, List<?> values) throws IOException {
        if (stats.type() instanceof DataType.ListOf) {
            return;
        }
        try (ParquetFileReader file = OtherReaders.open(part)) {
            int first = 0;
            for (BlockMetaData group : file.getRowGroups()) {
                List<?> present = values.subList(first, first + (int) group.getRowCount()).stream()
                        .filter(Objects::nonNull)
                        .toList();
                first += (int) group.getRowCount();
                ColumnChunkMetaData chunk = group.getColumns().stream()
                        .filter(column -> column.getPath().toList().equals(stats.path()))
                        .findFirst()
                        .orElseThrow();
                assertThat(chunk.getStatistics().getNumNulls()).isEqualTo(group.getRowCount() - present.size());
                assertThat(chunk.getStatistics().hasNonNullValue()).isEqualTo(isOrdered(present));
                if (isOrdered(present)) {
                    Leaf leaf = Leaf.of(stats.type(), Nesting.ROW);
                    Object min = leaf.decode(chunk.getStatistics().getMinBytes());
                    Object max = leaf.decode(chunk.getStatistics().getMaxBytes());
                    assertThat(present).allMatch(value -> compare(min, value) <= 0 && compare(value, max) <= 0);
                }
            }
        }
    }

    private static boolean isOrdered(List<?> present) {
        return !present.isEmpty()
                && present.stream()
                        .noneMatch(value -> value instanceof List<?>
                                || value instanceof byte[]
                                || (value instanceof Number number && Double.isNaN(number.doubleValue())));
    }

    private static boolean isLong(Object value) {
        return value instanceof String text && text.getBytes(UTF_8).length > 256;
    }

    private static int compare(Object left, Object right) {
        if (left instanceof String text) {
            return Arrays.compareUnsigned(text.getBytes(UTF_8), ((String) right).getBytes(UTF_8));
        }
        if (left instanceof Float || left instanceof Double) {
            return Double.compare(((Number) left).doubleValue() + 0.0, ((Number) right).doubleValue() + 0.0);
        }
        if (left instanceof Number) {
            return new BigDecimal(left.toString()).compareTo(new BigDecimal(right.toString()));
        }
        if (left instanceof LocalDate date) {
            return date.compareTo((LocalDate) right);
        }
        return left instanceof Instant time
                ? time.compareTo((Instant) right)
                : ((Boolean) left).compareTo((Boolean) right);
    }
}
