package dev.autoload.rows.merge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.convert.event.EventColumns;
import dev.autoload.io.Location;
import dev.autoload.parquet.Part;
import dev.autoload.rows.Rows;
import dev.autoload.rows.SmallJobs;
import dev.autoload.spark.SparkSql;
import dev.autoload.spec.WriteStrategy;
import dev.autoload.support.Seeds;
import dev.autoload.target.Filter;
import dev.autoload.target.Merge;
import dev.autoload.target.MergeRule;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.Removal;
import dev.autoload.target.RowEngine;
import dev.autoload.target.StoredFiles;
import dev.autoload.target.TableDefinition;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.Field;
import dev.autoload.type.Lineage;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Each key has a random history of its own, so one merge in Spark SQL checks hundreds of them. */
class RewriteTest {
    private static final int KEYS = 600;
    private static final int FILES = 3;
    private static final List<String> KEY = List.of("id", "code");
    private static final DataType.Struct TABLE = new DataType.Struct(List.of(
            new Field("id", Scalar.LONG),
            new Field("code", Scalar.STRING),
            new Field("seen", Scalar.TIMESTAMP),
            new Field("qty", Scalar.DOUBLE),
            new Field("tags", new DataType.ListOf(Scalar.STRING)),
            new Field("version", Scalar.LONG),
            new Field("start", Scalar.TIMESTAMP),
            new Field("end", Scalar.TIMESTAMP),
            new Field(Lineage.FILE, Scalar.STRING)));
    private static final DataType.Struct BATCH = TABLE.with(Lineage.ORDER).with(List.of(EventColumns.DELETES));

    @RegisterExtension
    final Seeds seeds = new Seeds();

    @TempDir
    Path root;

    @ParameterizedTest
    @CsvSource({
        "UPSERT_BY_KEY, false",
        "UPSERT_BY_KEY, true",
        "UPSERT_BY_KEY_AND_TIMESTAMP, false",
        "UPSERT_BY_KEY_AND_TIMESTAMP, true",
        "SCD2, false",
        "SCD2, true",
        "DELETE_THEN_INSERT, false",
        "CHANGES, false"
    })
    void aMergeGivesWhatSparkSqlDoes(WriteStrategy.Type strategy, boolean lacksColumns) throws IOException {
        Location folder = Location.of(root);
        for (int seed : seeds.first(Seeds.count(1, 3))) {
            Random random = new Random(seed * 7919L + strategy.ordinal());
            Merge merge = new Merge(
                    MergeRule.of(strategy),
                    KEY,
                    "seen",
                    "start",
                    "end",
                    IntStream.range(0, FILES)
                            .mapToObj(file -> Instant.ofEpochSecond(1_000 + file))
                            .toList(),
                    lacksColumns ? Map.of("qty", List.of(0, 2), "tags", List.of(0, 1, 2)) : Map.of(),
                    List.of());
            ParquetFiles stored = SmallJobs.write(TABLE, storedRows(random), folder);
            ParquetFiles batch = SmallJobs.write(BATCH, incomingRows(random, merge), folder);

            ParquetFiles ours = new Rewrite(
                            SmallJobs.JOBS, StoredFiles.of(stored), TableDefinition.plain(TABLE), folder)
                    .without(new Filter.RemovedBy(Removal.ofFiles(List.of("gone.csv"))))
                    .with(Rows.of(batch), merge)
                    .expiring(new Removal.Expiry("version", 1))
                    .writeAll();

            SparkSession spark = SparkSql.session(root);
            Dataset<Row> table = SparkSql.read(spark, stored).where(functions.expr("NOT _file <=> 'gone.csv'"));
            Dataset<Row> merged = new SparkMerge(merge)
                    .apply(table, SparkSql.read(spark, batch))
                    .where("version IS NULL OR version >= 1");
            assertThat(SmallJobs.texts(ours))
                    .hasSizeGreaterThan(KEYS / 2)
                    .isEqualTo(SmallJobs.texts(SparkSql.write(merged, TABLE, folder)));
        }
    }

    /** A removal that takes no row keeps the merge from using its filters, so it shows what they must not change. */
    @ParameterizedTest
    @EnumSource(names = {"UPSERT_BY_KEY_AND_TIMESTAMP", "SCD2", "DELETE_THEN_INSERT"})
    void filteringByKeyChangesNoResult(WriteStrategy.Type strategy) throws IOException {
        Location folder = Location.of(root);
        for (int seed : seeds.first(6)) {
            Random random = new Random(seed * 7919L);
            List<String> key =
                    List.of(KEY, List.of("qty", "code"), List.of("tags", "id")).get(seed % 3);
            Merge merge = new Merge(
                    MergeRule.of(strategy),
                    key,
                    "seen",
                    "start",
                    "end",
                    Collections.nCopies(FILES, Instant.EPOCH),
                    Map.of(),
                    List.of());
            ParquetFiles stored = SmallJobs.write(TABLE, seed < 3 ? storedRows(random) : List.of(), folder);
            Rows batch = Rows.of(
                            SmallJobs.write(BATCH, incomingRows(random, merge).subList(0, 400), folder))
                    .conformedTo(TABLE.with(Lineage.ORDER), ZoneOffset.UTC);
            Rewrite rewrite = new Rewrite(SmallJobs.JOBS, StoredFiles.of(stored), TableDefinition.plain(TABLE), folder)
                    .with(batch, merge);

            assertThat(SmallJobs.texts(rewrite.writeAll()))
                    .isNotEmpty()
                    .isEqualTo(
                            SmallJobs.texts(rewrite.without(new Filter.RemovedBy(Removal.ofFiles(List.of("none.csv"))))
                                    .writeAll()));
        }
    }

    @Test
    void onlyTheFilesThatHoldAKeyAreWrittenAgain() throws IOException {
        Location folder = Location.of(root);
        DataType.Struct schema =
                new DataType.Struct(List.of(new Field("id", Scalar.LONG), new Field("note", Scalar.STRING)));
        ParquetFiles stored = SmallJobs.write(
                schema,
                IntStream.range(0, 5_000)
                        .mapToObj(id -> List.of(id, "old " + id))
                        .toList(),
                folder);
        ParquetFiles batch = SmallJobs.write(schema, List.of(List.of(4_999, "new"), List.of(7_000, "new")), folder);
        Part last = stored.files().get(stored.files().size() - 1);

        RowEngine.Rewritten result = new Rewrite(
                        SmallJobs.JOBS, StoredFiles.of(stored), TableDefinition.plain(schema), folder)
                .with(Rows.of(batch), Merge.ofChanges(List.of("id")))
                .write(Set.of());

        assertThat(stored.files()).hasSizeGreaterThan(2);
        assertThat(result.replaced()).containsExactly(last.file());
        assertThat(SmallJobs.texts(result.written()))
                .hasSize((int) last.rowCount() + 1)
                .contains("[4999, new]", "[7000, new]")
                .doesNotContain("[4999, old 4999]");
    }

    @Test
    void anEmptyTextReplacesThePartitionThatItIsStoredIn() throws IOException {
        Location folder = Location.of(root);
        DataType.Struct schema =
                new DataType.Struct(List.of(new Field("region", Scalar.STRING), new Field("n", Scalar.LONG)));
        Part old =
                SmallJobs.write(schema, List.of(List.of("", 1)), folder).files().get(0);
        StoredFiles stored = new StoredFiles(
                schema,
                List.of("region"),
                List.of(new StoredFiles.File(old.file(), old.sizeBytes(), Collections.singletonMap("region", null))));
        ParquetFiles batch = SmallJobs.write(schema.with(Lineage.ORDER), List.of(List.of("", 2, 0, 1, 0)), folder);

        ParquetFiles result = new Rewrite(
                        SmallJobs.JOBS, stored, TableDefinition.plain(schema).with(schema, List.of("region")), folder)
                .with(Rows.of(batch), Merge.byKey(WriteStrategy.Type.OVERWRITE_BY_PARTITION, List.of("region")))
                .writeAll();

        assertThat(SmallJobs.texts(result)).containsExactly("[, 2]");
    }

    private static List<List<Object>> storedRows(Random random) {
        List<List<Object>> rows = new ArrayList<>();
        for (int key = 0; key < KEYS; key++) {
            for (int copies = random.nextInt(3); copies > 0; copies--) {
                List<Object> row = randomRow(key, random, random.nextInt(6) == 0 ? "gone.csv" : "old.csv");
                row.set(TABLE.require("start"), Instant.ofEpochSecond(5));
                row.set(TABLE.require("end"), random.nextInt(3) == 0 ? Instant.ofEpochSecond(9) : null);
                rows.add(row);
            }
        }
        Collections.shuffle(rows, random);
        return rows;
    }

    private static List<List<Object>> incomingRows(Random random, Merge merge) {
        List<List<Object>> rows = new ArrayList<>();
        for (int key = 0; key < KEYS; key++) {
            for (int copies = random.nextInt(merge.isOrdered() ? 6 : 2); copies > 0; copies--) {
                int file = merge.isOrdered() ? random.nextInt(FILES) : 0;
                List<Object> row = randomRow(key, random, "new" + file + ".csv");
                merge.absent()
                        .forEach((name, files) -> row.set(
                                TABLE.require(name), files.contains(file) ? null : row.get(TABLE.require(name))));
                row.addAll(Arrays.asList(
                        file,
                        random.nextInt(3),
                        rows.size(),
                        (!merge.keepsVersions() && random.nextInt(8) == 0) ? true : null));
                rows.add(row);
            }
        }
        Collections.shuffle(rows, random);
        return rows;
    }

    /** Some keys have nulls, and others differ only by a text's last byte. */
    private static List<Object> randomRow(int key, Random random, String file) {
        return new ArrayList<>(Arrays.asList(
                key < 4 ? null : (key / 4 - 40) * 1_000_003L,
                new String[] {null, "", "a", "a\0"}[key % 4],
                random.nextInt(5) == 0 ? null : Instant.ofEpochSecond(random.nextInt(-2, 3)),
                random.nextInt(5) == 0 ? null : random.nextInt(90) * (random.nextBoolean() ? 0.5 : -0.5),
                random.nextInt(5) == 0
                        ? null
                        : random.ints(random.nextInt(3), 0, 9)
                                .mapToObj(String::valueOf)
                                .toList(),
                random.nextInt(9) == 0 ? null : random.nextInt(9),
                null,
                null,
                file));
    }
}
