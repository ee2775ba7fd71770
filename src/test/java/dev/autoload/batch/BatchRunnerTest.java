package dev.autoload.batch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.autoload.archive.Journal;
import dev.autoload.archive.ReplayFiles;
import dev.autoload.io.Location;
import dev.autoload.ledger.Batch;
import dev.autoload.progress.RunListener;
import dev.autoload.progress.RunListener.Step;
import dev.autoload.progress.TargetRetries;
import dev.autoload.spec.TableId;
import dev.autoload.support.LedgerFixture;
import dev.autoload.table.OpenTable;
import dev.autoload.table.TableOpener;
import dev.autoload.target.Removal;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class BatchRunnerTest {
    private static final TableId ORDERS = LedgerFixture.ORDERS;

    @RegisterExtension
    final LedgerFixture data = new LedgerFixture();

    private final List<Step> steps = new ArrayList<>();
    private final List<String> calls = new ArrayList<>();
    private final RunListener listener = new RunListener() {
        @Override
        public void reached(Step step) {
            steps.add(step);
        }
    };

    @BeforeEach
    void writeSpec() throws IOException {
        data.write(
                "metadata/load/shop/order.sl.yml",
                "version: 1\ntable: {name: order, pattern: 'order.*', attributes: [{name: id, type: long}]}\n");
        data.specs.reload();
    }

    @Test
    void takesAPlanThroughItsStepsInOrder() throws IOException {
        runner().execute(plan(Batch.Kind.UNLOAD, batch -> Optional.of(emptying(batch))));

        assertThat(steps)
                .containsExactly(
                        Step.CONVERTED,
                        Step.PREPARED,
                        Step.TARGET_COMMITTED,
                        Step.COMMIT_RECORDED,
                        Step.SPEC_WRITTEN,
                        Step.BATCH_DONE);
        assertThat(calls).containsExactly("recorded", "reported OptionalLong[0]");
        assertThat(marker())
                .isEqualTo(data.ledger.pipelines().get(ORDERS).lastBatch())
                .isPositive();
        assertThat(data.ledger.batches().unfinished()).isEmpty();
    }

    @Test
    void aDryRunPreparesAndReportsButRecordsNothing() throws IOException {
        new DryRun(data.workFolder, reporter()).execute(plan(Batch.Kind.UNLOAD, batch -> Optional.of(emptying(batch))));

        assertThat(calls).containsExactly("reported OptionalLong.empty");
        assertThat(table().stored()).isNull();
        assertThat(data.ledger.pipelines().all()).isEmpty();
    }

    @Test
    void aBatchThatIsGivenUpIsUndoneAndItsFolderDeleted() throws IOException {
        runner().execute(plan(Batch.Kind.LOAD, batch -> {
            batch.folder().resolve("part").replace(Location.Content.of("rows"));
            return Optional.empty();
        }));

        assertThat(steps).containsExactly(Step.UNDOING);
        assertThat(data.ledger.batches().unfinished()).isEmpty();
        assertThat(data.workFolder.location().list()).isEmpty();
    }

    @Test
    void aFailureWhileRecordingLeavesTheTableAlone() throws IOException {
        BatchPlan plan = plan(
                Batch.Kind.UNLOAD,
                batch -> Optional.of(new PreparedBatch(
                        batch.removing(Removal.ALL),
                        records -> {
                            throw new IOException("disk full");
                        },
                        growth -> calls.add("reported"))));

        assertThatThrownBy(() -> runner().execute(plan)).hasMessage("disk full");

        assertThat(calls).isEmpty();
        assertThat(table().stored()).isNull();
        assertThat(data.ledger.batches().unfinished()).isEmpty();
    }

    @Test
    void aRebuildIsNumberedAboveAMarkerThatTheLedgerDoesNotKnow() throws IOException {
        OpenTable table = table();
        OpenBatch forgotten = new OpenBatch(
                table,
                Batch.Kind.LOAD,
                50,
                Instant.EPOCH,
                List.of(),
                data.workFolder.newPath("batch"),
                OpenBatch.Need.ROWS);
        table.target().commit(forgotten.removing(Removal.ALL).change()).growthOrThrow();

        runner().execute(plan(Batch.Kind.REBUILD, batch -> Optional.of(emptying(batch))));

        assertThat(marker()).isEqualTo(51);
    }

    private PreparedBatch emptying(OpenBatch batch) {
        return new PreparedBatch(
                batch.removing(Removal.ALL),
                records -> calls.add("recorded"),
                growth -> calls.add("reported " + growth));
    }

    private BatchPlan plan(Batch.Kind kind, BatchPlan.Preparation preparation) throws IOException {
        return new BatchPlan(table(), kind, preparation);
    }

    private long marker() throws IOException {
        return table().stored().lastNumber();
    }

    private OpenTable table() throws IOException {
        return new TableOpener(data.specs, data.ledger, data.targets, retries(), data.log(), data.workFolder)
                .open(ORDERS);
    }

    private BatchRunner runner() {
        Journal journal = new Journal(data.specs.application(), data.ledger);
        SideFiles files = new SideFiles(
                data.specs, data.ledger, journal, data.corrections(), replayFiles(), data.log(), listener);
        BatchFinisher finisher =
                new BatchFinisher(data.ledger, data.targets, data.specs, files, data.log(), data.report, listener);
        return new BatchRunner(
                data.ledger,
                data.areas,
                data.workFolder,
                data.audit(listener),
                data.archiver(),
                files,
                finisher,
                retries(),
                reporter(),
                listener);
    }

    private BatchReporter reporter() {
        return new BatchReporter(data.report, data.specs.application(), replayFiles(), id -> Optional.empty());
    }

    private ReplayFiles replayFiles() {
        return new ReplayFiles(data.areas, data.ledger, data.log(), data.report, listener);
    }

    private TargetRetries retries() {
        return new TargetRetries(data.specs.application(), listener);
    }
}
