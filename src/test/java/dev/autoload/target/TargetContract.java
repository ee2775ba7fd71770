package dev.autoload.target;

import static dev.autoload.spec.WriteStrategy.Type.CHANGES;
import static dev.autoload.spec.WriteStrategy.Type.DELETE_THEN_INSERT;
import static dev.autoload.spec.WriteStrategy.Type.OVERWRITE_BY_PARTITION;
import static dev.autoload.spec.WriteStrategy.Type.SCD2;
import static dev.autoload.spec.WriteStrategy.Type.UPSERT_BY_KEY;
import static dev.autoload.spec.WriteStrategy.Type.UPSERT_BY_KEY_AND_TIMESTAMP;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.autoload.io.Location;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spark.SparkEngine;
import dev.autoload.spec.Application;
import dev.autoload.spec.Attribute;
import dev.autoload.spec.Connection;
import dev.autoload.spec.TableId;
import dev.autoload.spec.project.Project;
import dev.autoload.type.DataType;
import dev.autoload.type.ValueLimit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/**
 * What every {@link Target} must do. A target's test extends this, and says how to connect and which optional abilities
 * the target has. Each test gets a table in a domain of its own.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class TargetContract {
    protected static final String ITEM = "id long, name string";
    protected static final String FROM_FILES = "id long, _file string";
    protected static final String VERSIONS = "id long, seen long, name string, since timestamp, until timestamp";

    private Path root;
    private Project project;
    /** It stands for one part that has no statistics. */
    private static final KeyRanges ANY_KEYS = new KeyRanges(List.of(List.of()));

    private RowEngine engine;
    private int domains;

    protected Target target;
    protected TestTable table;

    protected abstract Connection connection();

    /** Returns the optional interfaces that the target implements. The tests of the others are skipped. */
    protected abstract Set<Class<?>> abilities();

    @BeforeAll
    void openProject(@TempDir Path folder) throws IOException {
        root = folder;
        Files.writeString(
                Files.createDirectories(root.resolve("metadata/load/shop")).resolve("item.sl.yml"), """
                version: 1
                table:
                  name: item
                  pattern: 'item.*'
                  attributes: [{name: id, type: long, comment: The key}, {name: name, type: string, comment: A word}]
                """);
        project = Project.load(Location.of(root), null, Map.of(), Map.of());
        engine = new SparkEngine(project.application()).rowEngine();
    }

    @BeforeEach
    void openTarget() {
        target = TargetProviders.open(application(), connection(), engine);
        table = newTable();
    }

    @AfterEach
    void closeTarget() throws IOException {
        target.close();
    }

    protected final Application application() {
        return project.application();
    }

    protected final RowEngine engine() {
        return engine;
    }

    protected final TestTable newTable() {
        domains++;
        return new TestTable(target, new TableId("shop_" + domains, "item"), root.resolve("work"));
    }

    /** Returns the attributes of a spec for the columns of {@link #ITEM}. */
    protected final List<Attribute> itemAttributes() {
        return project.table(new TableId("shop", "item")).spec().attributes();
    }

    /** Returns the statement with the test's table in place of {@code %s}. */
    protected final String onTable(String statement) {
        return statement.replace("%s", table.id().toString());
    }

    private <T> T ability(Class<T> type) {
        assumeTrue(abilities().contains(type));
        return type.cast(target);
    }

    // Describing, and markers

    @Test
    void aTableThatWasNeverWrittenIsAbsent() throws IOException {
        assertThat(table.describe()).isEmpty();
        assertThat(target.rowCount(table.id())).isZero();
    }

    @Test
    void theFirstCommitCreatesTheTableWithItsMarker() throws IOException {
        assertThat(table.change(ITEM)
                        .describedBy("It's for sale", itemAttributes())
                        .file("1|a", "2|null")
                        .commit())
                .isEqualTo(2);

        assertThat(target.mayExist(table.id())).isTrue();
        assertThat(table.describe()).contains(new StoredTable(TestTable.schema(ITEM), 1));
        assertThat(target.rowCount(table.id())).isEqualTo(2);
        assertThat(table.rows()).containsExactly("1|a", "2|null");
    }

    @Test
    void valuesOfEveryKindComeBackUnchanged() throws IOException {
        String row =
                "true|-9223372036854775808|0.1|12345678901234567890.25|1582-10-10|2024-02-29T23:59:59.000001Z|00ff| é😀\t\\N\n";
        String nulls = "null" + "|null".repeat(7);
        table.append("a boolean, b long, c double, d decimal, e date, f timestamp, g binary, h string", row, nulls);

        assertThat(table.rows()).containsExactly(nulls, row);
    }

    @Test
    void aCommitOfNoRowsStillMovesTheMarker() throws IOException {
        table.append(ITEM);
        assertThat(table.change(ITEM).merging(UPSERT_BY_KEY, "id").commit()).isZero();

        assertThat(table.describe().orElseThrow().lastNumber()).isEqualTo(2);
        assertThat(table.rows()).isEmpty();
    }

    @Test
    void eachWriterHasItsOwnMarkerWhichOutlastsAChangeOfType() throws IOException {
        table.append("id int", "1");
        table.change("id long").by("other").file("2").commit();

        assertThat(table.describe().orElseThrow().lastNumber()).isEqualTo(1);
        assertThat(target.describe(table.id(), "other").orElseThrow().lastNumber())
                .isEqualTo(2);
        assertThat(target.describe(table.id(), "third").orElseThrow().lastNumber())
                .isZero();
    }

    @Test
    void theNextRunLearnsFromTheMarkerThatACommitArrived() throws IOException {
        table.append(ITEM, "1|a");
        table.append(ITEM, "1|a");

        try (Target nextRun = TargetProviders.open(application(), connection(), engine)) {
            assertThat(nextRun.describe(table.id(), TestTable.WRITER).map(StoredTable::lastNumber))
                    .contains(2L);
            assertThat(nextRun.rowCount(table.id())).isEqualTo(2);
        }
    }

    @Test
    void aFailedCommitLeavesNothingAndCanBeTriedAgain() throws IOException {
        table.append("id int", "1");
        TableChange change =
                table.change(ITEM).removing(Removal.ALL).file("2|b").build();
        Path rows = change.incoming().files().get(0).file().localPath().orElseThrow();
        Path away = Files.move(rows, rows.resolveSibling("away"));

        assertThat(target.commit(change)).isNotInstanceOf(CommitOutcome.Committed.class);
        assertThat(table.describe()).contains(new StoredTable(TestTable.schema("id int"), 1));
        target.discard(table.id(), TestTable.WRITER, change.number());
        assertThat(table.rows()).containsExactly("1");

        Files.move(away, rows);
        assertThat(target.commit(change)).isEqualTo(new CommitOutcome.Committed(0));
        assertThat(table.rows()).containsExactly("2|b");
    }

    @Test
    void aFailedFirstCommitLeavesNoTable() throws IOException {
        TableChange change = table.change(ITEM).file("1|a").build();
        change.incoming().files().get(0).file().delete();

        assertThat(target.commit(change)).isNotInstanceOf(CommitOutcome.Committed.class);
        assertThat(table.describe()).isEmpty();
    }

    @Test
    void anotherWritersRowsAreNoticed() throws IOException {
        table.append(FROM_FILES, "1|a.csv");
        assertThat(target.otherWrites(table.id(), TestTable.WRITER)).isEqualTo(new OtherWrites(0, false, false));

        table.change(FROM_FILES).by("other").file("2|null", "3|b.csv").commit();
        OtherWrites found = target.otherWrites(table.id(), TestTable.WRITER);
        assertThat(found.surplusRows()).isEqualTo(2);
        assertThat(found.hasRowsWithoutFile()).isTrue();
    }

    // Removals

    @Test
    void anOverwriteReplacesAllRows() throws IOException {
        table.append(ITEM, "1|a");
        table.append(ITEM, "1|a", "2|b");

        assertThat(table.change(ITEM).removing(Removal.ALL).file("3|c").commit())
                .isEqualTo(-2);
        assertThat(table.rows()).containsExactly("3|c");
    }

    @Test
    void aRemovalTakesExactlyItsMatchesBeforeTheNewRowsGoIn() throws IOException {
        String columns = "_file string, sheet string";
        table.append(columns, "a|x", "A|x", "a |x", "b|x", "b|y", "b|null", "null|x");
        Removal removal = new Removal(
                false,
                List.of(
                        new Removal.Match("_file", List.of("a", "unknown"), List.of()),
                        new Removal.Match("_file", List.of("b"), List.of(new Removal.Equal("sheet", "y")))));

        assertThat(table.change(columns).removing(removal).file("a|new").commit())
                .isEqualTo(-1);
        assertThat(table.rows()).containsExactlyInAnyOrder("A|x", "a |x", "a|new", "b|x", "b|null", "null|x");
    }

    @Test
    void anExpiryComesLastAndLeavesRowsWithoutAVersion() throws IOException {
        String columns = "id long, version long";
        table.append(columns, "1|4", "2|5", "3|null");
        Removal expiry = Removal.NONE.then(new Removal.Expiry("version", 5));

        assertThat(table.change(columns).removing(expiry).file("4|4", "5|6").commit())
                .isZero();
        assertThat(table.rows()).containsExactly("2|5", "3|null", "5|6");
    }

    // Write strategies

    @Test
    void anUpsertKeepsTheLastRowOfEachKey() throws IOException {
        table.append(ITEM, "1|old", "2|old", "3|twin", "3|twin", "null|old");
        long growth = table.change(ITEM)
                .merging(UPSERT_BY_KEY, "id")
                .file("1|first", "4|first", "4|second")
                .file("1|later", "3|one", "null|new")
                .commit();

        assertThat(table.rows()).containsExactly("1|later", "2|old", "3|one", "4|second", "null|new");
        assertThat(growth).isZero();
    }

    @Test
    void aKeyKeepsItsValueInAColumnThatAFileLacks() throws IOException {
        String columns = "id long, name string, size long";
        table.append(columns, "1|old|1", "2|old|2", "3|old|3");
        table.change(columns)
                .merging(UPSERT_BY_KEY, "id")
                .file("2|given|20", "-3|null|null")
                .file("1|null|10", "2|null|21", "3|null|30", "4|null|40")
                .lacking("name")
                .commit();

        assertThat(table.rows()).containsExactly("1|old|10", "2|given|21", "3|null|30", "4|null|40");
    }

    @Test
    void aKeyThatIsStoredTwiceKeepsItsGreatestValueWhileAnotherIsDeleted() throws IOException {
        table.append(ITEM, "1|a", "1|b", "2|c");
        table.change(ITEM)
                .merging(UPSERT_BY_KEY, "id")
                .file("1|null", "-2|null")
                .lacking("name")
                .commit();

        assertThat(table.rows()).containsExactly("1|b");
    }

    @Test
    void aMergeDoesNotMatchTheRowsThatItsChangeRemoves() throws IOException {
        String columns = "id long, seen long, _file string";
        table.append(columns, "1|9|a.csv", "2|9|b.csv");
        table.change(columns)
                .removing(Removal.ofFiles(List.of("a.csv")))
                .merging(UPSERT_BY_KEY_AND_TIMESTAMP, "id")
                .file("1|1|a.csv", "2|1|a.csv")
                .commit();

        assertThat(table.rows()).containsExactly("1|1|a.csv", "2|9|b.csv");
    }

    @Test
    void aRowWinsByItsTimestampOnlyIfItIsStrictlyLater() throws IOException {
        String columns = "id long, seen long, name string";
        table.append(columns, "1|5|old", "2|5|old", "3|null|old", "4|5|old");
        table.change(columns)
                .merging(UPSERT_BY_KEY_AND_TIMESTAMP, "id")
                .file("1|5|tie", "2|7|first line", "2|7|last line", "3|1|dated", "4|null|undated", "5|null|new")
                .file("2|7|later file")
                .commit();

        assertThat(table.rows()).containsExactly("1|5|old", "2|7|last line", "3|1|dated", "4|5|old", "5|null|new");
    }

    @Test
    void deleteThenInsertKeepsAllRowsOfTheLastFileWithTheKey() throws IOException {
        table.append(ITEM, "1|old", "1|older", "2|old", "3|old");
        table.change(ITEM)
                .merging(DELETE_THEN_INSERT, "id")
                .file("1|a", "2|a", "2|b")
                .file("1|c", "1|d")
                .commit();

        assertThat(table.rows()).containsExactly("1|c", "1|d", "2|a", "2|b", "3|old");
    }

    @Test
    void anOverwriteByPartitionReplacesOnlyThePartitionsThatArrive() throws IOException {
        table.change(ITEM)
                .partitionedBy("name")
                .file("1|north", "2|north", "3|south", "4|null")
                .commit();
        table.change(ITEM)
                .partitionedBy("name")
                .merging(OVERWRITE_BY_PARTITION, "name")
                .file("5|north", "6|null")
                .commit();

        assertThat(table.rows()).containsExactly("3|south", "5|north", "6|null");
    }

    @Test
    void eachLaterVersionClosesTheOneBefore() throws IOException {
        String early = "2020-01-01T00:00:00Z";
        table.append(
                VERSIONS, "1|9|closed|" + early + "|" + early, "1|1|a|" + early + "|null", "2|5|b|" + early + "|null");
        table.change(VERSIONS)
                .merging(SCD2, "id")
                .file("1|2|c|null|null", "2|5|stale|null|null")
                .file("1|3|null|null|null")
                .lacking("name")
                .commit();

        assertThat(table.rows())
                .containsExactly(
                        "1|1|a|" + early + "|2024-01-01T00:00:00Z",
                        "1|2|c|2024-01-01T00:00:00Z|2024-01-02T00:00:00Z",
                        "1|3|c|2024-01-02T00:00:00Z|null",
                        "1|9|closed|" + early + "|" + early,
                        "2|5|b|" + early + "|null");
    }

    @Test
    void changesUpsertAndDeleteByTheirKey() throws IOException {
        table.append(ITEM, "1|a", "2|b", "3|c");

        assertThat(table.change(ITEM)
                        .merging(CHANGES, "id")
                        .file("1|null", "-2|null", "4|d", "-5|null")
                        .commit())
                .isZero();
        assertThat(table.rows()).containsExactly("1|null", "3|c", "4|d");
    }

    // Changes of schema

    @Test
    void columnsAreAddedAndWidenedWithTheirStoredValues() throws IOException {
        table.append("id int, price long, due date", "1|7|2024-01-02");
        String wider = "id long, price decimal, due timestamp, note string";
        table.append(wider, "5000000000|0.25|2024-01-02T03:04:05Z|new");

        assertThat(table.describe().orElseThrow().schema()).isEqualTo(TestTable.schema(wider));
        assertThat(table.rows())
                .containsExactly("1|7.00|2024-01-02T00:00:00Z|null", "5000000000|0.25|2024-01-02T03:04:05Z|new");
    }

    @Test
    void aNumberBecomesTextWithItsStoredValues() throws IOException {
        table.append("id long, name long", "1|7");
        table.append(ITEM, "2|seven");

        assertThat(table.rows()).containsExactly("1|7", "2|seven");
    }

    @Test
    void anOverwriteMayNarrowAndDropColumns() throws IOException {
        table.append("id string, name string", "one|a");
        table.change("id long").removing(Removal.ALL).file("2").commit();

        assertThat(table.describe().orElseThrow().schema()).isEqualTo(TestTable.schema("id long"));
        assertThat(table.rows()).containsExactly("2");
    }

    // Scans

    @Test
    void aScanReturnsOnlyTheProjectedColumnsInTheTablesOrder() throws IOException {
        table.append("id long, name string, size long", "1|a|10");

        assertThat(table.scan(Projection.of(List.of("SIZE", "id", "unknown")), Filter.ALL))
                .containsExactly("1|10");
        assertThat(table.scan(Projection.of(List.of()), Filter.ALL)).containsExactly("1");
    }

    /** Tells whether a scan returns no row beyond those that pass its filter. */
    protected boolean filtersExactly() {
        return false;
    }

    @Test
    void aScanReturnsAtLeastTheRowsThatPassItsFilter() throws IOException {
        String columns = "id long, _file string, seen timestamp";
        table.append(columns, "1|a|2024-01-01T00:00:00Z", "2|it's 😀|2024-01-03T00:00:00Z");
        table.append(columns, "3|null|null", "4|A|2024-01-02T00:00:00Z");
        DataType.Struct key = TestTable.schema("_file string");

        assertScanned(new Filter.IsNull("_file"), "3");
        assertScanned(new Filter.Before("seen", Instant.parse("2024-01-02T00:00:00Z")), "1");
        assertScanned(new Filter.Before("seen", Instant.parse("2024-01-02T00:00:00.000000001Z")), "1", "4");
        assertScanned(new Filter.RemovedBy(Removal.ofFiles(List.of("a", "it's 😀"))), "1", "2");
        assertScanned(new Filter.RemovedBy(Removal.ALL), "1", "2", "3", "4");
        assertScanned(
                new Filter.WithKeys(key, ANY_KEYS, () -> table.write(key, List.of(), List.of("A", "unknown"))), "4");
        assertThat(table.scan(Projection.ALL, new Filter.First(3))).hasSizeBetween(3, filtersExactly() ? 3 : 4);
    }

    private void assertScanned(Filter filter, String... ids) throws IOException {
        List<String> found = table.scan(Projection.of(List.of("id")), filter);
        assertThat(found).as("%s", filter).contains(ids).doesNotHaveDuplicates();
        if (filtersExactly()) {
            assertThat(found).as("%s", filter).hasSameSizeAs(ids);
        }
    }

    @Test
    void aScanFindsKeysThatAreWiderThanTheirColumn() throws IOException {
        table.append("id int", "1", "2");
        DataType.Struct key = TestTable.schema("id long");
        Filter wider =
                new Filter.WithKeys(key, ANY_KEYS, () -> table.write(key, List.of(), List.of("2", "5000000000")));

        assertThat(table.scan(Projection.ALL, wider)).contains("2");
    }

    @Test
    void theFilesOfAScanOutlastTheNextScan() throws IOException {
        table.append(ITEM, "1|a");
        StoredFiles first = target.scan(table.id(), Projection.of(List.of("name")), Filter.ALL);

        assertThat(table.rows()).containsExactly("1|a");
        assertThat(TestTable.rowsOf(first)).containsExactly("a");
    }

    // Optional abilities

    @Test
    void theTargetHasTheAbilitiesThatItsTestNames() {
        Stream<Class<?>> all = Stream.of(
                ValueLimits.class,
                StatementRunner.class,
                Queryable.class,
                ConnectionCheck.class,
                FileUpkeep.class,
                RowExpiry.class,
                HistoryEraser.class);
        assertThat(all.filter(type -> type.isInstance(target))).containsExactlyInAnyOrderElementsOf(abilities());
    }

    @Test
    void theLimitsOfATableOfOursLetOrdinaryValuesPass() throws IOException {
        ValueLimits limited = ability(ValueLimits.class);
        TableChange change =
                table.change(ITEM).describedBy("Items", itemAttributes()).build();
        Map<String, ValueLimit> limits = limited.limits(table.id(), change.definition());

        assertThat(limits.keySet()).isSubsetOf("id", "name");
        assertThat(limits.values()).allMatch(limit -> limit.ofNull() == null);
        assertThat(Optional.ofNullable(limits.get("id"))
                        .map(limit -> limit.ofLong(DataType.Scalar.LONG, Long.MAX_VALUE)))
                .isEmpty();
    }

    @Test
    void presqlRunsBeforeTheRowsChangeAndPostsqlAfter() throws IOException {
        StatementRunner runner = ability(StatementRunner.class);
        table.append(ITEM, "1|a", "2|b");
        String postsql = onTable("DELETE FROM %s WHERE id = 3");
        table.change(ITEM)
                .presql(onTable("DELETE FROM %s WHERE id = 1"))
                .postsql(postsql)
                .merging(UPSERT_BY_KEY, "id")
                .file("1|null", "2|null", "3|null")
                .lacking("name")
                .commit();
        assertThat(target.rowCount(table.id())).isEqualTo(runner.commitsPostsql() ? 2 : 3);

        runner.execute(List.of(postsql));
        assertThat(table.rows()).containsExactly("1|null", "2|b");
    }

    @Test
    void aPresqlThatFailsRefusesTheCommit() throws IOException {
        ability(StatementRunner.class);
        table.append("id long", "1");

        assertThat(target.commit(table.change(ITEM)
                        .presql("no such statement")
                        .file("2|b")
                        .build()))
                .isInstanceOfSatisfying(
                        CommitOutcome.Refused.class,
                        refused -> assertThat(refused.reason().code()).isEqualTo(ErrorCode.SQL_INVALID));
        target.discard(table.id(), TestTable.WRITER, 2);
        assertThat(table.rows()).containsExactly("1");
    }

    @Test
    void aQueryReadsAndCannotWrite() throws IOException {
        Queryable queryable = ability(Queryable.class);
        assertThat(queryable.columns(table.id())).isEmpty();
        table.append(ITEM, "1|a", "1|a", "1|a");
        Collected result = new Collected(new ArrayList<>());

        assertThat(queryable.columns(table.id())).contains(TestTable.schema(ITEM));
        queryable.sendFirst(table.id(), 2, result);
        queryable.query(onTable("SELECT count(*) AS n FROM %s"), result);
        assertThat(result.lines()).containsExactly("[id, name]", "[1, a]", "[1, a]", "[n]", "[3]");
        assertThatThrownBy(() -> queryable.query(onTable("DELETE FROM %s"), result))
                .isInstanceOf(AutoloadException.class);
        assertThat(target.rowCount(table.id())).isEqualTo(3);
    }

    private record Collected(List<String> lines) implements ResultReceiver {
        @Override
        public void start(List<ResultReceiver.Column> columns) {
            lines.add(columns.stream().map(ResultReceiver.Column::name).toList().toString());
        }

        @Override
        public boolean accept(List<@Nullable Object> row) {
            return lines.add(row.toString());
        }
    }

    @Test
    void aCheckOfTheConnectionCreatesNoTable() throws IOException {
        ability(ConnectionCheck.class).check();

        assertThat(table.describe()).isEmpty();
    }

    @Test
    void anExpiryOfRowsIsPlannedFirstAndThenCarriedOut() throws IOException {
        RowExpiry expiry = ability(RowExpiry.class);
        table.append("id long, seen timestamp", "1|2023-12-31T23:59:59Z", "2|2024-01-01T00:00:00Z", "3|null");
        UpkeepPlan plan = expiry.planExpiry(table.id(), "seen", TestTable.FIRST_LOAD, table.newFolder());

        assertThat(plan.count()).isEqualTo(1);
        assertThat(table.rows()).hasSize(3);
        plan.carryOut();
        assertThat(table.rows()).containsExactly("2|2024-01-01T00:00:00Z", "3|null");
        assertThat(table.describe().orElseThrow().lastNumber()).isEqualTo(1);
    }

    @Test
    void upkeepOfFilesChangesNoRowAndKeepsTheMarker() throws IOException {
        FileUpkeep upkeep = ability(FileUpkeep.class);
        table.append(ITEM, "1|a");
        table.append(ITEM, "2|b");
        upkeep.tidy(table.id());
        UpkeepPlan compaction = upkeep.planCompaction(table.id(), table.newFolder());
        compaction.carryOut();
        UpkeepPlan vacuum = upkeep.planVacuum(table.id(), Instant.now().plusSeconds(60));
        vacuum.carryOut();

        assertThat(compaction.count()).isEqualTo(2);
        assertThat(vacuum.count()).isPositive();
        assertThat(table.rows()).containsExactly("1|a", "2|b");
        assertThat(table.describe().orElseThrow().lastNumber()).isEqualTo(2);
    }

    @Test
    void erasingHistoryKeepsTheRowsAndTheMarker() throws IOException {
        HistoryEraser eraser = ability(HistoryEraser.class);
        table.append(ITEM, "1|secret");
        table.change(ITEM).removing(Removal.ALL).file("2|public").commit();

        eraser.eraseHistory(table.id());
        assertThat(eraser.eraseThoroughly(List.of(table.id(), newTable().id())))
                .noneMatch(place -> place.contains("free space"));
        assertThat(table.describe().orElseThrow().lastNumber()).isEqualTo(2);
        assertThat(table.rows()).containsExactly("2|public");
    }
}
