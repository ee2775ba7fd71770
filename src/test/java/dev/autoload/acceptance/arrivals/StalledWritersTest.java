package dev.autoload.acceptance.arrivals;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.acceptance.targets.LoadingContract;
import dev.autoload.support.DataDirectory;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files whose writer pauses for longer than {@code settleSeconds}. */
class StalledWritersTest {
    private static final String ITEM = "shop.item";
    private static final String DATED = "shop/item_20240101.csv";

    @TempDir
    Path root;

    private DataDirectory data;

    @BeforeEach
    void openDirectory() throws IOException {
        data = new DataDirectory(root);
        spec("APPEND");
    }

    private void spec(String strategy) throws IOException {
        data.spec(
                ITEM,
                "metadata: {settleSeconds: 0, lineage: true, writeStrategy: {type: " + strategy + "}}\n"
                        + LoadingContract.ID_AND_QTY);
    }

    private Path append(String file, String text) throws IOException {
        return Files.writeString(root.resolve("datasets/archive/" + file), text, StandardOpenOption.APPEND);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aFileWaitsForItsWriterAndNotForAReader() throws IOException {
        data.drop(DATED, "id,qty\n1,1").drop("shop/item_20240102.csv", "id,qty\n2,2\n");
        try (OutputStream writer = Files.newOutputStream(root.resolve("incoming/" + DATED), StandardOpenOption.APPEND);
                InputStream reader = Files.newInputStream(root.resolve("incoming/shop/item_20240102.csv"))) {
            assertThat(data.run().err())
                    .contains(DATED, "PID " + ProcessHandle.current().pid(), "open for writing");
            assertThat(data.rows(ITEM, "id, qty")).containsExactly("2|2");
            assertThat(reader.read()).isEqualTo('i');
            writer.write('0');
        }
        data.run();

        assertThat(data.rows(ITEM, "id, qty")).containsExactly("1|10", "2|2");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "shop/item_20240101.csv; APPEND",
                "shop/item.csv; APPEND",
                "shop/item.csv; OVERWRITE",
                "shop/item_20240101.csv; UPSERT_BY_KEY, key: [id]"
            })
    void aFileThatGrowsInTheArchiveEndsWithAllItsRowsOnce(String file, String strategy) throws IOException {
        spec(strategy);
        data.drop(file, "").run();
        append(file, "id,qty\n1,1\n2,2");
        data.run();
        append(file, "0\n3,3\n");

        assertThat(data.run().err()).contains("loaded again");
        assertThat(data.rows(ITEM, "id, qty")).containsExactly("1|1", "2|20", "3|3");
        assertThat(data.run().err()).doesNotContain("loaded again");
        data.run("rebuild", ITEM);
        assertThat(data.rows(ITEM, "id, qty")).containsExactly("1|1", "2|20", "3|3");
        assertThat(data.files("datasets/archive")).containsExactly(file);
    }

    @ParameterizedTest(name = "{0}, lineage {1}")
    @CsvSource({"item.csv, true", "item.csv, false", "item_20240102.csv, false"})
    void theRowsOfOtherFilesStayAlsoUnderTheSameName(String name, boolean lineage) throws IOException {
        data.edit(DataDirectory.specPath(ITEM), "lineage: true", "lineage: " + lineage);
        data.drop("shop/" + name.replace("02.", "01."), "id,qty\n1,1\n").run();
        List<String> first = data.files("datasets/archive");
        data.drop("shop/" + name, "id,qty\n2,2\n").run();
        for (String file : data.files("datasets/archive")) {
            if (!first.contains(file)) {
                append(file, "3,3\n");
            }
        }
        data.run();

        assertThat(data.rows(ITEM, "id")).containsExactly("1", "2", "3");
        data.run("rebuild", ITEM);
        assertThat(data.rows(ITEM, "id")).containsExactly("1", "2", "3");
    }

    @Test
    void aFileOfChangeEventsToo() throws IOException {
        String event =
                "{\"op\":\"c\",\"after\":{\"id\":%1$d},\"source\":{\"connector\":\"postgresql\",\"table\":\"k\",\"lsn\":%1$d}}\n";
        data.write(
                        "metadata/load/log/_config.sl.yml",
                        "version: 1\nload:\n  name: log\n  metadata: {settleSeconds: 0, changes: {qualifiedNames: false, keys: {k: [id]}}}\n")
                .drop("log/0001.jsonl", event.formatted(1))
                .run();
        append("log/0001.jsonl", event.formatted(2));
        data.run();
        assertThat(data.rows("log.k", "id")).containsExactly("1", "2");

        data.run("rebuild", "log.k");
        assertThat(data.rows("log.k", "id")).containsExactly("1", "2");
    }

    @Test
    void aCrashAfterTheMoveBackToStageDoublesNothing() throws IOException {
        data.drop("shop/item.csv", "id,qty\n1,1\n").run();
        Path staged = root.resolve("datasets/stage/shop/item.csv");
        Files.createDirectories(staged.getParent());
        Files.move(append("shop/item.csv", "2,2\n"), staged);
        data.run();

        assertThat(data.rows(ITEM, "id")).containsExactly("1", "2");
    }

    @Test
    void aFileThatWasEditedOrUnloadedStaysInTheArchive() throws IOException {
        data.drop(DATED, "id,qty\n1,1\n")
                .drop("shop/item_20240102.csv", "id,qty\n2,2\n")
                .run();
        data.run("unload", ITEM, "item_20240102.csv");
        append("shop/item_20240102.csv", "3,3\n");
        data.write("datasets/archive/" + DATED, "id,qty\n1,100\n").run();

        assertThat(data.rows(ITEM, "id, qty")).containsExactly("1|1");
    }

    @Test
    void aFileThatGrowsBehindManyLaterOnesIsLoadedAgainWithTheNextFile() throws IOException {
        growBehindAHundredLaterFiles(Duration.ofMinutes(1));

        data.drop("shop/item_101.csv", "id,qty\n101,1\n").run();

        assertThat(data.rows(ITEM, "id")).hasSize(103).doesNotHaveDuplicates().contains("500");
    }

    @Test
    void maintainFindsAFileThatGrewAfterALongPauseAndDoesNotExpireIt() throws IOException {
        growBehindAHundredLaterFiles(Duration.ofHours(2));
        data.write("metadata/application.sl.yml", "version: 1\napplication:\n  retention: {archive: 0 seconds}\n");

        assertThat(data.run("maintain").all()).contains("Its writer went on");
        data.run();

        assertThat(data.rows(ITEM, "id")).hasSize(102).doesNotHaveDuplicates().contains("500");
    }

    @Test
    void retentionKeepsAGrownFileThatCannotGoBackToStageYet() throws IOException {
        spec("APPEND");
        data.drop("shop/item_1.csv", "id,qty\n1,1\n").run();
        append("shop/item_1.csv", "2,1\n");
        data.write("datasets/stage/shop/item_1.csv", "id,qty\n3,1\n");
        data.write("metadata/application.sl.yml", "version: 1\napplication:\n  retention: {archive: 0 seconds}\n");

        assertThat(data.run("maintain", "--dry-run").all()).doesNotContain("would delete");
        data.run("maintain");

        assertThat(root.resolve("datasets/archive/shop/item_1.csv")).hasContent("id,qty\n1,1\n2,1\n");
    }

    private void growBehindAHundredLaterFiles(Duration pause) throws IOException {
        spec("APPEND");
        for (int id = 0; id <= 100; id++) {
            data.write("incoming/shop/item_" + id + ".csv", "id,qty\n" + id + ",1\n");
        }
        Files.setLastModifiedTime(
                root.resolve("incoming/shop/item_0.csv"),
                FileTime.from(Instant.now().minus(pause)));
        data.run();
        append("shop/item_0.csv", "500,1\n");
    }
}
