package dev.autoload.batch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.convert.event.EventColumns;
import dev.autoload.io.Location;
import dev.autoload.rows.SmallJobs;
import dev.autoload.spark.SparkEngine;
import dev.autoload.spark.SparkSql;
import dev.autoload.spec.Expectation;
import dev.autoload.spec.TableId;
import dev.autoload.support.Seeds;
import dev.autoload.target.Merge;
import dev.autoload.target.Removal;
import dev.autoload.target.StoredFiles;
import dev.autoload.target.TableChange;
import dev.autoload.target.TableDefinition;
import dev.autoload.target.TableScanner;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.Field;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BuiltInChecksTest {
    private static final DataType.Struct TABLE = new DataType.Struct(List.of(
            new Field("whole", Scalar.LONG),
            new Field("fraction", Scalar.DOUBLE),
            new Field("amount", new DataType.Decimal(22, 2)),
            new Field("day", Scalar.DATE),
            new Field("time", Scalar.TIMESTAMP),
            new Field("code", Scalar.STRING),
            new Field("paid", Scalar.BOOLEAN),
            new Field("lacked", Scalar.STRING)));
    private static final List<Expectation.Check> CHECKS = List.of(
            new Expectation.NotNull("Code"),
            new Expectation.NotNull("lacked"),
            new Expectation.RowCount(1, 10),
            new Expectation.Range("whole", "-2.5", "3"),
            new Expectation.Range("whole", "-100", null),
            new Expectation.Range("fraction", "0", "0.3"),
            new Expectation.Range("amount", null, "0.02"),
            new Expectation.Range("day", "1970-01-01", "1970-01-03"),
            new Expectation.Range("time", "1970-01-01", "1970-01-01T03:00:00+01:00"),
            new Expectation.AllowedValues("code", List.of("a1", "A2")),
            new Expectation.AllowedValues("whole", List.of("1", "-2")),
            new Expectation.AllowedValues("amount", List.of("0.010")),
            new Expectation.AllowedValues("paid", List.of("true")),
            new Expectation.AllowedValues("day", List.of("1970-01-02")));

    @RegisterExtension
    final Seeds seeds = new Seeds();

    @TempDir
    Path root;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void eachCountIsThatOfTheQueryWhichTheAuditRecords(boolean hasDeletes) throws IOException {
        TableChange change = changeOf(new Random(seeds.one(1)), hasDeletes);
        SparkEngine engine = SparkSql.engine(root);
        ExpectationChecks checks = new ExpectationChecks(engine, change);
        TableScanner empty = (columns, rows) -> StoredFiles.none(TABLE).select(columns);
        List<Expectation.Check> all = Stream.concat(
                        CHECKS.stream(), Stream.of(new Expectation.Unique(List.of("fraction", "code", "CODE"))))
                .toList();

        List<ExpectationChecks.Result> quick =
                checks.check(all.stream().map(BuiltInChecksTest::expecting).toList(), empty);

        assertThat(engine.hasStartedSql()).isFalse();
        // With no stored row and no repeated key, the table afterwards is the batch. One query gives all counts.
        String counts = quick.stream()
                .map(result -> "(" + result.query() + ") = " + result.violations())
                .collect(Collectors.joining(" AND "));
        assertThat(checks.check(List.of(expecting(new Expectation.Macro("SELECT if(" + counts + ", 0, 1)"))), empty))
                .as(counts)
                .allMatch(ExpectationChecks.Result::holds);
        assertThat(quick).filteredOn(result -> result.violations() == 0).hasSize(1);
    }

    @Test
    void whatOnlySqlCanJudgeIsLeftToIt() throws IOException {
        BuiltInChecks checks = new BuiltInChecks(SmallJobs.JOBS, changeOf(new Random(1), false), false);

        assertThat(checks.ofBatch(new Expectation.NotNull("misspelt"))).isEmpty();
        assertThat(checks.ofBatch(new Expectation.Range("code", "1", "5"))).isEmpty();
        assertThat(checks.ofBatch(new Expectation.Range("time", "2024-01-01", null)))
                .isEmpty();
        assertThat(checks.ofBatch(new Expectation.AllowedValues("whole", List.of("one"))))
                .isEmpty();
    }

    private static Expectation expecting(Expectation.Check check) {
        return new Expectation("", "", check, true, true);
    }

    private TableChange changeOf(Random random, boolean hasDeletes) throws IOException {
        Field id = new Field("id", Scalar.INT);
        DataType.Struct schema = new DataType.Struct(TABLE.fields().subList(0, 7))
                .with(hasDeletes ? List.of(id, EventColumns.DELETES) : List.of(id));
        List<List<Object>> rows = new ArrayList<>();
        while (rows.size() < 400) {
            List<Object> row = new ArrayList<>(List.of(
                    random.nextInt(-5, 6),
                    random.nextInt(40) == 0 ? Double.NaN : random.nextInt(5) / (random.nextBoolean() ? 10.0 : -10.0),
                    BigDecimal.valueOf(random.nextInt(5), 2),
                    LocalDate.ofEpochDay(random.nextInt(-1, 5)),
                    Instant.ofEpochSecond(3_600L * random.nextInt(-1, 5)),
                    "a" + random.nextInt(4),
                    random.nextBoolean()));
            row.replaceAll(value -> random.nextInt(9) == 0 ? null : value);
            row.addAll(Arrays.asList(rows.size(), random.nextInt(5) == 0 ? true : null));
            rows.add(row.subList(0, schema.fields().size()));
        }
        return new TableChange(
                new TableId("shop", "item"),
                "test",
                1,
                TableDefinition.plain(TABLE.with(List.of(id))),
                Removal.NONE,
                SmallJobs.write(schema, rows, Location.of(root)),
                hasDeletes ? Merge.ofChanges(List.of("id")) : null,
                List.of(),
                List.of(),
                Location.of(root));
    }
}
