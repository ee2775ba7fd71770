package dev.autoload.acceptance.changes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.io.Location;
import dev.autoload.support.DataDirectory;
import dev.autoload.support.Debezium;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a domain's {@code changes} block makes of its tables. */
class ChangeTablesTest extends ChangesFixture {
    @Test
    void oneFileFeedsEachOfItsTablesAndTheAuditCountsTheirChanges() throws IOException {
        Debezium order = new Debezium("db", "Sales", "OrderLine");
        DataDirectory.Result result = changes("keys: {'*': [id]}, prefix: raw_")
                .drop(
                        "shop/a/b/c/0001.jsonl",
                        item.insert(1, "{'id':1,'name':''}") + order.insert(2, "{'id':1}")
                                + item.insert(3, "{'id':2,'name':'x'}") + item.delete(4, "{'id':2}") + "null\n"
                                + order.update(5, "{'id':1}"))
                .drop("shop/a/0002.jsonl", "null\n{\"ts_ms\":1}\n")
                .run();

        assertThat(data.rows("shop.raw_db_public_item", "id, name, _file")).containsExactly("1||a/b/c/0001.jsonl");
        assertThat(data.rows("audit.audit", "schema, inserts, updates, deletes, skipped"))
                .containsExactly("raw_db_public_item|2|0|1|1", "raw_db_sales_order_line|1|1|0|0", "|0|0|0|2");
        assertThat(result.out()).contains("2 inserts, 0 updates, 1 delete");
        assertThat(result.err()).contains("Skipped 1 tombstone");
        assertThat(data.files("datasets/archive")).containsExactly("shop/a/0002.jsonl", "shop/a/b/c/0001.jsonl");
        assertThat(data.run("validate").all()).contains("0 errors, 0 warnings");
    }

    @Test
    void twoSourceTablesShareOneOnlyWhenItsSpecListsBoth() throws IOException {
        changes(KEYED).drop("shop/1.jsonl", item.insert(1, "{'id':1}")).run();
        data.drop(
                "shop/2.jsonl", new Debezium("db", "east", "item").insert(2, "{'id':2}") + item.insert(3, "{'id':3}"));

        assertThat(data.run(1).err()).contains("db.public.item and db.east.item would both go to shop.item");
        assertThat(data.rows(ITEM, "id")).containsExactly("1");

        data.edit(DataDirectory.specPath(ITEM), "[db.public.item]", "['db.*.item']")
                .run("retry");
        assertThat(data.rows(ITEM, "id")).containsExactly("1", "2", "3");
    }

    @Test
    void namesThatFoldToOneDoNotMergeInAFirstRunEither() throws IOException {
        changes("")
                .drop(
                        "shop/1.jsonl",
                        Debezium.of("a_b").insert(1, "{'id':1}")
                                + Debezium.of("aB").insert(2, "{'id':2}"));

        assertThat(data.run(1).err()).contains("would both go to shop.db_public_a_b");
    }

    @Test
    void eachSourceSchemaCanBeATargetSchemaWithAllMetadata() throws IOException {
        changes(
                        "targetSchemas: true, metadataColumns: ALL, mode: SOFT_DELETE, keys: {item: [id]}, excludeColumns: ['*_secret'], trimTrailingSpaces: true")
                .drop(
                        "shop/1.jsonl",
                        item.insert(1, "{'id':1,'code':'a  ','pin_secret':5}")
                                + item.delete(2, "{'id':1,'code':''}")
                                + new Debezium("db", "east", "item").insert(3, "{'id':2}"))
                .run();

        assertThat(data.rows("public.item", "id, code, _deleted, _op, _source_schema, _source_transaction"))
                .containsExactly("1|a|true|d|public|7");
        assertThat(data.rows("east.item", "id, _deleted")).containsExactly("2|false");
        assertThat(data.read(DataDirectory.specPath("shop.db_public_item"))).doesNotContain("secret");
    }

    @Test
    void anUnreadableFileStopsItsDomainUntilItIsRetriedOrSkipped() throws IOException {
        changes("qualifiedNames: false, mode: CHANGE_LOG")
                .drop("shop/1.jsonl", item.insert(1, "{'id':1}"))
                .drop("shop/2.jsonl", item.insert(2, "{'id':2}") + "{\"before\":null,\"aft")
                .drop("shop/10.jsonl", Debezium.of("other").insert(3, "{'id':3}"))
                .drop("plain/item.csv", "id\n1\n");
        assertThat(data.run(1).err()).contains("1 file waits behind 2.jsonl");
        assertThat(data.drop("shop/11.jsonl", "\u0000\u0001junk").run(1).err()).contains("2 files wait behind 2.jsonl");
        assertThat(data.rows("audit.audit", "domain, file_name, outcome"))
                .containsExactly("plain|item.csv|LOADED", "shop|1.jsonl|LOADED", "shop|2.jsonl|FAILED");

        data.write("datasets/unresolved/shop/2.jsonl", item.insert(2, "{'id':2}"))
                .run("retry");
        data.drop("shop/12.jsonl", item.insert(4, "{'id':4}")).run(1);
        assertThat(data.rows("shop.other", "id")).containsExactly("3");

        data.run("pipeline", "skip", ITEM);
        data.run();
        assertThat(data.rows(ITEM, "id")).containsExactly("1", "2", "4");
    }

    @Test
    void driftUnderFailHaltsItsTableAloneAndLosesNoEvent() throws IOException {
        Debezium other = Debezium.of("other");
        changes("qualifiedNames: false, mode: CHANGE_LOG")
                .drop("shop/1.jsonl", item.insert(1, "{'id':1}"))
                .run();
        data.edit(DataDirectory.specPath(ITEM), "schemaDrift: EVOLVE", "schemaDrift: FAIL")
                .drop("shop/2.jsonl", item.insert(2, "{'id':2,'note':'new'}") + other.insert(3, "{'id':3}"))
                .drop("shop/3.jsonl", item.insert(4, "{'id':4}") + other.insert(5, "{'id':5}"));
        assertThat(data.run(1).err()).contains("`schemaDrift` is FAIL");
        assertThat(data.rows(ITEM, "id")).containsExactly("1");

        data.edit(DataDirectory.specPath(ITEM), "schemaDrift: FAIL", "schemaDrift: EVOLVE")
                .run("retry");
        data.run();
        assertThat(data.rows(ITEM, "id, note")).containsExactly("1|null", "2|new", "4|null");
        assertThat(data.rows("shop.other", "id")).containsExactly("3", "5");
        assertThat(data.files("datasets/archive/shop")).hasSize(3);
    }

    @Test
    void aRunTakesNoMoreFilesThanItsCapAndADryRunWritesNothing() throws IOException {
        changes("qualifiedNames: false, mode: CHANGE_LOG, maxFilesPerRun: 2");
        for (int i : List.of(10, 9, 8)) {
            data.drop("shop/" + i + ".jsonl", item.insert(i, "{'id':" + i + "}"));
        }
        assertThat(data.run("--dry-run", "--format", "json").out()).contains("\"inserts\":2");
        assertThat(data.files("datasets/changes")).isEmpty();

        data.run("stage");
        // A name that is taken in stage makes the run go round twice.
        data.drop("shop/8.jsonl", item.insert(11, "{'id':11}"));

        assertThat(data.run().err()).containsOnlyOnce("for the next run").contains("2 files wait");
        assertThat(data.rows(ITEM, "id")).containsExactly("8", "9");
    }

    @Test
    void aBlockInATableAloneDoesNotLoadEventsAsRows() throws IOException {
        data.spec(ITEM, "metadata: {schemaDrift: EVOLVE, changes: {mode: COPY}}")
                .drop("shop/item_1.jsonl", item.insert(1, "{'id':1}"));

        assertThat(data.run(1).err()).contains("its domain has none");
    }

    @Test
    void aFirstFileWhoseRowsShowNoColumnFails() throws IOException {
        changes("qualifiedNames: false").drop("shop/2.jsonl", item.insert(2, "'text'"));

        assertThat(data.run(1).err()).contains("Every row was rejected");
    }

    @Test
    void aPrefixThatNoTableCanHaveIsTheSettingsFault() throws IOException {
        assertThat(changes("prefix: a/b").run(2, "validate").all()).contains("prefix", "slash");
    }

    @Test
    void aColumnThatTheSourceDropsIsDriftAndADeleteIsNot() throws IOException {
        changes("qualifiedNames: false")
                .spec(
                        ITEM,
                        "metadata: {schemaDrift: FAIL}\nattributes: [{name: id, type: long}, {name: qty, type: long}]")
                .drop("shop/1.jsonl", item.insert(1, "{'id':1,'qty':null}"))
                .drop("shop/2.jsonl", item.delete(2, "{'id':1}"))
                .drop("shop/3.jsonl", item.insert(3, "{'id':2}"));
        assertThat(data.run(1).err()).contains("3.jsonl [db.public.item]: Its rows lack 'qty'");

        data.edit(DataDirectory.specPath(ITEM), ", {name: qty, type: long}", "").run("retry");
        assertThat(data.rows(ITEM, "_op, id")).containsExactly("c|1", "c|2", "d|1");
    }

    @Test
    void anEventsIdentityDoesNotGiveAwayAHiddenValue() throws IOException {
        changes("qualifiedNames: false, excludeColumns: [pin]")
                .spec(ITEM, "attributes: [{name: id, type: long}, {name: Born, privacy: HIDE}]")
                .drop(
                        "shop/1.jsonl",
                        item.insert(1, "{'id':1,'pin':1,'born':'x'}") + item.insert(1, "{'id':1,'pin':2,'born':'y'}"))
                .run();

        assertThat(data.rows(ITEM, "_event"))
                .hasSize(2)
                .containsOnly(data.rows(ITEM, "_event").get(0));
    }

    @Test
    void aTableThatIsStoppedOrNotAskedForDoesNotUseUpTheCap() throws IOException {
        changes("qualifiedNames: false, mode: CHANGE_LOG, maxFilesPerRun: 1")
                .drop("shop/1.jsonl", item.insert(1, "{'id':1}"))
                .run();
        data.run("pipeline", "stop", ITEM);
        data.drop("shop/2.jsonl", item.insert(2, "{'id':2}"))
                .drop("shop/3.jsonl", Debezium.of("unasked").insert(3, "{'id':3}"))
                .drop("shop/4.jsonl", Debezium.of("other").insert(3, "{'id':3}"))
                .run("--tables", "item,other");

        assertThat(data.rows("shop.other", "id")).containsExactly("3");
    }

    @Test
    void eventsKeepTheValuesOfRowsThatAFileLoadedAndAReplayLoadsNoLineThatWasGivenUp() throws IOException {
        data.drop("shop/item.csv", "id,qty,body\n1,1,long text\n").run();
        changes(KEYED)
                .drop(
                        "shop/1.jsonl",
                        item.update(1, "{'id':1,'qty':2,'body':'" + Debezium.UNCHANGED + "'}")
                                + item.insert(2, "{'id':2,'qty':'x'}")
                                + item.insert(3, "{'id':3,'qty':'y'}"))
                .run();

        data.edit(DataDirectory.specPath(ITEM), "name: qty", "name: qty\n      nullValues: [x, y]")
                .write("datasets/replay/" + data.files("datasets/replay").get(0), item.insert(2, "{'id':2,'qty':5}"))
                .run("replay");
        assertThat(data.rows(ITEM, "id, qty, body")).containsExactly("1|2|long text", "2|5|null");
    }

    @Test
    void theSpecsRulesAndSqlLeaveDeletesAndUnchangedValuesAlone() throws IOException {
        changes(KEYED).spec(ITEM, """
                metadata: {sink: {partition: [qty]}}
                filter: qty > 0
                attributes:
                  - {name: id, type: long}
                  - {name: qty, type: long, required: true}
                  - {name: body, rename: text, type: string, required: true}
                  - {name: twice, type: long, script: qty * 2}
                """);
        data.drop(
                        "shop/1.jsonl",
                        item.insert(1, "{'id':1,'qty':1,'body':'one'}")
                                + item.insert(2, "{'id':2,'qty':2,'body':'two'}"))
                .run();
        data.drop(
                "shop/2.jsonl",
                item.delete(3, "{'id':1}")
                        + item.update(4, "{'id':2,'qty':3,'body':'" + Debezium.UNCHANGED + "'}")
                        + item.update(5, "{'id':7,'qty':4,'body':'" + Debezium.UNCHANGED + "'}"));

        assertThat(data.run().err()).contains("no earlier event has stated, in 1 row");
        assertThat(data.rows(ITEM, "id, qty, text, twice")).containsExactly("2|3|two|6", "7|4|null|8");
    }

    @ParameterizedTest
    @CsvSource({"COPY, 2, false", "COPY, 2, true", "CHANGE_LOG, 1 2, false"})
    void mendingAFileForOneTableCostsTheOthersNeitherARowNorTheirRebuild(
            String mode, String quantities, boolean losesLedger) throws IOException {
        Debezium other = Debezium.of("other");
        changes("qualifiedNames: false, keys: {'*': [id]}, mode: " + mode)
                .edit("metadata/load/shop/_config.sl.yml", "metadata: {", "metadata: {schemaDrift: FAIL, ")
                .drop("shop/1.jsonl", item.insert(1, "{'id':1,'qty':1}") + other.insert(2, "{'id':1,'qty':1}"))
                .run();
        data.drop("shop/2.jsonl", item.update(3, "{'id':1,'qty':2,'x':1}") + other.update(4, "{'id':1,'qty':2}"))
                .run(1);

        data.edit("datasets/unresolved/shop/2.jsonl", ",\"x\":1", "").run("retry");
        if (losesLedger) {
            Location.of(data.root().resolve("datasets/.autoload")).deleteTree();
        }

        for (int pass = 0; pass < 2; pass++) {
            assertThat(data.rows(ITEM, "qty")).containsExactly(quantities.split(" ", -1));
            assertThat(data.rows("shop.other", "qty")).containsExactly(quantities.split(" ", -1));
            data.run("rebuild", "--all");
        }
    }
}
