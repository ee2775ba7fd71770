package dev.autoload.acceptance.targets;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.autoload.format.delivery.Manifest;
import dev.autoload.io.Location;
import dev.autoload.support.DataDirectory;
import dev.autoload.support.Shipped;
import dev.autoload.support.Warehouse;
import dev.autoload.type.DataType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What holds wherever the tables are, through the real command. */
public abstract class LoadingContract {
    static final String ITEM = "shop.item";
    public static final String ID_AND_QTY = """
            attributes:
              - {name: id, type: long}
              - {name: qty, type: long}
            """;

    @TempDir
    Path root;

    DataDirectory data;

    abstract Warehouse warehouse();

    @BeforeEach
    void openDirectory() throws IOException {
        data = warehouse().open(root);
    }

    List<String> rows(String table, String columns) throws IOException {
        return warehouse().rows(root, table, columns);
    }

    @Test
    void valuesOfEveryKindArriveUnchanged() throws IOException {
        data.drop("shop/item_2024.csv", """
                id,price,paid,due,seen,note
                9223372036854775807,0.1,true,0001-01-01,2024-03-31T02:30:00.123456Z,"tab\t, \\N ""q"" 😀 ';--"
                -9223372036854775808,-2.5,false,9999-12-31,1969-12-31T23:59:59+01:00,"two
                \\.
                lines"
                3,,,,,
                """).run();

        assertThat(rows(ITEM, "id, price, paid, due, seen, note"))
                .containsExactly(
                        "-9223372036854775808|-2.5|false|9999-12-31|1969-12-31 22:59:59|two\n\\.\nlines",
                        "3|null|null|null|null|null",
                        "9223372036854775807|0.1|true|0001-01-01|2024-03-31 02:30:00.123456|tab\t, \\N \"q\" 😀 ';--");
        assertThat(data.run("show", ITEM, "--format", "csv").out())
                .contains("0001-01-01,2024-03-31T02:30:00.123456Z", "9999-12-31,1969-12-31T22:59:59Z");
    }

    @Test
    void deliveriesUpsertAndDeleteByTheirKeyAlsoInARebuild() throws IOException {
        Shipped source = new Shipped(data);
        source.land(Manifest.Strategy.OVERWRITE, "{'id':1,'qty':10}\n{'id':2,'qty':20}\n{'id':3,'qty':30}\n");
        source.land(
                Manifest.Strategy.UPSERT_BY_KEY, "{'id':1,'_gone':true}\n{'id':2,'_gone':true}\n{'id':4,'qty':40}\n");
        source.land(
                Manifest.Strategy.UPSERT_BY_KEY,
                "{'id':2,'qty':21,'_gone':false}\n",
                "{'id':4,'_gone':'2024'}\n{'id':9,'_gone':true}\n");
        data.run();
        assertThat(rows(ITEM, "id, qty")).containsExactly("2|21", "3|30");

        data.run("rebuild", ITEM);
        assertThat(rows(ITEM, "id, qty")).containsExactly("2|21", "3|30");
        assertThat(data.read(DataDirectory.specPath(ITEM))).doesNotContain("gone");
    }

    @Test
    void aSnapshotFollowsTheSourcesNewTypeButNotOverTheUsersChoice() throws IOException {
        Shipped source = new Shipped(data).with("due", DataType.Scalar.STRING);
        source.land(Manifest.Strategy.OVERWRITE, "{'id':1,'qty':10,'due':'2024-01-02'}\n");
        data.run();
        data.edit(DataDirectory.specPath(ITEM), "type: string", "type: date").run("rebuild", ITEM);

        source.with("qty", DataType.Scalar.STRING)
                .land(Manifest.Strategy.OVERWRITE, "{'id':2,'qty':'many','due':'2024-01-03'}\n");
        assertThat(data.run().err()).contains("changed qty to string").doesNotContain("changed due");

        source.land(Manifest.Strategy.OVERWRITE, "{'id':3,'qty':'few','due':'soon'}\n");
        assertThat(data.run(1).err()).contains("Every row was rejected");
        assertThat(rows(ITEM, "id, qty, due")).containsExactly("2|many|2024-01-03");
    }

    @Test
    void anExpiryTakesOlderVersionsAndLeavesRowsWithoutOne() throws IOException {
        Shipped source = new Shipped(data).keyless().with("_sdc_table_version", DataType.Scalar.LONG);
        source.land(Manifest.Strategy.APPEND, "{'id':1}\n{'id':2,'_sdc_table_version':7}\n");
        source.expiring("_sdc_table_version", 8)
                .land(Manifest.Strategy.APPEND, "{'id':3,'_sdc_table_version':8}\n{'id':4,'_sdc_table_version':7}\n");
        source.land(Manifest.Strategy.APPEND, "{'id':5,'_sdc_table_version':9}\n");
        data.run();
        assertThat(rows(ITEM, "id")).containsExactly("1", "3", "5");

        source.expiring("_sdc_table_version", 9).land(Manifest.Strategy.APPEND);
        data.run();
        assertThat(rows(ITEM, "id, _sdc_table_version")).containsExactly("1|null", "5|9");
        data.run("rebuild", ITEM);
        assertThat(rows(ITEM, "id")).containsExactly("1", "5");
    }

    @Test
    void aResendReplacesItsOwnRowsAndADuplicateLoadsNothing() throws IOException {
        data.drop("shop/item_2024-01-01.csv", "id\n1\n2\n")
                .drop("shop/item_2024-01-02.csv", "id\n3\n")
                .run();
        data.drop("shop/item_2024-01-01.csv", "id\n4\n")
                .drop("shop/item_2024-01-02.csv", "id\n3\n")
                .run();

        assertThat(rows(ITEM, "id, _file")).containsExactly("3|item_2024-01-02.csv", "4|item_2024-01-01.csv");
        assertThat(rows("audit.audit", "outcome, countaccepted"))
                .containsExactly("DUPLICATE|0", "LOADED|1", "LOADED|1", "LOADED|2");
    }

    @Test
    void columnsAreAddedAndWidenedWithTheirStoredValues() throws IOException {
        data.drop("shop/item_2021.csv", "id,qty,due,later\n1,10,2024-01-02,\n").run();
        data.drop("shop/item_2022.csv", "id,qty,due,later,note\n2,2.5,2024-01-03 04:05:06,7,new\n")
                .run();
        data.drop("shop/item_2023.csv", "id,qty,due,later,note\n3,1,,8,\n").run();

        assertThat(rows(ITEM, "id, qty, due, later, note"))
                .containsExactly(
                        "1|10.0|2024-01-02 00:00:00|null|null", "2|2.5|2024-01-03 04:05:06|7|new", "3|1.0|null|8|null");
    }

    @Test
    void nestedValuesGainMembersAndWiden() throws IOException {
        data.drop("shop/item_2021.jsonl", """
                {"id": 1, "box": {"w": 1, "on": "2024-01-02"}, "tags": [{"k": "a\\"😀"}, {"k": null}]}
                {"id": 2, "box": null, "tags": []}
                """).run();
        data.drop("shop/item_2022.jsonl", "{\"id\": 3, \"box\": {\"w\": 2, \"h\": true}}\n")
                .run();
        data.drop("shop/item_2023.jsonl", "{\"id\": 4, \"box\": {\"w\": 2.5}, \"tags\": [{\"k\": \"b\"}]}\n")
                .run();

        Map<Integer, JsonNode> shown = new HashMap<>();
        for (String line :
                data.run("show", ITEM, "--format", "jsonl").out().lines().toList()) {
            JsonNode row = new ObjectMapper().readTree(line);
            shown.put(row.path("id").asInt(), row);
        }
        assertThat(Stream.of(
                                "1/box/w",
                                "1/box/on",
                                "1/tags/0/k",
                                "1/tags/1/k",
                                "2/box",
                                "2/tags",
                                "3/box/h",
                                "4/box/w",
                                "4/tags/0/k")
                        .map(path -> Objects.requireNonNull(shown.get(path.charAt(0) - '0'))
                                .at(path.substring(1))
                                .toString()))
                .containsExactly("1.0", "\"2024-01-02\"", "\"a\\\"😀\"", "null", "null", "[]", "true", "2.5", "\"b\"");
    }

    @Test
    void aTypeIsCorrectedByRebuildAndItsRejectIsReplayedOnce() throws IOException {
        data.drop("shop/item_2024.csv", "id,amount,gone\n1,2.5,x\n2,n.a.,y\n").run();
        data.spec(ITEM, """
                metadata: {lineage: true}
                attributes:
                  - {name: id, type: long}
                  - {name: amount, type: double}
                """);
        assertThat(data.run(2).err()).contains("autoload rebuild shop.item");
        data.run("rebuild", ITEM);
        assertThat(rows("audit.rejected", "line, column_name, record")).containsExactly("3|amount|2,n.a.,y");

        data.edit("datasets/replay/shop/item_2024.replay.csv", "n.a.", "4").run("replay");
        data.run("rebuild", ITEM);

        assertThat(rows(ITEM, "id, amount")).containsExactly("1|2.5", "2|4.0");
        assertThat(data.run("show", ITEM).out()).contains("2 rows, 4 columns");
    }

    @Test
    void unloadTakesOutOneFileAndNotItsNamesakeInAnotherCase() throws IOException {
        data.spec(ITEM, "pattern: 'item_.*'\nmetadata: {lineage: true}\n" + ID_AND_QTY)
                .drop("shop/item_a.csv", "id,qty\n1,1\n")
                .drop("shop/item_A.csv", "id,qty\n2,2\n")
                .run();
        data.run("unload", ITEM, "item_a.csv");

        assertThat(rows(ITEM, "id")).containsExactly("2");
    }

    @Test
    void keysThatDifferOnlyInCaseSpacesOrFarInAreDifferentKeys() throws IOException {
        String stem = "k".repeat(3000);
        data.spec(ITEM, """
                metadata: {writeStrategy: {type: UPSERT_BY_KEY, key: [id]}}
                attributes:
                  - {name: id, type: string}
                  - {name: qty, type: long}
                """)
                .drop(
                        "shop/item_1.csv",
                        "id,qty\na,1\n\"a \",2\nA,3\n%sx,4\n%sy,5\n%sx,6\n".formatted(stem, stem, stem))
                .run();
        data.drop("shop/item_2.csv", "id,qty\na,7\n" + stem + "y,8\n").run();

        assertThat(rows(ITEM, "qty")).containsExactly("2", "3", "6", "7", "8");
    }

    @Test
    void presqlAndPostsqlRunAroundEachWrite() throws IOException {
        data.spec(ITEM, """
                presql: ["DELETE FROM {{shop}}.item WHERE qty = 101"]
                postsql: ["UPDATE {{shop}}.item SET qty = qty + 100"]
                """ + ID_AND_QTY)
                .drop("shop/item_1.csv", "id,qty\n1,1\n2,2\n")
                .drop("shop/item_2.csv", "id,qty\n3,1\n")
                .run();

        assertThat(rows(ITEM, "id, qty")).containsExactly("2|202", "3|101");
    }

    @Test
    void anExpectationSeesTheStoredRows() throws IOException {
        data.spec(ITEM, "expectations: [{expect: \"unique('id')\", failOnError: true}]\n" + ID_AND_QTY)
                .drop("shop/item_1.csv", "id,qty\n1,1\n")
                .drop("shop/item_2.csv", "id,qty\n1,2\n")
                .run(1);

        assertThat(rows(ITEM, "id, qty")).containsExactly("1|1");
        assertThat(rows("audit.expectations", "success")).containsExactly("false", "true");
    }

    @Test
    void awkwardNamesStayNames() throws IOException {
        String stem = "é".repeat(40);
        data.spec("shop.order", """
                comment: "it's \\\\ 😀'); DROP TABLE x; --"
                metadata: {writeStrategy: {type: UPSERT_BY_KEY, key: [select]}}
                attributes:
                  - {name: select, type: long, comment: "a 'key' \\\\"}
                  - {name: "a\\"b'--?`x", type: string}
                  - {name: "mood😀", type: string}
                  - {name: xmin, type: long}
                  - {name: %s1, type: long}
                  - {name: %s2, type: long}
                """.formatted(stem, stem));
        String row =
                "{\"select\": %s, \"a\\\"b'--?`x\": \"');--\", \"mood😀\": \"m\", \"xmin\": 0, \"%s1\": %s, \"%s2\": 2}\n";
        data.drop("shop/order_1.jsonl", row.formatted(1, stem, 1, stem)).run();
        data.drop("shop/order_2.jsonl", row.formatted(1, stem, 7, stem) + row.formatted(2, stem, 8, stem))
                .run();

        assertThat(rows("shop.order", "*")).containsExactly("1|');--|m|0|7|2", "2|');--|m|0|8|2");

        data.spec(ITEM, "rename: \"a;'b--\"\n" + ID_AND_QTY)
                .drop("shop/item_1.csv", "id,qty\n1,2\n")
                .run();
        assertThat(rows("shop.a;'b--", "id, qty")).containsExactly("1|2");
    }

    @Test
    void aLostLedgerIsRebuiltFromTheAudit() throws IOException {
        data.drop("shop/item_2021.csv", "id\n1\n").run();
        Location.of(root.resolve("datasets/.autoload")).deleteTree();
        data.drop("shop/item_2021.csv", "id\n1\n")
                .drop("shop/item_2022.csv", "id\n2\n")
                .run();

        assertThat(rows(ITEM, "id")).containsExactly("1", "2");
    }
}
