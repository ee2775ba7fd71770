package dev.autoload.target.delta;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.autoload.io.Location;
import dev.autoload.parquet.PartWriter;
import dev.autoload.spec.Application;
import dev.autoload.spec.TableId;
import dev.autoload.spec.project.Project;
import dev.autoload.target.CommitOutcome;
import dev.autoload.target.Filter;
import dev.autoload.target.LocalTables;
import dev.autoload.target.Merge;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.Projection;
import dev.autoload.target.RefusingEngine;
import dev.autoload.target.Removal;
import dev.autoload.target.TableChange;
import dev.autoload.target.TableDefinition;
import dev.autoload.target.UpkeepPlan;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import dev.autoload.type.Lineage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests what a Delta table answers from its log alone, with an engine that does no work on rows. */
class DeltaTargetTest {
    private static final TableId TABLE = new TableId("shop", "sale");
    private static final String WRITER = "test";
    private static final DataType.Struct SCHEMA = new DataType.Struct(List.of(
            new Field("id", DataType.Scalar.LONG),
            new Field("time", DataType.Scalar.TIMESTAMP),
            new Field(Lineage.FILE, DataType.Scalar.STRING)));

    @TempDir
    Path root;

    private DeltaTarget target;

    @BeforeEach
    void commitThreeFiles() throws IOException {
        Application application =
                Project.load(Location.of(root), null, Map.of(), Map.of()).application();
        target = new DeltaTarget(new LocalTables(application), new RefusingEngine());
        target.commit(change(1, Removal.NONE, rows("a.csv", 2))).growthOrThrow();
        target.commit(change(2, Removal.NONE, rows("b.csv", 500))).growthOrThrow();
        target.commit(change(3, Removal.NONE, rows(null, 30))).growthOrThrow();
    }

    @Test
    void aScanSkipsTheFilesThatItsFilterRulesOut() throws IOException {
        assertThat(batchesScanned(Filter.ALL)).containsExactly("b1", "b2", "b3");
        assertThat(batchesScanned(new Filter.IsNull(Lineage.FILE))).containsExactly("b3");
        assertThat(batchesScanned(new Filter.Before("time", Instant.ofEpochSecond(31))))
                .containsExactly("b1", "b3");
        assertThat(batchesScanned(new Filter.RemovedBy(Removal.ofFiles(List.of("b.csv")))))
                .contains("b2")
                .doesNotContain("b1");
    }

    @Test
    void theFirstRowsComeFromAsFewFilesAsHoldThem() throws IOException {
        assertThat(batchesScanned(new Filter.First(500))).containsExactly("b2");
        assertThat(batchesScanned(new Filter.First(501))).containsExactly("b2", "b3");
        assertThat(batchesScanned(new Filter.First(9999))).hasSize(3);
    }

    @Test
    void aScanHasOnlyTheProjectedColumns() throws IOException {
        assertThat(target.scan(TABLE, Projection.of(List.of("ID")), Filter.ALL)
                        .schema()
                        .fields())
                .extracting(Field::name)
                .containsExactly("id");
    }

    @Test
    void aCommitTellsByHowManyRowsTheTableGrew() throws IOException {
        assertThat(target.commit(change(4, Removal.ALL, rows("c.csv", 32))))
                .isEqualTo(new CommitOutcome.Committed(-500));
        assertThat(lastNumber()).isEqualTo(4);
    }

    @Test
    void aRefusedChangeLeavesTheRowsAndTheMarker() throws IOException {
        TableChange merge = change(4, Removal.NONE, rows("c.csv", 1), Merge.ofChanges(List.of("id")));

        CommitOutcome outcome = target.commit(merge);

        assertThat(outcome).isInstanceOf(CommitOutcome.Refused.class);
        assertThatThrownBy(outcome::growthOrThrow).hasMessageContaining(RefusingEngine.REASON);
        assertThat(target.rowCount(TABLE)).isEqualTo(532);
        assertThat(lastNumber()).isEqualTo(3);
    }

    @Test
    void aFailureOfTheStorageLeavesTheOutcomeUnknown() throws IOException {
        ParquetFiles lost = rows("c.csv", 1);
        lost.files().get(0).file().delete();

        CommitOutcome outcome = target.commit(change(4, Removal.NONE, lost));

        assertThat(outcome).isInstanceOf(CommitOutcome.Unknown.class);
        assertThatThrownBy(outcome::growthOrThrow).isInstanceOf(NoSuchFileException.class);
        assertThat(lastNumber()).isEqualTo(3);
    }

    @Test
    void planningChangesNothingAndTheVacuumThenDeletesWhatWasPlanned() throws IOException {
        target.commit(change(4, Removal.ALL, rows("c.csv", 1))).growthOrThrow();
        target.commit(change(5, Removal.NONE, rows("d.csv", 1))).growthOrThrow();
        List<Path> before = storedFiles();

        UpkeepPlan vacuum = target.planVacuum(TABLE, Instant.MAX);

        assertThat(target.planCompaction(TABLE, workFolder()).count()).isEqualTo(2);
        assertThat(storedFiles()).isEqualTo(before);

        vacuum.carryOut();

        assertThat(before.stream().filter(Files::notExists).count())
                .isEqualTo(vacuum.count())
                .isEqualTo(3 + 4);
        assertThat(target.rowCount(TABLE)).isEqualTo(2);
    }

    @Test
    void noRowIsReadToLearnThatNoneHasExpired() throws IOException {
        assertThat(target.planExpiry(TABLE, "time", Instant.ofEpochSecond(1), workFolder()))
                .isEqualTo(UpkeepPlan.NOTHING);
    }

    private List<String> batchesScanned(Filter filter) throws IOException {
        return target.scan(TABLE, Projection.ALL, filter).locations().stream()
                .map(file -> file.name().substring(0, 2))
                .sorted()
                .toList();
    }

    private long lastNumber() throws IOException {
        return target.describe(TABLE, WRITER).orElseThrow().lastNumber();
    }

    private List<Path> storedFiles() throws IOException {
        try (Stream<Path> files = Files.walk(root.resolve("datasets"))) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }

    private Location workFolder() {
        return Location.of(root).resolve("work");
    }

    /** Writes rows whose time is as many seconds after the epoch as there are rows. */
    private ParquetFiles rows(@Nullable String file, int count) throws IOException {
        try (PartWriter writer = new PartWriter(SCHEMA, List.of(), workFolder())) {
            for (long id = 0; id < count; id++) {
                writer.writeRow(Arrays.asList(id, Instant.ofEpochSecond(count), file));
            }
            return new ParquetFiles(SCHEMA, writer.finish());
        }
    }

    private TableChange change(long number, Removal removal, ParquetFiles incoming) {
        return change(number, removal, incoming, null);
    }

    private TableChange change(long number, Removal removal, ParquetFiles incoming, @Nullable Merge merge) {
        return new TableChange(
                TABLE,
                WRITER,
                number,
                TableDefinition.plain(SCHEMA),
                removal,
                incoming,
                merge,
                List.of(),
                List.of(),
                workFolder());
    }
}
