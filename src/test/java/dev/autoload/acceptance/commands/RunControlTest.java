package dev.autoload.acceptance.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.autoload.progress.RunListener;
import dev.autoload.progress.RunListener.Step;
import dev.autoload.support.At;
import dev.autoload.support.Await;
import dev.autoload.support.ChildProcess;
import dev.autoload.support.DataDirectory.Result;
import dev.autoload.support.ItemsFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Overlapping runs, stops, failed files, and the settings that pace a run. */
class RunControlTest extends ItemsFixture {
    RunControlTest(@TempDir Path folder) throws IOException {
        super(folder);
    }

    @Test
    void aSecondRunExitsWithThreeOrWaits() throws Exception {
        List<CompletableFuture<Result>> waiting = new ArrayList<>();
        Result first = drop(1).attempt(At.step(Step.PREPARED, () -> {
            assertThat(drop(2).run(3).err()).contains("Another run");
            ChildProcess.autoload(folder.resolve("other"), data).end(3);
            assertThat(data.files("incoming")).containsExactly("shop/item_2.csv");
            Files.delete(path("datasets/.autoload/knock"));
            waiting.add(CompletableFuture.supplyAsync(() -> data.run("--wait", "600")));
            Await.until("the run waits", () -> Files.exists(path("datasets/.autoload/knock")));
        }));

        assertThat(first.exitCode()).isZero();
        assertThat(waiting.get(0).get().out()).contains(ITEM);
        assertThat(ids()).containsExactly("1", "2");
    }

    @Test
    void aStopBeforeTheCommitPutsTheFilesBack() throws IOException {
        assertThat(drop(1).attempt(At.stop(Step.FILES_CLAIMED)).exitCode()).isEqualTo(1);

        assertThat(data.files("datasets/stage")).containsExactly("shop/item_1.csv");
        assertThat(path(TABLE_FOLDER)).doesNotExist();
    }

    @Test
    void aStopDuringTheCommitFinishesThatBatchAndNoOther() throws IOException {
        set("maxFilesPerBatch: 2");
        drop(1, 2, 3, 4, 5).attempt(At.stop(Step.PREPARED));
        assertThat(data.files("datasets/archive")).containsExactly("shop/item_1.csv", "shop/item_2.csv");

        data.run();

        assertThat(ids()).containsExactly("1", "2", "3", "4", "5");
        assertThat(data.table(ITEM).commits()).isEqualTo(3);
    }

    @Test
    void aFileThatChangedWithinSettleSecondsIsLeft() throws IOException {
        set("settleSeconds: 3600");

        assertThat(drop(1).write("incoming/shop/item_2.csv", "id,qty\n2,1\n")
                        .run()
                        .err())
                .contains("settleSeconds");

        assertThat(ids()).containsExactly("1");
        assertThat(data.files("incoming")).containsExactly("shop/item_2.csv");
    }

    private void failSecondOfThree() throws IOException {
        drop(1).drop("shop/item_2.csv", "id,qty\nx,1\n");
        drop(3).run(1);
    }

    @Test
    void underSkipLaterFilesLoadAndTheFailedOneCanBeDismissed() throws IOException {
        failSecondOfThree();
        data.run("dismiss", "item_2.csv");

        assertThat(ids()).containsExactly("1", "3");
        assertThat(data.files("datasets/archive")).hasSize(3);
        assertThat(data.files("datasets/unresolved")).isEmpty();
    }

    @Test
    void underStopLaterFilesWaitUntilTheFailedOneIsSkipped() throws IOException {
        set("onError: STOP");
        failSecondOfThree();
        assertThat(data.run(1).err()).contains("autoload pipeline skip shop.item");
        assertThat(ids()).containsExactly("1");

        data.run("pipeline", "skip", ITEM);
        data.run();

        assertThat(ids()).containsExactly("1", "3");
        data.run(2, "pipeline", "skip", ITEM);
    }

    @Test
    void startTriesTheMendedFileAgain() throws IOException {
        set("onError: STOP");
        failSecondOfThree();

        data.edit("datasets/unresolved/shop/item_2.csv", "x", "2").run("pipeline", "start", ITEM);
        data.run();

        assertThat(ids()).containsExactly("1", "2", "3");
    }

    @Test
    void aStoppedPipelineKeepsItsFilesWaitingWithoutFailing() throws IOException {
        data.run("pipeline", "stop", ITEM);
        drop(1).run();
        assertThat(path(TABLE_FOLDER)).doesNotExist();

        data.run("pipeline", "start", ITEM);
        data.run();

        assertThat(ids()).containsExactly("1");
    }

    @Test
    void tablesLoadAtOnceAndEachInOrder() throws IOException {
        data.write(SETTINGS, "version: 1\napplication:\n  metadata: {maxFilesPerBatch: 1}\n");
        List<String> tables = List.of("a", "b", "c");
        for (int file = 1; file <= 3; file++) {
            for (String table : tables) {
                data.drop("shop/" + table + "_" + file + ".csv", "id,qty\n" + file + ",1\n");
            }
        }
        Phaser together = new Phaser(tables.size());
        RunListener meeting = new RunListener() {
            @Override
            public void reached(Step step) {
                if (step == Step.PREPARED) {
                    assertThatCode(() -> together.awaitAdvanceInterruptibly(together.arrive(), 2, TimeUnit.MINUTES))
                            .doesNotThrowAnyException();
                }
            }
        };

        assertThat(data.attempt(meeting, "--parallel", "3").exitCode()).isZero();

        for (String table : tables) {
            assertThat(data.rows("shop." + table, "id, rank() OVER (ORDER BY _batch_id)"))
                    .containsExactly("1|1", "2|2", "3|3");
        }
    }
}
