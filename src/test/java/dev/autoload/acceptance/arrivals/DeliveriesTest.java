package dev.autoload.acceptance.arrivals;

import static dev.autoload.format.delivery.Manifest.Strategy.APPEND;
import static dev.autoload.format.delivery.Manifest.Strategy.OVERWRITE;
import static dev.autoload.format.delivery.Manifest.Strategy.UPSERT_BY_KEY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.support.DataDirectory;
import dev.autoload.support.Shipped;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeliveriesTest {
    private static final String ITEM = "shop.item";

    private DataDirectory data;
    private Shipped source;

    @BeforeEach
    void open(@TempDir Path root) {
        data = new DataDirectory(root);
        source = new Shipped(data);
    }

    @Test
    void aDeliveryIsOneFileToTheAuditAndItsManifestWritesTheSpec() throws IOException {
        data.write("metadata/application.sl.yml", "version: 1\napplication: {spark: {master: 'local[2]'}}\n");
        source.with("Note", Scalar.STRING).land(OVERWRITE, "{'id':1,'qty':10,'Note':''}\n", "{'id':2,'Note':' NA '}\n");
        data.run();

        assertThat(data.rows(ITEM, "id, qty, '<' || note || '>', _file"))
                .containsExactly("1|10|<>|1.delivery/manifest.json", "2|null|< NA >|1.delivery/manifest.json");
        assertThat(data.rows("audit.audit", "outcome, countaccepted")).containsExactly("LOADED|2");
        assertThat(data.read(DataDirectory.specPath(ITEM)))
                .contains("primaryKey: [id]", "comment: Items", "onError: STOP");
        assertThat(data.run("validate").all()).contains("0 warnings");
        assertThat(data.files("datasets/archive/shop/item/1.delivery"))
                .containsExactly("manifest.json", "part-0.jsonl", "part-1.jsonl");
        assertThat(data.root().resolve("incoming/shop/item/1.delivery")).doesNotExist();
    }

    @Test
    void anEmptySnapshotCreatesItsTableOrEmptiesIt() throws IOException {
        source.land(OVERWRITE);
        data.run();
        assertThat(data.table(ITEM).columns()).startsWith("id long", "qty long");

        source.land(
                OVERWRITE,
                IntStream.range(0, 200).mapToObj(id -> "{'id':" + id + "}\n").collect(Collectors.joining()));
        source.land(OVERWRITE);
        data.run();
        assertThat(data.rows(ITEM, "id")).isEmpty();
    }

    @Test
    void columnsWidenAsTheSourceAltersThem() throws IOException {
        source.with("qty", Scalar.SHORT)
                .with("price", new DataType.Decimal(4, 2))
                .with("weight", Scalar.FLOAT)
                .with("size", Scalar.INT)
                .land(APPEND, "{'id':1,'qty':7,'price':99.99,'weight':0.5,'size':3}\n");
        data.run();
        source.with("qty", Scalar.INT)
                .with("price", new DataType.Decimal(4, 3))
                .with("weight", Scalar.DOUBLE)
                .with("size", new DataType.Decimal(3, 1))
                .land(APPEND, "{'id':2,'qty':70000,'price':1.125,'weight':0.123456789012,'size':2.5}\n");
        data.run();

        assertThat(data.rows(ITEM, "qty, price, weight, size"))
                .containsExactly("70000|1.125|0.123456789012|2.5", "7|99.990|0.5|3.0");
    }

    @Test
    void aFolderWithoutItsManifestIsLeftAlone() throws IOException {
        data.drop("shop/item/1.delivery/part-0.jsonl", "{\"id\": 1}\n").run();

        assertThat(data.files("incoming")).containsExactly("shop/item/1.delivery/part-0.jsonl");
    }

    @Test
    void aDamagedDeliveryLoadsNothingAndHoldsTheLaterOnesUntilItIsRetried() throws IOException {
        source.land(APPEND, "{'id':1}\n");
        String damaged = source.land(APPEND, "{'id':2}\n", "{'id':3}\n");
        source.land(APPEND, "{'id':4}\n");
        data.drop("shop/" + damaged + "/part-1.jsonl", "{\"id\":33}\n");

        assertThat(data.run(1).err()).contains("part-1.jsonl is not as its manifest says");
        assertThat(data.rows(ITEM, "id")).containsExactly("1");

        data.run("retry", "--force");
        data.run();
        data.run("rebuild", ITEM);
        assertThat(data.rows(ITEM, "id")).containsExactly("1", "2", "33", "4");
        assertThat(data.files("datasets/unresolved")).isEmpty();
    }

    @Test
    void aManifestCannotNameAFileOutsideItsFolder() throws IOException {
        String folder = source.land(APPEND, "{'id':1}\n");
        data.edit("incoming/shop/" + folder + "/manifest.json", "part-0.jsonl", "../../other.jsonl");

        assertThat(data.run(1).err()).contains("manifest is damaged: it names a file outside its folder");
    }

    @Test
    void aDeliveryThatComesAgainIsADuplicate() throws IOException {
        source.land(APPEND, "{'id':1}\n");
        data.run();
        new Shipped(data).land(APPEND, "{'id':1}\n");
        data.run();
        data.run("rebuild", ITEM);

        assertThat(data.rows(ITEM, "id")).containsExactly("1");
        assertThat(data.files("datasets/ingesting")).isEmpty();
    }

    @Test
    void aDeliveryThatALaterOneHasPassedIsRefused() throws IOException {
        data.write("metadata/load/shop/_config.sl.yml", "version: 1\nload: {inferNewTables: false}\n");
        String snapshot = source.land(OVERWRITE, "{'id':1}\n");
        data.run(1);
        data.spec(ITEM, "metadata: {schemaDrift: EVOLVE}");
        source.land(APPEND, "{'id':2}\n");
        data.run();

        assertThat(data.run(1, "retry").err()).contains("later delivery 2.delivery", "--full-refresh");
        assertThat(data.rows(ITEM, "id")).containsExactly("2");

        data.run("retry", "--force", snapshot);
        assertThat(data.rows(ITEM, "id")).containsExactly("1");
    }

    @Test
    void sourcesThatShareATableKeepNoOrderBetweenThem() throws IOException {
        String slow = "incoming/shop/" + source.land(APPEND, "{'id':1}\n") + "/manifest.json";
        String manifest = data.read(slow).replace("\"shop\"", "\"depot\"");
        Files.delete(data.root().resolve(slow));
        source.land(APPEND, "{'id':2}\n");
        data.run();

        data.write(slow, manifest).run();

        assertThat(data.rows(ITEM, "id")).containsExactly("1", "2");
    }

    @Test
    void replayedRowsTakeTheirPlaceInTheSourcesOrder() throws IOException {
        source.with("v", Scalar.LONG).land(OVERWRITE, "{'id':1,'qty':10}\n{'id':2,'qty':20}\n{'id':3,'qty':'few'}\n");
        source.expiring("v", 2)
                .land(
                        UPSERT_BY_KEY,
                        "{'id':3,'qty':31,'v':2}\n",
                        "{'id':2,'qty':'many','v':2}\n{'id':'one','_gone':true}\n{'id':2,'qty':22,'v':2}\n");
        data.run();
        assertThat(data.rows("audit.rejected", "line")).containsExactly("2", "3", "3");
        for (String file : data.files("datasets/replay")) {
            String replay = "datasets/replay/" + file;
            data.write(
                    replay,
                    data.read(replay)
                            .replace("\"few\"", "30")
                            .replace("\"many\"", "21")
                            .replace("\"one\"", "1"));
            data.run("replay", replay);
        }
        assertThat(data.rows(ITEM, "id, qty")).containsExactly("2|22", "3|31");

        data.run("rebuild", ITEM);
        assertThat(data.rows(ITEM, "id, qty")).containsExactly("2|22", "3|31");
    }

    @Test
    void aStrategyInTheSpecBeatsTheManifestAndSaysThatItDeletesNothing() throws IOException {
        data.spec(ITEM, "metadata: {schemaDrift: EVOLVE, writeStrategy: {type: APPEND}}");
        source.land(OVERWRITE, "{'id':1,'qty':10}\n");
        source.expiring("qty", 11)
                .land(UPSERT_BY_KEY, "{'id':1,'qty':11}\n{'id':1,'_gone':true}\n{'id':2,'_gone':''}\n");

        assertThat(data.run().err())
                .contains("Skipped 1 delete", "where its source asks for OVERWRITE", "older versions stay");

        assertThat(data.rows(ITEM, "id, qty")).containsExactly("1|10", "1|11", "2|null");
    }

    @Test
    void anIncrementNeverOverwritesWhateverTheSpecSays() throws IOException {
        data.spec(ITEM, "metadata: {schemaDrift: EVOLVE, writeStrategy: {type: OVERWRITE}}");
        source.land(OVERWRITE, "{'id':1}\n");
        source.land(APPEND, "{'id':2}\n");
        data.run();

        assertThat(data.rows(ITEM, "id")).containsExactly("1", "2");
    }

    @Test
    void aPurgeErasesTheDeliverysFiles() throws IOException {
        source.land(APPEND, "{'id':1}\n");
        source.land(APPEND, "{'id':2}\n");
        data.run();
        data.run("unload", ITEM, "datasets/archive/shop/item/1.delivery/", "--purge");

        assertThat(data.run("show", ITEM, "--format", "csv").out())
                .contains("2.delivery")
                .doesNotContain("1.delivery");
        assertThat(data.files("datasets/archive/shop/item"))
                .containsExactly("2.delivery/manifest.json", "2.delivery/part-0.jsonl");
    }
}
