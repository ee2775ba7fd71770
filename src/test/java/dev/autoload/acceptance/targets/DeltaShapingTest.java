package dev.autoload.acceptance.targets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.io.Location;
import dev.autoload.progress.RunListener;
import dev.autoload.support.DataDirectory;
import dev.autoload.support.Halts;
import dev.autoload.support.Warehouse;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeltaShapingTest extends ShapingContract {
    private static final String DAY = "{\"id\":%d,\"lines\":[{\"sku\":\"%s\"%s}]}\n";

    @Override
    Warehouse warehouse() {
        return Warehouse.DELTA;
    }

    /** The parent's last commit is deleted, which leaves the tables as a crash between the children and the parent does. */
    @ParameterizedTest
    @ValueSource(strings = {"APPEND", "OVERWRITE", "UPSERT_BY_KEY, key: [id]"})
    void aBatchThatReachedOnlyTheChildrenIsTakenBack(String strategy, @TempDir Path folder) throws Exception {
        data.spec(
                "shop.order",
                "metadata: {schemaDrift: EVOLVE, lineage: true, nested: TABLES, writeStrategy: {type: " + strategy
                        + "}}\n");
        data.drop("shop/order_1.jsonl", DAY.formatted(1, "a", "")).run();
        List<String> before = data.rows("shop.order__lines", "*");
        data.drop("shop/order_2.jsonl", DAY.formatted(1, "b", ",\"tags\":[\"new\"],\"note\":\"n\""));
        Halts.run(folder, List.of(new Halts.Halt(root, RunListener.Step.TARGET_COMMITTED, List.of())));
        Files.delete(root.resolve("datasets/shop.db/order/_delta_log/00000000000000000001.json"));

        data.run("pipeline", "stop", "shop.order");
        assertThat(data.rows("shop.order__lines", "sku, _row_id, _parent_id, _index, _file, _batch_id"))
                .isEqualTo(before);
        assertThat(root.resolve("datasets/shop.db/order__lines__tags")).doesNotExist();

        data.run("pipeline", "start", "shop.order");
        data.run();
        assertThat(data.rows("shop.order__lines", "sku"))
                .isEqualTo(strategy.equals("APPEND") ? List.of("a", "b") : List.of("b"));
        assertThat(data.rows("shop.order__lines__tags", "value")).containsExactly("new");
    }

    @Test
    void newPrivacyAndAPurgeEraseTheHistoryOfChildTables() throws IOException {
        data.spec("shop.order", """
   metadata: {nested: TABLES, lineage: true}
   attributes: [{name: id, type: long}, {name: lines, array: true, attributes: [{name: sku}]}]
   """)
                .drop("shop/order_1.jsonl", DAY.formatted(1, "secret-one", ""))
                .drop("shop/order_2.jsonl", DAY.formatted(2, "secret-two", ""))
                .run();

        data.run("unload", "--purge", "shop.order", "order_1.jsonl");
        assertThat(bytesOfTables()).doesNotContain("secret-one").contains("secret-two");
        data.edit(DataDirectory.specPath("shop.order"), "{name: sku}", "{name: sku, privacy: SHA256}")
                .run("rebuild", "shop.order");
        assertThat(bytesOfTables()).doesNotContain("secret-two");
    }

    private String bytesOfTables() throws IOException {
        StringBuilder all = new StringBuilder();
        for (String file : data.files("datasets/shop.db")) {
            all.append(Files.readString(root.resolve("datasets/shop.db").resolve(file), StandardCharsets.ISO_8859_1));
        }
        return all.toString();
    }

    @Test
    void aDeletedChildTableStopsTheLoadsUntilARebuild() throws IOException {
        data.spec("shop.order", "metadata: {schemaDrift: EVOLVE, nested: TABLES}\n")
                .drop("shop/order_1.jsonl", DAY.formatted(1, "a", ""))
                .run();
        Location.of(root.resolve("datasets/shop.db/order__lines")).deleteTree();

        assertThat(data.drop("shop/order_2.jsonl", DAY.formatted(2, "b", ""))
                        .run(2)
                        .err())
                .contains("the child table of lines is missing");
        data.run("rebuild", "shop.order");
        data.run();
        assertThat(data.rows("shop.order__lines", "sku")).containsExactly("a", "b");
    }

    @Test
    void scriptsFiltersAndExpectationsSeeFlatNames() throws IOException {
        data.spec("shop.order", """
   metadata: {nested: TABLES}
   filter: size(lines) > 0 AND buyer_name <> 'test'
   attributes:
     - {name: buyer, attributes: [{name: name}]}
     - {name: lines, array: true, attributes: [{name: sku}]}
     - {name: loud, script: upper(buyer_name)}
   expectations: [{expect: "not_null('buyer_name')"}, {expect: "unique('buyer_name')"}]
   """).drop("shop/order_1.jsonl", """
   {"buyer":{"name":"ann"},"lines":[{"sku":"a"}]}
   {"buyer":{"name":"test"},"lines":[{"sku":"b"}]}
   """).run();

        assertThat(data.rows("shop.order", "loud")).containsExactly("ANN");
        assertThat(data.rows("shop.order__lines", "sku, _parent_id"))
                .containsExactly("a|" + data.rows("shop.order", "_row_id").get(0));
    }

    @Test
    void aFlattenedNameThatIsTakenGetsANumberOrAnError() throws IOException {
        data.spec("shop.order", "metadata: {schemaDrift: EVOLVE, nested: FLATTEN}\n")
                .drop("shop/order_1.jsonl", "{\"buyer\":{\"id\":1,\"name\":\"in\"},\"buyer_id\":2}\n")
                .run();
        data.drop("shop/order_2.jsonl", "{\"buyer\":{\"id\":3},\"buyer_id\":4,\"buyer_name\":\"out\"}\n")
                .run();
        assertThat(data.rows("shop.order", "buyer_id, buyer_id_2, buyer_name, buyer_name_2"))
                .containsExactly("2|1|in|null", "4|3|null|out");

        data.spec(
                "shop.other",
                "metadata: {nested: FLATTEN}\nattributes:\n  - {name: a_b}\n  - {name: a, attributes: [{name: b}]}\n");
        assertThat(data.run(2, "validate").all())
                .contains(
                        "other.sl.yml:7: error: Under 'nested' this becomes the column 'a_b', and so does the attribute on line 6");
    }
}
