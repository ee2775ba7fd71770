package dev.autoload.acceptance.commands;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.io.Location;
import dev.autoload.progress.RunListener;
import dev.autoload.progress.RunListener.Step;
import dev.autoload.support.At;
import dev.autoload.support.Await;
import dev.autoload.support.ChildProcess;
import dev.autoload.support.DataDirectory.Result;
import dev.autoload.support.ItemsFixture;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WatchCommandTest extends ItemsFixture {
    WatchCommandTest(@TempDir Path folder) throws IOException {
        super(folder);
    }

    private final AtomicBoolean stop = new AtomicBoolean();
    private final AtomicLong looks = new AtomicLong();
    private final AtomicLong rounds = new AtomicLong();

    private CompletableFuture<Result> watch(RunListener inner, String... options) {
        RunListener observer = new RunListener() {
            @Override
            public void reached(Step step) {
                rounds.addAndGet(step == Step.STAGED ? 1 : 0);
                inner.reached(step);
            }

            @Override
            public boolean wantsStop() {
                looks.incrementAndGet();
                return stop.get();
            }
        };
        String[] args = Stream.concat(Stream.of("watch", "--interval", "0.01"), Stream.of(options))
                .toArray(String[]::new);
        return CompletableFuture.supplyAsync(() -> data.attempt(observer, args), task -> new Thread(task).start());
    }

    @AfterEach
    void stopWatching() {
        stop.set(true);
    }

    private Result stopped(CompletableFuture<Result> watch) throws Exception {
        stopWatching();
        assertThat(watch.get().exitCode()).as(watch.get().all()).isZero();
        return watch.get();
    }

    private void awaitArchived(String name) throws Exception {
        Await.until(name + " is archived", () -> Files.exists(path("datasets/archive/shop/" + name)));
    }

    private void idle() throws Exception {
        long start = looks.get();
        Await.until("the watcher goes on looking", () -> looks.get() > start + 100);
    }

    /** Whole, as the watcher may look at any moment. */
    private void save(String file, String text) throws IOException {
        Location.of(path(file)).replace(Location.Content.of(text));
    }

    @Test
    void loadsWhatLandsAndPrintsALineForEachRound() throws Exception {
        CompletableFuture<Result> watch = watch(RunListener.NONE, "--format", "json");
        drop(1);
        awaitArchived("item_1.csv");
        drop(2);
        awaitArchived("item_2.csv");
        idle();
        long busyRounds = rounds.get();
        idle();

        assertThat(rounds).hasValue(busyRounds);
        assertThat(stopped(watch).out().lines()).hasSize(2).allMatch(line -> line.contains("\"outcome\":\"LOADED\""));
        assertThat(ids()).containsExactly("1", "2");
    }

    @Test
    void outlastsBrokenSettingsAndSeesSpecEdits() throws Exception {
        CompletableFuture<Result> watch = watch(RunListener.NONE);
        drop(1);
        awaitArchived("item_1.csv");
        save(SETTINGS, "application: [");
        idle();
        save(SPEC, data.read(SPEC).replace("APPEND", "OVERWRITE"));
        drop(2);
        idle();
        assertThat(ids()).containsExactly("1");

        delete(SETTINGS);
        awaitArchived("item_2.csv");

        assertThat(stopped(watch).err()).containsOnlyOnce("application.sl.yml");
        assertThat(ids()).containsExactly("2");
    }

    @Test
    void tellsOfAFailingTableOnceAndLoadsItWhenItIsBack() throws Exception {
        Closeable blockade = block(TABLE_FOLDER);
        drop(1);
        CompletableFuture<Result> watch = watch(RunListener.NONE);
        Await.until("a second try", () -> rounds.get() >= 2);
        drop(2).drop("shop/other_1.csv", "a,b\n1,2\n");
        awaitArchived("other_1.csv");
        data.run("pipeline", "stop", ITEM);
        blockade.close();
        data.run("pipeline", "start", ITEM);
        awaitArchived("item_2.csv");

        assertThat(stopped(watch).err()).containsOnlyOnce("error: shop.item");
        assertThat(ids()).containsExactly("1", "2");
    }

    @Test
    void letsACommandInBetweenTheBatchesOfABacklog() throws Exception {
        set("maxFilesPerBatch: 1");
        drop(1, 2, 3);
        CompletableFuture<Result> command = new CompletableFuture<>();
        CompletableFuture<Result> watch = watch(At.step(Step.BATCH_DONE, () -> {
            new Thread(() -> command.complete(data.attempt(RunListener.NONE, "pipeline", "stop", ITEM))).start();
            Await.until("the command waits", () -> Files.exists(path("datasets/.autoload/knock")));
        }));

        assertThat(command.get(2, TimeUnit.MINUTES).exitCode()).isZero();
        assertThat(ids()).containsExactly("1");
        data.run("pipeline", "start", ITEM);
        awaitArchived("item_3.csv");
        stopped(watch);
        assertThat(ids()).containsExactly("1", "2", "3");
    }

    @Test
    void aRealProcessStopsCleanlyOnSigterm() throws Exception {
        set("maxFilesPerBatch: 1");
        drop(IntStream.rangeClosed(1, 30).toArray());
        try (ChildProcess watcher = ChildProcess.autoload(folder.resolve("watcher"), data, "watch")) {
            watcher.await("a first commit", () -> Files.exists(path(TABLE_FOLDER + "/_delta_log")));
            watcher.terminate();
            watcher.end(0);
        }

        assertThat(data.files("datasets/ingesting")).isEmpty();
        assertThat(ids()).hasSameSizeAs(data.files("datasets/archive"));
        assertThat(data.run().err()).doesNotContain("unfinished");
        assertThat(ids()).hasSize(30).doesNotHaveDuplicates();
    }
}
