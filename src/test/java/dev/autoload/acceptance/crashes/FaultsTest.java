package dev.autoload.acceptance.crashes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.autoload.io.Location;
import dev.autoload.progress.RunListener;
import dev.autoload.progress.RunListener.Step;
import dev.autoload.support.At;
import dev.autoload.support.CrashHarness;
import dev.autoload.support.CrashScenario;
import dev.autoload.support.DataDirectory;
import dev.autoload.support.DataDirectory.Result;
import dev.autoload.support.Halts;
import dev.autoload.support.ItemsFixture;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Disks, folders, targets and files that fail under a run. */
class FaultsTest extends ItemsFixture {
    FaultsTest(@TempDir Path folder) throws IOException {
        super(folder);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"stage", "ingesting", "archive", "replay", "unresolved", "shop.db", "shop.db/item", "audit.db"})
    void aFolderThatCannotBeWrittenLosesAndDoublesNothing(String blocked) throws IOException {
        drop(1).run();
        data.drop("shop/item_2.csv", "id,qty\n2,1\nx,1\n").drop("shop/item_3.csv", "id,qty\ny,1\n");
        Closeable blockade = block("datasets/" + blocked);
        Result failed = data.run(1);
        blockade.close();
        assertThat(failed.err())
                .contains(blocked.replaceFirst("/.*", ""))
                .doesNotContain("fault in Autoload", "was deleted");

        data.attempt(RunListener.NONE);
        drop(1).run();

        assertThat(ids()).containsExactly("1", "2");
        assertThat(audited())
                .containsExactly("item_1.csv|DUPLICATE", "item_1.csv|LOADED", "item_2.csv|LOADED", "item_3.csv|FAILED");
        assertThat(data.rows("audit.rejected", "record")).containsExactly("x,1", "y,1");
        assertThat(data.files("datasets/replay")).containsExactly("shop/item_2.replay.csv");
        assertThat(data.files("datasets/unresolved")).contains("shop/item_3.csv");
        assertThat(data.files("datasets/ingesting")).isEmpty();
    }

    @Test
    void aFailureAfterTheCommitSaysThatTheRowsAreIn() throws IOException {
        data.drop("shop/item_1.csv", "id,qty\n1,1\nx,1\n");

        assertThat(data.attempt(At.step(Step.TARGET_COMMITTED, () -> data.write("datasets/replay", "")))
                        .all())
                .contains("The batch is in the table")
                .doesNotContain("waiting");
    }

    @Test
    void aDiskThatFillsAtAnyPointLosesAndDoublesNothing() throws Exception {
        Path disk = Files.createDirectory(folder.resolve("disk"));
        assumeTrue(
                succeeds("mount", "-t", "tmpfs", "-o", "size=2m", "tmpfs", disk.toString()),
                "needs the right to mount");
        try {
            CrashScenario.APPEND.prepare(data);
            CrashHarness.copy(data.root(), folder.resolve("clean"));
            new DataDirectory(folder.resolve("clean")).run();
            Map<String, List<String>> clean = CrashHarness.stateOf(CrashHarness.DELTA, folder.resolve("clean"));
            int failures = 0;
            for (int free = 0, exitCode = 1; exitCode != 0; free += 24_576) {
                DataDirectory copy = new DataDirectory(disk.resolve("data")).with("SL_RETRIES", "0");
                CrashHarness.copy(data.root(), copy.root());
                Path ballast = Files.write(
                        disk.resolve("ballast"),
                        new byte[(int) Files.getFileStore(disk).getUsableSpace() - free]);
                Result full = copy.attempt(RunListener.NONE);
                Files.delete(ballast);
                exitCode = full.exitCode();
                failures += exitCode;

                assertThat(full.err()).doesNotContain("fault in Autoload");
                copy.run();
                assertThat(CrashHarness.stateOf(CrashHarness.DELTA, copy.root()))
                        .as("%d bytes free%n%s", free, full.all())
                        .isEqualTo(clean);
                Location.of(copy.root()).deleteTree();
            }
            assertThat(failures).isGreaterThan(3);
        } finally {
            assertThat(succeeds("umount", "-l", disk.toString())).isTrue();
        }
    }

    private static boolean succeeds(String... command) throws InterruptedException {
        try {
            return new ProcessBuilder(command).start().waitFor() == 0;
        } catch (IOException noSuchCommand) {
            return false;
        }
    }

    @Test
    void aTargetThatIsDownIsTriedAFewTimesAndThenItsFilesWait() throws IOException {
        drop(1).run();
        drop(2).drop("shop/other_1.csv", "a,b\n1,2\n").with("SL_RETRIES", "2");
        Closeable blockade = block(TABLE_FOLDER);

        assertThat(data.run(1, "--format", "json").out()).contains("TARGET_UNAVAILABLE");
        assertThat(data.files("datasets/stage")).containsExactly("shop/item_2.csv");
        assertThat(data.rows("shop.other", "a")).containsExactly("1");
        blockade.close();
        data.run();
        assertThat(ids()).containsExactly("1", "2");
    }

    @Test
    void aSecondFileOfOneNameWaitsForTheFirstWhoseFateIsUnknown() throws IOException {
        drop(1).run();
        List<Closeable> blockade = new ArrayList<>();
        assertThat(drop(2).attempt(At.step(Step.PREPARED, () -> blockade.add(block(TABLE_FOLDER))))
                        .exitCode())
                .isEqualTo(1);
        data.drop("shop/item_2.csv", "id,qty\n3,1\n").run(1);
        blockade.get(0).close();

        data.run();

        assertThat(ids()).containsExactly("1", "3");
    }

    @ParameterizedTest
    @CsvSource({"STAGED, stage", "BATCH_OPENED, stage", "FILES_CLAIMED, ingesting"})
    void aFileThatVanishesCostsNoOtherFile(Step step, String area) throws IOException {
        Result result = drop(1, 2).attempt(At.step(step, () -> delete("datasets/" + area + "/shop/item_1.csv")));
        data.run();

        assertThat(result.err()).doesNotContain("fault in Autoload");
        assertThat(ids()).containsExactly("2");
        assertThat(audited()).containsExactly("item_2.csv|LOADED");
    }

    @Test
    void aMarkerThatOutlivesItsFileDoesNotVouchForTheNext() throws IOException {
        data.write("metadata/load/shop/_config.sl.yml", "version: 1\nload: {name: shop, metadata: {ack: ok}}\n");
        At ending = At.step(Step.STAGED, () -> {
            throw new IOException("the run ends here");
        });
        assertThatThrownBy(() -> drop(1).drop("shop/item_1.ok", "").attempt(ending))
                .hasRootCauseMessage("the run ends here");
        assertThat(data.files("incoming")).containsExactly("shop/item_1.ok");

        data.drop("shop/item_1.csv", "id,qty\n2,").run();

        assertThat(ids()).containsExactly("1");
        assertThat(data.files("incoming")).containsExactly("shop/item_1.csv");
    }

    private At growing(Step step) {
        return At.step(
                step,
                () -> Files.writeString(
                        path("datasets/ingesting/shop/item_1.csv"), "2,1\n", StandardOpenOption.APPEND));
    }

    @Test
    void aFileThatGrowsWhileItIsReadWaitsAndLoadsWhole() throws IOException {
        assertThat(drop(1).attempt(growing(Step.FILES_CLAIMED)).err()).contains("changed or vanished");
        data.run();

        assertThat(ids()).containsExactly("1", "2");
    }

    @ParameterizedTest
    @EnumSource(names = {"TARGET_COMMITTED", "AUDITED"})
    void aFileThatGrowsAfterItsCommitIsKeptEvenWithArchivingOff(Step step) throws IOException {
        assertThat(drop(1).with("SL_ARCHIVE", "false").attempt(growing(step)).err())
                .contains("writer went on");
        data.attempt(RunListener.NONE, "retry");

        assertThat(ids()).containsExactly("1", "2");
    }

    @Test
    void aTruncatedGzipLoadsNoRowUntilItIsMendedAndRetried() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (GZIPOutputStream gzip = new GZIPOutputStream(bytes)) {
            gzip.write(IntStream.range(100, 50_100)
                    .mapToObj(id -> id + ",1\n")
                    .collect(Collectors.joining("", "id,qty\n", ""))
                    .getBytes(StandardCharsets.UTF_8));
        }
        drop(2).drop("shop/item_1.csv.gz", Arrays.copyOf(bytes.toByteArray(), bytes.size() - 100))
                .run(1);
        assertThat(ids()).containsExactly("2");
        assertThat(data.read("datasets/unresolved/shop/item_1.csv.gz.why.txt")).contains("FILE_UNREADABLE");

        Files.write(path("datasets/unresolved/shop/item_1.csv.gz"), bytes.toByteArray());
        data.run("retry");

        assertThat(data.rows(ITEM, "count(*)")).containsExactly("50001");
        assertThat(data.files("datasets/unresolved")).isEmpty();
    }

    @Test
    void whatAKilledRunLeftHalfWrittenIsRemoved() throws Exception {
        drop(1).run();
        drop(2);
        Halts.run(folder, List.of(new Halts.Halt(data.root(), Step.PREPARED, List.of())));
        String draft = "/.autoload-0123456789abcdef.tmp";
        List<String> leftovers = List.of(
                TABLE_FOLDER + "/b3-part.parquet",
                TABLE_FOLDER + "/v1-part.parquet",
                TABLE_FOLDER + "/_delta_log" + draft,
                "datasets/audit.db/audit/_delta_log" + draft,
                "datasets/replay/shop" + draft,
                "metadata/load/shop" + draft);
        for (String leftover : leftovers) {
            data.write(leftover, "half");
        }
        assertThat(data.files("datasets/.autoload/work")).isNotEmpty();

        assertThat(data.run().err()).contains("batch 3 unfinished");

        assertThat(data.files("")).doesNotContainAnyElementsOf(leftovers).noneMatch(file -> file.contains("/work/"));
        assertThat(ids()).containsExactly("1", "2");
    }
}
