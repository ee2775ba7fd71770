package dev.autoload.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.arrival.WaitingFilesFixture;
import dev.autoload.directory.SpecStore;
import dev.autoload.directory.Targets;
import dev.autoload.directory.WorkFolder;
import dev.autoload.intake.Hold;
import dev.autoload.io.Location;
import dev.autoload.ledger.Outcome;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.progress.RunListener;
import dev.autoload.progress.TargetRetries;
import dev.autoload.spark.SparkEngine;
import dev.autoload.spec.Application;
import dev.autoload.table.TableOpener;
import dev.autoload.target.Removal;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoadBatchTest extends WaitingFilesFixture {
    private static final Problem TORN = ErrorCode.FILE_UNREADABLE.problem("It is torn.");

    @Test
    void filesAfterAFailureWaitUnderOnErrorStop() throws IOException {
        LoadBatch load = batchOf("onError: STOP", "item_1.csv", "item_2.csv", "item_3.csv");
        assertThat(load.filesBeforeStop()).isEmpty();

        load.items.get(1).fail(TORN);

        assertThat(load.filesBeforeStop().orElseThrow())
                .extracting(planned -> planned.identity().name())
                .containsExactly("item_1.csv", "item_2.csv");
    }

    @Test
    void aFailureOfTheLastFileLeavesTheBatchWhole() throws IOException {
        LoadBatch load = batchOf("onError: STOP", "item_1.csv", "item_2.csv");
        load.items.get(1).fail(TORN);

        assertThat(load.anyFailed()).isTrue();
        assertThat(load.filesBeforeStop()).isEmpty();
    }

    @Test
    void plainFilesGoOnAfterAFailure() throws IOException {
        LoadBatch load = batchOf("", "item_1.csv", "item_2.csv");
        load.items.get(0).fail(TORN);

        assertThat(load.filesBeforeStop()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"OVERWRITE, true", "APPEND, false"})
    void onlyAnOverwriteRemovesAllRows(String strategy, boolean removesAll) throws IOException {
        LoadBatch load = batchOf("writeStrategy: {type: " + strategy + "}", "item_1.csv");
        load.items.get(0).outcome = Outcome.LOADED;

        assertThat(load.removal()).isEqualTo(removesAll ? Removal.ALL : Removal.NONE);
    }

    @Test
    void aHoldNamesTheFileAsUnresolvedWillHaveIt() throws IOException {
        data.write("datasets/unresolved/shop/item_1.csv", "an earlier file");
        LoadItem item = batchOf("", "item_1.csv").items.get(0);

        item.hold(new Hold(ErrorCode.FILE_RESENT, "It may be a resend.", "To load it", ""), areas());

        assertThat(item.outcome).isEqualTo(Outcome.FAILED);
        assertThat(item.problem.message())
                .contains("shop/" + areas().freePath(Application.Area.UNRESOLVED, "shop", "item_1.csv", 1))
                .doesNotContain("shop/item_1.csv");
    }

    private LoadBatch batchOf(String metadata, String... names) throws IOException {
        data.write(
                "metadata/load/shop/item.sl.yml",
                "version: 1\ntable: {name: item, pattern: 'item.*', metadata: {" + metadata
                        + "}, attributes: [{name: id}]}\n");
        for (String name : names) {
            data.drop("shop/" + name, "id\n" + name + "\n");
        }
        SpecStore specs = new SpecStore(this::project, project());
        try (Targets targets = new Targets(new SparkEngine(specs.application()))) {
            TargetRetries retries = new TargetRetries(specs.application(), RunListener.NONE);
            return new LoadBatch(
                    new TableOpener(
                                    specs,
                                    ledger,
                                    targets,
                                    retries,
                                    log,
                                    new WorkFolder(Location.of(data.root().resolve("work")), specs.application()))
                            .open(ITEM),
                    plan());
        }
    }
}
