package dev.autoload.acceptance.targets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.progress.RunListener.Step;
import dev.autoload.support.DataDirectory;
import dev.autoload.support.Halts;
import dev.autoload.support.Packed;
import dev.autoload.support.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Flattened structs, child tables and SYNC, wherever the tables are. */
abstract class ShapingContract {
    private static final String ORDER = "shop.order";
    private static final String FIRST = """
  {"id":1,"buyer":{"name":"Ann","site":{"town":"Oslo"}},"lines":[{"sku":"a","qty":1,"tags":["x","y"]},{"sku":"b","qty":2}]}
  {"id":2,"lines":[{"sku":"c","qty":3,"tags":["z"]}]}
  {"id":3,"buyer":{"name":"Cy"},"lines":[]}
  """;

    @TempDir
    Path root;

    DataDirectory data;

    abstract Warehouse warehouse();

    @BeforeEach
    void openDirectory() throws IOException {
        data = warehouse().open(root);
    }

    private List<String> rows(String table, String columns) throws IOException {
        return warehouse().rows(root, table, columns);
    }

    private DataDirectory spec(String table, String metadata) throws IOException {
        return data.spec(table, "metadata: {schemaDrift: EVOLVE, lineage: true, " + metadata + "}\n");
    }

    /** Returns each line with its order's id, and fails for a child that has no parent. */
    private List<String> lines(String columns) throws IOException {
        return joined(ORDER, "id", "__lines", columns);
    }

    private List<String> joined(String parent, String name, String child, String columns) throws IOException {
        Map<String, String> names = new HashMap<>();
        rows(parent, "_row_id, " + name).forEach(row -> names.put(row.split("\\|")[0], row.split("\\|")[1]));
        List<String> children = rows(parent + child, "_parent_id, _index, " + columns);
        assertThat(children).allMatch(row -> names.containsKey(row.split("\\|")[0]), "has a parent");
        return children.stream()
                .map(row -> names.get(row.split("\\|")[0]) + row.substring(row.indexOf('|')))
                .sorted()
                .toList();
    }

    private List<String> tags() throws IOException {
        return joined(ORDER + "__lines", "sku", "__tags", "value");
    }

    @Test
    void structsBecomeColumnsThatCanBeAKey() throws IOException {
        spec(ORDER, "nested: FLATTEN, writeStrategy: {type: UPSERT_BY_KEY, key: [buyer_name]}")
                .drop("shop/order_1.jsonl", FIRST)
                .run();
        data.drop("shop/order_2.jsonl", "{\"id\":4,\"buyer\":{\"name\":\"Cy\",\"site\":{\"town\":\"Rome\"}}}\n")
                .run();

        assertThat(rows(ORDER, "id, buyer_name, buyer_site_town")).containsExactly("1|Ann|Oslo", "4|Cy|Rome");
        assertThat(rows("audit.rejected", "line, error_code")).containsExactly("2|KEY_NULL");
    }

    @Test
    void arraysBecomeTablesAndARejectedRecordLeavesNoChildren() throws IOException {
        spec(ORDER, "nested: TABLES").drop("shop/order_20240301.jsonl", FIRST).run();
        data.drop("shop/order_20240302.jsonl", """
   {"id":4,"lines":[{"sku":"d","qty":4,"tags":["lost"]},{"sku":"e","qty":"five"}]}
   {"id":5,"lines":[{"sku":"f","qty":6.5,"note":"new"}]}
   """).run();

        assertThat(rows(ORDER, "id, buyer_name, buyer_site_town"))
                .containsExactly("1|Ann|Oslo", "2|null|null", "3|Cy|null", "5|null|null");
        assertThat(lines("sku, qty, note"))
                .containsExactly("1|0|a|1.0|null", "1|1|b|2.0|null", "2|0|c|3.0|null", "5|0|f|6.5|new");
        assertThat(tags()).containsExactly("a|0|x", "a|1|y", "c|0|z");

        data.edit("datasets/replay/shop/order_20240302.replay.jsonl", "\"five\"", "5")
                .run("replay");
        List<String> ids = rows(ORDER + "__lines", "_row_id, _parent_id, sku");
        assertThat(tags()).contains("d|0|lost");
        data.run("rebuild", ORDER);
        assertThat(rows(ORDER + "__lines", "_row_id, _parent_id, sku"))
                .hasSize(6)
                .isEqualTo(ids);

        data.run("unload", ORDER, "order_20240301.jsonl");
        assertThat(lines("sku")).containsExactly("4|0|d", "4|1|e", "5|0|f");
        assertThat(tags()).containsExactly("d|0|lost");
    }

    @Test
    void anUpsertReplacesChildrenUnlessItsFileLacksTheArray() throws IOException {
        spec(ORDER, "nested: TABLES, writeStrategy: {type: UPSERT_BY_KEY, key: [id]}")
                .drop("shop/order_20240301.jsonl", FIRST)
                .run();
        List<String> ids = rows(ORDER, "id, _row_id");

        data.drop("shop/order_20240303.jsonl", "{\"id\":1,\"lines\":[{\"sku\":\"n\",\"qty\":9}]}\n")
                .run();
        data.drop("shop/order_20240304.jsonl", "{\"id\":2,\"buyer\":{\"name\":\"Bo\"}}\n")
                .run();
        data.drop("shop/order_20240302.jsonl", "{\"id\":1,\"lines\":[]}\n{\"id\":3,\"lines\":[{\"sku\":\"late\"}]}\n")
                .run();

        assertThat(rows(ORDER, "id, buyer_name")).containsExactly("1|Ann", "2|Bo", "3|Cy");
        assertThat(rows(ORDER, "id, _row_id")).isEqualTo(ids);
        assertThat(lines("sku")).containsExactly("1|0|n", "2|0|c", "3|0|late");
        assertThat(tags()).containsExactly("c|0|z");
    }

    @Test
    void anElementThatFirstRepeatsMovesToAChildTable() throws IOException {
        spec(ORDER, "nested: TABLES, rowTag: order")
                .drop("shop/order_1.xml", "<order><id>1</id><lines><sku>a</sku></lines></order>")
                .run();
        assertThat(rows(ORDER, "id, lines_sku")).containsExactly("1|a");

        data.drop("shop/order_2.xml", "<order><id>2</id><lines><sku>b</sku></lines><lines><sku>c</sku></lines></order>")
                .run();

        assertThat(lines("sku")).containsExactly("1|0|a", "2|0|b", "2|1|c");
        assertThat(data.run("show", ORDER).out()).doesNotContain("lines_sku");
    }

    @Test
    void aRebuildChangesTheShapeEitherWay() throws IOException {
        spec(ORDER, "nested: KEEP").drop("shop/order_1.jsonl", FIRST).run();
        data.edit(DataDirectory.specPath(ORDER), "KEEP", "TABLES");
        assertThat(data.run(2).err()).contains("autoload rebuild shop.order");
        data.run("rebuild", ORDER);
        assertThat(lines("sku")).hasSize(3);
        assertThat(data.run("show", ORDER + "__lines__tags").out()).contains("3 rows");

        data.edit(DataDirectory.specPath(ORDER), "TABLES", "FLATTEN");
        assertThat(data.run("rebuild", ORDER).err()).contains("order__lines__tags, which is dropped");

        assertThat(rows(ORDER, "id, buyer_site_town")).containsExactly("1|Oslo", "2|null", "3|null");
        data.run(2, "show", ORDER + "__lines");
    }

    @Test
    void privacyHoldsInAChildTable() throws IOException {
        data.spec(ORDER, """
   metadata: {nested: TABLES}
   attributes:
     - {name: id, type: long}
     - {name: buyer, attributes: [{name: name, privacy: HIDE}, {name: site, ignore: true, attributes: [{name: town}]}]}
     - {name: lines, array: true, attributes: [{name: sku, privacy: MD5}, {name: qty, type: long}, {name: tags, array: true, ignore: true}]}
   """).drop("shop/order_1.jsonl", FIRST).run();

        assertThat(lines("sku").get(0)).isEqualTo("1|0|0cc175b9c0f1b6a831c399e269772661");
        assertThat(data.run("show", ORDER).out()).doesNotContain("Ann", "Oslo", "town");
        data.run(2, "show", ORDER + "__lines__tags");
    }

    @Test
    void syncTouchesOnlyWhatChanged() throws IOException {
        spec("shop.item", "writeStrategy: {type: SYNC, key: [id]}")
                .drop("shop/item_20240301.csv", "id,qty\n1,10\n2,20\n3,30\n")
                .run();
        data.drop("shop/item_20240303.csv", "id,qty\n1,10\n2,0\n2,21\n4,40\n").run();
        data.drop("shop/item_20240302.csv", "id,qty\n9,90\n").run();

        assertThat(rows("shop.item", "id, qty, _file"))
                .containsExactly("1|10|item_20240301.csv", "2|21|item_20240303.csv", "4|40|item_20240303.csv");
        data.run("unload", "shop.item", "item_20240303.csv");
        assertThat(rows("shop.item", "id, qty")).containsExactly("1|10", "2|20", "3|30");
        assertThat(data.drop("shop/item_20240304.csv", "id,qty\n").run(1).err())
                .contains("It would replace 3 rows with 0 rows");
    }

    @Test
    void syncDeletesNoRowForARejectedOne() throws IOException {
        spec("shop.item", "writeStrategy: {type: SYNC, key: [id]}")
                .drop("shop/item_20240301.csv", "id,qty\n1,10\n2,20\n3,30\n")
                .run();

        data.drop("shop/item_20240302.csv", "id,qty\n1,10\n2,20\n7,x3\n").run();
        assertThat(rows("shop.item", "id")).containsExactly("1", "2");
        assertThat(data.drop("shop/item_20240303.csv", "id,qty\n1,11\n2,many\n")
                        .run(1)
                        .err())
                .contains("whose key is stored", "line 3");
        assertThat(data.drop("shop/item_20240304.csv", "id,qty\n1,11\n2,2,2\n5,50\n6,60\n")
                        .run(1)
                        .err())
                .contains("whose key is not known");
        assertThat(rows("shop.item", "id, qty")).containsExactly("1|10", "2|20");

        data.run("retry", "--force", "item_20240303.csv");
        data.edit("datasets/replay/shop/item_20240303.replay.csv", "many", "22")
                .run("replay", "item_20240303.replay.csv");
        assertThat(rows("shop.item", "id, qty")).containsExactly("1|11", "2|22");
    }

    @Test
    void syncTouchesOnlyTheChildrenThatChanged() throws IOException {
        spec(ORDER, "nested: TABLES, writeStrategy: {type: SYNC, key: [id]}")
                .drop("shop/order_20240301.jsonl", FIRST)
                .run();
        data.drop(
                        "shop/order_20240302.jsonl",
                        FIRST.replace("\"qty\":2", "\"qty\":7").replaceFirst(".*\"id\":2.*\n", ""))
                .run();

        assertThat(lines("sku, qty, _file"))
                .containsExactly("1|0|a|1|order_20240301.jsonl", "1|1|b|7|order_20240302.jsonl");
        assertThat(tags()).containsExactly("a|0|x", "a|1|y");
    }

    @Test
    void anExportOfSeveralTablesLoadsWholeOrNotAtAll() throws IOException {
        spec("shop.item", "writeStrategy: {type: SYNC, key: [id]}");
        spec("shop.stock", "writeStrategy: {type: SYNC, key: [id]}");
        data.drop("shop/export_20240301.zip", Packed.zip("item.csv", "id,qty\n1,10\n", "stock.csv", "id,qty\n1,5\n"))
                .run();

        data.drop(
                "shop/export_20240302.zip", Packed.zip("item.csv", "id,qty\n1,11\n", "stock.csv", "id,qty\n1,none\n"));
        assertThat(data.run(1).err()).contains("export_20240302.zip/stock.csv failed");
        assertThat(rows("shop.item", "qty")).containsExactly("10");

        Files.write(
                root.resolve("datasets/unresolved/shop/export_20240302.zip"),
                Packed.zip("item.csv", "id,qty\n1,11\n", "stock.csv", "id,qty\n1,6\n"));
        data.run("retry");
        assertThat(rows("shop.item", "qty")).containsExactly("11");
        assertThat(rows("shop.stock", "qty")).containsExactly("6");
    }

    @Test
    void anArchiveWaitsWhileOneOfItsTablesIsStopped() throws IOException {
        spec("shop.item", "writeStrategy: {type: SYNC, key: [id]}");
        data.drop("shop/export_20240301.zip", Packed.zip("item.csv", "id,qty\n1,10\n", "stock.csv", "id,qty\n1,5\n"))
                .run();
        data.run("pipeline", "stop", "shop.stock");

        data.drop("shop/export_20240302.zip", Packed.zip("item.csv", "id,qty\n1,11\n", "stock.csv", "id,qty\n1,6\n"));
        assertThat(data.run().err()).contains("loads into all of its tables together");
        assertThat(rows("shop.item", "qty")).containsExactly("10");

        data.run("pipeline", "start", "shop.stock");
        data.run();
        assertThat(rows("shop.item", "qty")).containsExactly("11");
    }

    @Test
    void aKillAtAnyStepLeavesAnArchiveWholeAfterTheNextRun(@TempDir Path folder) throws Exception {
        List<Halts.Halt> halts = new ArrayList<>();
        for (Step step : List.of(
                Step.FILES_CLAIMED, Step.PREPARED, Step.TARGET_COMMITTED, Step.COMMIT_RECORDED, Step.BATCH_DONE)) {
            root = Files.createDirectories(folder.resolve(step.name()));
            data = warehouse().open(root);
            spec(ORDER, "nested: TABLES, writeStrategy: {type: SYNC, key: [id]}");
            data.drop("shop/export_20240301.zip", Packed.zip("order.jsonl", FIRST, "stock.csv", "id\n1\n"))
                    .run();
            data.drop(
                    "shop/export_20240302.zip",
                    Packed.zip("order.jsonl", FIRST.replace("\"c\"", "\"d\""), "stock.csv", "id\n2\n"));
            halts.add(new Halts.Halt(root, step, List.of()));
        }
        Halts.run(folder, halts);

        for (Halts.Halt halt : halts) {
            root = halt.root();
            new DataDirectory(root).run();
            assertThat(lines("sku")).as("%s", halt).containsExactly("1|0|a", "1|1|b", "2|0|d");
            assertThat(rows("shop.stock", "id")).containsExactly("1", "2");
        }
    }
}
