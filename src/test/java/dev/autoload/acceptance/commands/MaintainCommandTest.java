package dev.autoload.acceptance.commands;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.autoload.support.DataDirectory;
import dev.autoload.support.DataDirectory.Result;
import dev.autoload.support.ItemsFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MaintainCommandTest extends ItemsFixture {
    MaintainCommandTest(@TempDir Path folder) throws IOException {
        super(folder);
    }

    private static final String LOG = TABLE_FOLDER + "/_delta_log";

    private DataDirectory retain(String retention) throws IOException {
        return data.write(SETTINGS, "version: 1\napplication:\n  retention: {" + retention + "}\n");
    }

    /** Makes all that is in the table's folder a year old. */
    private void age() throws IOException {
        for (String file : data.files(TABLE_FOLDER)) {
            Files.setLastModifiedTime(
                    path(TABLE_FOLDER).resolve(file),
                    FileTime.from(Instant.now().minus(Duration.ofDays(365))));
        }
    }

    private List<String> dataFiles() throws IOException {
        return data.files(TABLE_FOLDER).stream()
                .filter(file -> !file.startsWith("_"))
                .toList();
    }

    @Test
    void compactsInOneCommitThatChangesNoRowAndDeletesNothing() throws IOException {
        set("maxFilesPerBatch: 1").edit(SPEC, "id, type: long", "id, type: long, comment: the key");
        drop(1, 2).run();
        drop(3).run();
        JsonNode metadata = data.table(ITEM).metadata();
        age();
        List<String> before = data.files("datasets");
        assertThat(data.run("maintain", "--dry-run").out()).contains("shop.item: would compact 3 small files");
        assertThat(data.files("datasets")).isEqualTo(before);

        assertThat(data.run("maintain").out())
                .contains("shop.item: compacted 3 small files", "audit.audit: compacted 2");

        assertThat(data.files("datasets")).containsAll(before);
        assertThat(data.table(ITEM).commits()).isEqualTo(4);
        assertThat(data.table(ITEM).metadata()).isEqualTo(metadata);
        assertThat(data.read(LOG + "/00000000000000000003.json"))
                .contains("\"dataChange\":false")
                .doesNotContain("\"dataChange\":true");
        assertThat(data.table(ITEM).liveFiles())
                .singleElement()
                .satisfies(file -> assertThat(file.path("stats").asText()).contains("\"numRecords\":3", "item_3.csv"));
        assertThat(data.run("maintain").out()).contains("Nothing to compact");
        drop(1).drop("shop/item_2.csv", "id,qty\n7,1\n").run();
        assertThat(ids()).containsExactly("1", "3", "7");
    }

    @Test
    void compactsEachPartitionByItselfAndOnlyWhatIsInScope() throws IOException {
        set("sink: {partition: [qty]}");
        drop(1).run();
        data.drop("shop/item_2.csv", "id,qty\n2,1\n3,2\n").run();

        assertThat(data.run("maintain", "--tables", "item", "--format", "json").out())
                .contains("\"COMPACTED_FILES\",\"count\":2")
                .doesNotContain("audit");

        assertThat(data.table(ITEM).liveFiles())
                .map(file -> file.at("/partitionValues/qty").asText())
                .containsExactlyInAnyOrder("1", "2");
        assertThat(ids()).containsExactly("1", "2", "3");
    }

    @Test
    void historyStaysUntilARetentionEndsIt() throws IOException {
        data.edit(SPEC, "APPEND", "OVERWRITE");
        drop(IntStream.range(0, 12).toArray()).run();
        age();
        drop(IntStream.range(12, 22).toArray()).run();
        data.run("maintain", "--tables", "item");
        assertThat(data.table(ITEM).commits()).isEqualTo(22);
        assertThat(dataFiles()).hasSize(22);

        retain("tableHistory: 30 days").run("maintain", "--tables", "item");

        // Version 11 was current 30 days ago, and is read from the checkpoint of version 10.
        assertThat(dataFiles()).hasSize(11);
        assertThat(data.files(LOG).get(0)).isEqualTo("00000000000000000010.checkpoint.parquet");
        retain("tableHistory: 0 days").run("maintain", "--tables", "item");
        assertThat(dataFiles()).hasSize(1);
        data.edit(SPEC, "OVERWRITE", "APPEND");
        drop(22).run();
        Result read = data.run("sql", "select id from shop.item order by id", "--format", "csv");
        assertThat(read.out().lines()).containsExactly("id", "21", "22");
    }

    @Test
    void afterEveryRetentionDuplicatesAreKnownAndRejectsCanBeReplayed() throws IOException {
        drop(1).drop("shop/item_2.csv", "id,qty\n2,1\nx,1\n")
                .drop("shop/item_3.csv", "id,qty\ny,1\n")
                .run(1);
        drop(1).run();
        List<String> archive = data.files("datasets/archive");
        assertThat(retain("archive: 1 day, ledger: 1 day, audit: 1 day")
                        .run("maintain")
                        .out())
                .doesNotContain("deleted");
        assertThat(retain("archive: 0 days, ledger: 0 days, audit: 0 days")
                        .run("maintain", "--dry-run")
                        .out())
                .contains("would delete 3 archived files");
        assertThat(data.files("datasets/archive")).isEqualTo(archive);

        Result result = data.run("maintain");

        assertThat(result.out())
                .contains(
                        "deleted 3 archived files",
                        "audit.audit: deleted 4 old rows",
                        "audit.rejected: deleted 2",
                        "ledger: deleted");
        assertThat(result.err()).contains("`autoload rebuild` refuses").doesNotContain("Back the ledger up");
        assertThat(data.files("datasets/archive")).isEmpty();
        drop(1).edit("datasets/replay/shop/item_2.replay.csv", "x", "4").run();
        data.run("replay");
        data.edit("datasets/unresolved/shop/item_3.csv", "y,", "3,").run("retry");
        data.run(1, "rebuild", ITEM);
        data.run("report", "--out", "report.html");
        assertThat(ids()).containsExactly("1", "2", "3", "4");
    }

    @Test
    void aRebuildKeepsCorrectionsPastTheLedgersRetention() throws IOException {
        data.drop("shop/item_1.csv", "id,qty\n1,1\nx,1\ny,1\n").run();
        data.edit("datasets/replay/shop/item_1.replay.csv", "x", "2").run("replay");

        retain("ledger: 0 days").run("maintain");
        data.run("rebuild", ITEM);

        assertThat(ids()).containsExactly("1", "2");
        assertThat(data.rows("audit.rejected", "record")).containsExactly("x,1", "y,1");
    }

    @Test
    void aLedgerRestoredFromAShortenedAuditRefusesARebuildThatWouldLoseRows() throws IOException {
        drop(1).run();
        retain("audit: 0 days").run("maintain");
        drop(2).run();
        delete("datasets/.autoload");
        delete("datasets/journal");

        data.run(1, "rebuild", ITEM);

        assertThat(ids()).containsExactly("1", "2");
    }
}
