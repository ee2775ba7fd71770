package dev.autoload.rows.merge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.autoload.io.Location;
import dev.autoload.rows.Rows;
import dev.autoload.rows.SmallJobs;
import dev.autoload.spark.SparkSql;
import dev.autoload.support.DuckDb;
import dev.autoload.support.Seeds;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.StoredFiles;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.Field;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.functions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class WideningTest {
    private static final ZoneId ZONE = ZoneId.of("America/Sao_Paulo");
    private static final DataType.Struct POINT = new DataType.Struct(List.of(new Field("x", Scalar.INT)));
    private static final DataType.Struct WIDER_POINT =
            new DataType.Struct(List.of(new Field("y", Scalar.STRING), new Field("X", Scalar.DOUBLE)));

    private record Widening(DataType from, DataType to, Function<Random, Object> value) {}

    private static final List<Widening> WIDENINGS = List.of(
            new Widening(Scalar.INT, Scalar.LONG, Random::nextInt),
            new Widening(Scalar.LONG, Scalar.DOUBLE, random -> random.nextLong() >> 11 << random.nextInt(11)),
            new Widening(Scalar.LONG, new DataType.Decimal(25, 3), Random::nextLong),
            new Widening(Scalar.FLOAT, Scalar.DOUBLE, Random::nextFloat),
            new Widening(
                    Scalar.DOUBLE,
                    new DataType.Decimal(38, 9),
                    random -> Double.valueOf(random.nextInt() + "e" + random.nextInt(-9, 19))),
            new Widening(
                    new DataType.Decimal(9, 2),
                    new DataType.Decimal(20, 4),
                    random -> BigDecimal.valueOf(random.nextInt() / 10, 2)),
            new Widening(
                    new DataType.Decimal(9, 2), Scalar.DOUBLE, random -> BigDecimal.valueOf(random.nextInt() / 10, 2)),
            new Widening(Scalar.LONG, Scalar.STRING, Random::nextLong),
            new Widening(
                    Scalar.DATE,
                    Scalar.TIMESTAMP,
                    random -> LocalDate.of(2017, 10, 1).plusDays(random.nextInt(30))),
            new Widening(Scalar.STRING, Scalar.DATE, random -> null),
            new Widening(Scalar.INT, new DataType.ListOf(Scalar.LONG), Random::nextInt),
            new Widening(
                    Scalar.STRING,
                    new DataType.Struct(List.of(new Field("unit", Scalar.INT), new Field("value", Scalar.STRING))),
                    random -> "a" + random.nextInt()),
            new Widening(new DataType.ListOf(Scalar.STRING), POINT, random -> List.of()),
            new Widening(
                    new DataType.ListOf(POINT),
                    new DataType.ListOf(WIDER_POINT),
                    random -> Arrays.asList(List.of(random.nextInt()), null)));

    @RegisterExtension
    final Seeds seeds = new Seeds();

    @TempDir
    Path root;

    @Test
    void widenedValuesAreThoseOfSparkSql() throws IOException {
        Random random = new Random(seeds.one(1));
        DataType.Struct narrow = schemaOf(Widening::from);
        DataType.Struct wide = schemaOf(Widening::to);
        List<List<Object>> rows = Stream.generate(() -> WIDENINGS.stream()
                        .map(column ->
                                random.nextInt(9) == 0 ? null : column.value().apply(random))
                        .toList())
                .limit(500)
                .toList();
        ParquetFiles stored = SmallJobs.write(narrow, rows, Location.of(root));

        ParquetFiles ours = SmallJobs.JOBS.write(Rows.of(stored).conformedTo(wide, ZONE), List.of(), Location.of(root));

        Column[] cast = IntStream.range(0, WIDENINGS.size())
                .mapToObj(i -> new SparkCasts(ZONE)
                        .cast(
                                functions.col("c" + i),
                                WIDENINGS.get(i).from(),
                                WIDENINGS.get(i).to()))
                .toArray(Column[]::new);
        assertThat(SmallJobs.texts(ours))
                .hasSize(500)
                .isEqualTo(SmallJobs.texts(SparkSql.write(
                        SparkSql.read(SparkSql.session(root), stored).select(cast), wide, Location.of(root))));
    }

    @Test
    void aTablesFileThatCannotBeReadIsNamedAndNoDeliveryIsBlamed() throws Exception {
        Path file = root.resolve("foreign.parquet");
        try (Connection duck = DuckDb.connect();
                Statement statement = duck.createStatement()) {
            statement.execute("COPY (SELECT 1 AS x) TO '" + file + "' (FORMAT parquet, COMPRESSION brotli)");
        }
        Rows stored = Rows.of(
                new StoredFiles(POINT, List.of(), List.of(new StoredFiles.File(Location.of(file), 1, Map.of()))));

        assertThatThrownBy(() -> SmallJobs.read(stored))
                .isInstanceOf(IOException.class)
                .hasMessageContainingAll("foreign.parquet", "BROTLI");
    }

    private static DataType.Struct schemaOf(Function<Widening, DataType> type) {
        return new DataType.Struct(IntStream.range(0, WIDENINGS.size())
                .mapToObj(i -> new Field("c" + i, type.apply(WIDENINGS.get(i))))
                .toList());
    }

    static Stream<Arguments> changedValues() {
        return Stream.of(
                Arguments.of(Scalar.LONG, (1L << 53) + 1, Scalar.DOUBLE),
                Arguments.of(Scalar.LONG, Long.MAX_VALUE, Scalar.DOUBLE),
                Arguments.of(Scalar.LONG, 1L << 31, Scalar.INT),
                Arguments.of(Scalar.DOUBLE, 0.125, new DataType.Decimal(10, 2)),
                Arguments.of(Scalar.DOUBLE, Double.NaN, new DataType.Decimal(10, 2)),
                Arguments.of(new DataType.Decimal(20, 19), new BigDecimal("0.1234567890123456789"), Scalar.DOUBLE),
                Arguments.of(Scalar.STRING, "007", Scalar.LONG));
    }

    @ParameterizedTest
    @MethodSource("changedValues")
    void aValueThatWouldChangeIsRefused(DataType from, Object value, DataType to) throws IOException {
        Rows stored = Rows.of(SmallJobs.write(
                new DataType.Struct(List.of(new Field("n", from))), List.of(List.of(value)), Location.of(root)));

        assertThatThrownBy(() ->
                        SmallJobs.read(stored.conformedTo(new DataType.Struct(List.of(new Field("n", to))), ZONE)))
                .hasMessageContaining("a stored " + from + " would change as a " + to);
    }
}
