package dev.autoload.acceptance.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.io.FileInfo;
import dev.autoload.io.Location;
import dev.autoload.io.Location.Content;
import dev.autoload.support.ChildProcess;
import dev.autoload.support.DataDirectory;
import dev.autoload.support.SeaweedFs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("servers")
class ClusterTest {
    private static final int FILES = 4;
    private static final int ROWS_PER_FILE = 300_000;
    private static final String SETTINGS = """
                driver.host: 127.0.0.1
                driver.bindAddress: 127.0.0.1
                executor.extraJavaOptions: -XX:TieredStopAtLevel=1
                sql.shuffle.partitions: 2
            """;

    @TempDir
    static Path shared;

    private static SparkCluster cluster;
    private static Installation autoload;

    @TempDir
    Path root;

    @BeforeAll
    static void start() throws Exception {
        cluster = new SparkCluster(shared.resolve("spark"));
        cluster.startMaster();
        cluster.startWorker(shared.resolve("steady"));
        autoload = Installation.in(shared.resolve("autoload"));
    }

    @AfterAll
    static void stop() {
        cluster.close();
    }

    @Test
    void theTableIsExactWhenAWorkerDiesDuringTheLoad() throws Exception {
        DataDirectory data = onCluster("");
        for (int file = 0; file < FILES; file++) {
            StringBuilder rows = new StringBuilder("id,note\n");
            for (int id = file * ROWS_PER_FILE; id < (file + 1) * ROWS_PER_FILE; id++) {
                rows.append(id)
                        .append(",\"the note of sale, number ")
                        .append(id)
                        .append("\"\n");
            }
            data.drop("shop/sale_" + file + ".csv", rows.toString());
        }
        data.drop("shop/store.xml", "<stores><store><id>1</id></store><store><id>2</id></store></stores>");
        Path doomed = shared.resolve("doomed");
        ChildProcess worker = cluster.startWorker(doomed);
        worker.await("the worker", () -> worker.output().contains("Successfully registered"));

        try (ChildProcess load = autoload.start(data, "--parallel", "1")) {
            load.await("a task of the load on the second worker", () -> hasWorkFile("part-") && isInATask(doomed));
            worker.close();
            load.end(0);
        }

        assertThat(data.read("datasets/.autoload/autoload.log")).contains("Lost executor");
        assertThat(isInATask(doomed)).as("killed in the middle of a task").isTrue();
        assertThat(data.rows("shop.sale", "id").stream()
                        .mapToLong(Long::parseLong)
                        .sorted()
                        .toArray())
                .isEqualTo(LongStream.range(0, FILES * ROWS_PER_FILE).toArray());
        assertThat(data.rows("shop.store", "id")).containsExactly("1", "2");
        assertThat(data.files("datasets/archive")).hasSize(FILES + 1);
        assertShippedJustWhatSparkLacks();
    }

    @Test
    void anUpsertIsExactWhenAWorkerDiesDuringTheMerge() throws Exception {
        int stored = FILES * ROWS_PER_FILE;
        DataDirectory data = new DataDirectory(root).spec("shop.sale", """
        metadata: {writeStrategy: {type: UPSERT_BY_KEY, key: [id]}}
        attributes: [{name: id, type: long}, {name: version, type: long}]
        """);
        data.drop("shop/sale_1.csv", sales(LongStream.range(0, stored), 1)).run();
        onCluster("").drop("shop/sale_2.csv", sales(LongStream.range(0, stored).map(half -> 2 * half), 2));
        Path doomed = shared.resolve("doomed-in-a-merge");
        ChildProcess worker = cluster.startWorker(doomed);
        worker.await("the worker", () -> worker.output().contains("Successfully registered"));

        try (ChildProcess load = autoload.start(data)) {
            load.await("a task of the merge on the second worker", () -> hasWorkFile("sorted-") && isInATask(doomed));
            worker.close();
            load.end(0);
        }

        assertThat(data.read("datasets/.autoload/autoload.log")).contains("Lost executor");
        assertThat(data.rows("shop.sale", "id * 10 + version").stream()
                        .mapToLong(Long::parseLong)
                        .sorted()
                        .toArray())
                .isEqualTo(LongStream.range(0, 2L * stored)
                        .filter(id -> id < stored || id % 2 == 0)
                        .map(id -> id * 10 + 2 - id % 2)
                        .toArray());
    }

    private static String sales(LongStream ids, int version) {
        return ids.mapToObj(id -> id + "," + version).collect(Collectors.joining("\n", "id,version\n", "\n"));
    }

    @Test
    void sparkSubmitRunsMergesAndScriptsOnS3() throws Exception {
        try (SeaweedFs s3 = new SeaweedFs(shared.resolve("s3"))) {
            DataDirectory data = new DataDirectory(root)
                    .write("metadata/application.sl.yml", SeaweedFs.application("all", s3.port()) + SETTINGS)
                    .spec("shop.item", """
                            metadata:
                              withHeader: true
                              separator: ","
                              fileOrder: NAME
                              writeStrategy: {type: UPSERT_BY_KEY, key: [id]}
                            postsql: ["DELETE FROM shop.item WHERE id = 9"]
                            attributes:
                              - {name: id, type: long}
                              - {name: price, type: long}
                              - {name: twice, type: long, script: "price * 2"}
                            """);
            s3.at("all/incoming/shop/item_1.csv").replace(Content.of("id,price\n1,10\n2,20\n"));
            s3.at("all/incoming/shop/item_2.csv").replace(Content.of("id,price\n1,11\n9,90\n"));
            s3.at("all/incoming/shop/notes.pdf").replace(Content.of("%PDF"));
            Path lib = autoload.jar().getParent();

            DataDirectory.Result result = cluster.start(
                            "org.apache.spark.deploy.SparkSubmit",
                            "--master",
                            cluster.url(),
                            "--conf",
                            "spark.serializer=org.apache.spark.serializer.KryoSerializer",
                            "--conf",
                            "spark.databricks.delta.snapshotPartitions=1",
                            "--jars",
                            lib + "/*.jar," + lib + "/ext/*.jar",
                            autoload.jar().toString(),
                            "--root",
                            data.root().toString(),
                            "--format",
                            "json")
                    .end(1);

            assertThat(result.out())
                    .startsWith("{")
                    .contains("FILE_UNSUPPORTED")
                    .hasLineCount(1);
            assertThat(s3.table("all/datasets/shop.db/item").rows("id, price, twice"))
                    .containsExactly("1|11|22", "2|20|40");
            assertThat(s3.keys("all/datasets/archive/shop")).containsExactly("item_1.csv", "item_2.csv");
            assertThat(result.all()).doesNotContain(SeaweedFs.SECRET);
            assertThat(executorLogs(shared.resolve("steady")))
                    .contains("Finished task")
                    .doesNotContain(SeaweedFs.SECRET);
            assertShippedJustWhatSparkLacks();
        }
    }

    @Test
    void filesWaitWhenTheClusterHasNoRoom() throws Exception {
        DataDirectory data = onCluster("    executor.memory: 64g\n    autoload.executorWait: 2s\n")
                .drop("shop/sale.csv", "id,n\n1,2\n");

        assertThat(autoload.start(data).end(1).err()).contains(cluster.url(), "gave no executor in time");
        assertThat(data.files("datasets/stage")).containsExactly("shop/sale.csv");
    }

    private DataDirectory onCluster(String moreSettings) throws IOException {
        return new DataDirectory(root)
                .write(
                        "metadata/application.sl.yml",
                        "version: 1\napplication:\n  spark:\n    master: " + cluster.url() + "\n" + SETTINGS
                                + moreSettings);
    }

    private static void assertShippedJustWhatSparkLacks() throws IOException {
        assertThat(filesIn(shared.resolve("steady")).stream().map(FileInfo::name))
                .contains("autoload.jar", Installation.EXTENSION)
                .anyMatch(name -> name.startsWith("woodstox"))
                .noneMatch(name -> name.startsWith("duckdb"))
                .doesNotContainAnyElementsOf(cluster.jars());
    }

    private boolean hasWorkFile(String prefix) throws IOException {
        return filesIn(root.resolve("datasets/.autoload/work")).stream()
                .anyMatch(file -> file.name().startsWith(prefix));
    }

    /** Stage 0 only shows that the cluster answers. */
    private static boolean isInATask(Path worker) throws IOException {
        String log = executorLogs(worker);
        int running = log.lastIndexOf("Running task");
        return running > log.lastIndexOf("Finished task") && log.indexOf("in stage 0.0", running) < 0;
    }

    private static String executorLogs(Path worker) throws IOException {
        StringBuilder logs = new StringBuilder();
        for (FileInfo file : filesIn(worker)) {
            if (file.name().equals("stderr")) {
                logs.append(file.location().readText());
            }
        }
        return logs.toString();
    }

    private static List<FileInfo> filesIn(Path folder) throws IOException {
        return Location.of(folder).walk();
    }
}
