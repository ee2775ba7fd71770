package dev.autoload.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.io.Location;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a domain's {@code changes} block makes of its tables. */
class ChangeTablesTest {
    private static final String ITEM = "shop.item";
    private static final String KEYED = "qualifiedNames: false, keys: {item: [id]}";

    private final Debezium item = Debezium.of("item");
    private DataDirectory data;

    @BeforeEach
    void open(@TempDir Path root) {
        data = new DataDirectory(root);
    }

    private DataDirectory changes(String block) throws IOException {
        return Debezium.configure(data, block);
    }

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
    void aTableWithoutAKeyIsALogUntilItIsRebuiltWithOne() throws IOException {
        changes("qualifiedNames: false")
                .drop(
                        "shop/1.jsonl",
                        item.insert(1, "{'id':1}") + item.insert(1, "{'id':1}") + item.insert(2, "{'id':2}"));
        assertThat(data.run().err()).contains("No key is known", "keys: {item: [id]}");
        data.drop(
                "shop/2.jsonl",
                item.insert(1, "{'id':1}")
                        + item.insert(1, "{'id':1}")
                        + withKey("{'id':2}", item.delete(3, "{'id':2}"))
                        + Debezium.of("other").insert(3, "{'id':9}"));
        assertThat(data.run().err()).contains("its events now name [id]");
        assertThat(data.rows(ITEM, "_op, id")).containsExactly("c|1", "c|1", "c|2", "d|2");

        assertThat(changes(KEYED).run(2).err()).contains("mode is now COPY", "autoload rebuild shop.item");
        data.drop("shop/3.jsonl", item.insert(4, "{'id':4}")).run(2);
        data.run("rebuild", ITEM);
        data.run();
        assertThat(data.rows(ITEM, "id")).containsExactly("1", "4");
        assertThat(data.rows("shop.other", "id")).containsExactly("9");
        assertThat(data.table(ITEM).columns()).noneMatch(column -> column.startsWith("_op"));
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
    void anEventWithoutAKeyIsRejectedAndItsReplayUndoesNoNewerChange() throws IOException {
        changes(KEYED)
                .drop("shop/1.jsonl", item.insert(1, "{'id':1,'qty':10}") + item.insert(2, "{'id':2,'qty':20}"))
                .run();
        data.drop("shop/2.jsonl", item.update(3, "{'id':null,'qty':11}") + item.delete(4, "null"))
                .run();
        data.drop("shop/3.jsonl", item.update(5, "{'id':1,'qty':12}")).run();
        assertThat(data.rows("audit.rejected", "file_name, line")).containsExactly("2.jsonl|1", "2.jsonl|2");

        String replay = "datasets/replay/" + data.files("datasets/replay").get(0);
        data.write(replay, item.update(3, "{'id':1,'qty':11}") + item.delete(4, "{'id':2}"))
                .run("replay");
        assertThat(data.rows(ITEM, "id, qty")).containsExactly("1|12");
        data.run("rebuild", ITEM);
        assertThat(data.rows(ITEM, "id, qty")).containsExactly("1|12");
    }

    @Test
    void unloadingTheOnlyFileForgetsItsDeletesAlsoUnderAMaster() throws IOException {
        changes(KEYED)
                .write("metadata/application.sl.yml", "version: 1\napplication: {spark: {master: 'local[2]'}}\n")
                .drop("shop/1.jsonl", item.delete(9, "{'id':1}") + item.insert(10, "{'id':2}"))
                .run();
        data.run("rebuild", ITEM);
        data.run("unload", ITEM, "1.jsonl");
        data.drop("shop/2.jsonl", item.insert(5, "{'id':1}")).run();

        assertThat(data.rows(ITEM, "id")).containsExactly("1");
    }

    @Test
    void aBlockInATableAloneDoesNotLoadEventsAsRows() throws IOException {
        data.spec(ITEM, "metadata: {schemaDrift: EVOLVE, changes: {mode: COPY}}")
                .drop("shop/item_1.jsonl", item.insert(1, "{'id':1}"));

        assertThat(data.run(1).err()).contains("its domain has none");
    }

    @Test
    void aReplayedEventKeepsItsLineWherePositionsTie() throws IOException {
        String later = item.update(1, "{'id':1,'name':'new'}");
        changes(KEYED)
                .drop(
                        "shop/1.jsonl",
                        item.update(1, "{'id':null,'name':'old'}")
                                + later
                                + item.insert(1, "{'id':2,'name':'old'}")
                                + item.update(1, "{'id':null,'name':'new'}"))
                .run();

        String replay = "datasets/replay/" + data.files("datasets/replay").get(0);
        data.edit(replay, "\"id\":null", "\"id\":1")
                .edit(replay, "\"id\":null", "\"id\":2")
                .run("replay");
        assertThat(data.rows(ITEM, "id, name")).containsExactly("1|new", "2|new");
    }

    @Test
    void aTruncateCountsAlsoBeforeAnyColumnOrKeyIsKnown() throws IOException {
        Debezium note = Debezium.of("note");
        changes("qualifiedNames: false")
                .edit("metadata/load/shop/_config.sl.yml", "changes:", "schemaDrift: FAIL, changes:")
                .drop("shop/1.jsonl", item.truncate(5) + note.truncate(6));
        assertThat(data.run().err()).isEmpty();

        data.drop(
                "shop/2.jsonl",
                withKey("{'id':1}", item.insert(4, "{'id':1}"))
                        + withKey("{'id':2}", item.insert(7, "{'id':2}"))
                        + note.insert(8, "{'text':'a'}"));
        assertThat(data.run().err()).contains("shop.note: No key is known").doesNotContain("shop.item: No key");
        assertThat(data.rows(ITEM, "id")).containsExactly("2");
        assertThat(data.rows("shop.note", "_op, text")).containsExactly("c|a", "t|null");

        Location.of(data.root().resolve("datasets/changes")).deleteTree();
        data.run("rebuild", ITEM);
        assertThat(data.rows(ITEM, "id")).containsExactly("2");
        assertThat(data.table(ITEM).columns()).noneMatch(column -> column.startsWith("_op"));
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
    void aKeyWidensFromDateToTimestampInADatabaseSchemaOfItsOwn() throws IOException {
        Warehouse.DUCKDB.configure(data.root());
        changes("keys: {item: [day]}, targetSchemas: true, prefix: raw_, metadataColumns: ALL")
                .edit("metadata/load/shop/_config.sl.yml", "changes:", "timezone: Asia/Tokyo, changes:")
                .drop("shop/1.jsonl", item.insert(1, "{'day':'2024-01-02'}") + item.delete(9, "{'day':'2024-01-03'}"))
                .run();
        data.drop(
                        "shop/2.jsonl",
                        item.insert(3, "{'day':'2024-01-03T00:00:00'}")
                                + item.update(10, "{'day':'2024-01-02T00:00:00'}")
                                + item.insert(11, "{'day':'2024-01-02T10:00:00'}"))
                .run();

        assertThat(Warehouse.DUCKDB.rows(data.root(), "public.raw_item", "day, _op, _source_table, _source_time"))
                .containsExactly(
                        "2024-01-01 15:00:00|u|item|2023-11-14 22:13:10",
                        "2024-01-02 01:00:00|c|item|2023-11-14 22:13:09");
    }

    private static String withKey(String key, String event) {
        return "{\"key\":" + key.replace('\'', '"') + ",\"value\":" + event.strip() + "}\n";
    }

    @Test
    void aKeyThatChangesInTheSourceOrLosesItsMeaningHoldsTheTable() throws IOException {
        changes("qualifiedNames: false")
                .drop(
                        "shop/1.jsonl",
                        withKey("{'id':1}", item.insert(1, "{'id':1,'site':'a'}"))
                                + withKey("{'id':1,'site':'b'}", item.insert(2, "{'id':1,'site':'b'}")))
                .run("infer");
        assertThat(data.run(2).err()).contains("1.jsonl names the key [id, site], and the table's is [id]");

        changes("qualifiedNames: false, keys: {item: [id, site]}")
                .edit(DataDirectory.specPath(ITEM), "name: site", "name: site\n      privacy: INITIALS");
        assertThat(data.run(2).err()).contains("does not keep its values apart");

        data.edit(DataDirectory.specPath(ITEM), "INITIALS", "MD5").run();
        assertThat(data.rows(ITEM, "id")).containsExactly("1", "1");
        assertThat(data.edit(DataDirectory.specPath(ITEM), "MD5", "SHA256")
                        .run(2)
                        .err())
                .contains("`privacy` of its key");
    }

    @Test
    void aTruncateTakesOnlyItsOwnSourcesRowsOutOfAMergedTable() throws IOException {
        Debezium east = new Debezium("db", "east", "item");
        changes(KEYED)
                .spec(ITEM, "metadata: {schemaDrift: EVOLVE, changes: {sourceTables: ['db.*.item']}}")
                .drop("shop/1.jsonl", item.insert(1, "{'id':1}") + item.truncate(50) + item.insert(51, "{'id':2}"))
                .run();
        data.drop("shop/2.jsonl", east.insert(2, "{'id':3}") + item.insert(3, "{'id':4}"));
        assertThat(data.run(2).err()).contains("do not say which one they are from", "metadataColumns: ALL");

        changes(KEYED + ", metadataColumns: ALL").run("rebuild", ITEM);
        assertThat(data.run().err()).contains("already has: 1 event");
        assertThat(data.rows(ITEM, "id")).containsExactly("2", "3");

        data.drop("shop/3.jsonl", east.truncate(60) + east.insert(61, "{'id':5}"))
                .run();
        assertThat(data.rows(ITEM, "id")).containsExactly("2", "5");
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
    void aKeyThatNoEventHasIsTheSpecsFault() throws IOException {
        changes("qualifiedNames: false, keys: {item: [sku]}").drop("shop/1.jsonl", item.insert(1, "{'id':1}"));

        assertThat(data.run(2).err()).contains("key names 'sku'", "columns: id");
        assertThat(data.files("datasets/stage")).containsExactly("shop/1.jsonl");
    }

    @Test
    void deletesAreRememberedWhenTheKeyWidensAndTheLedgerIsLost() throws IOException {
        assertThat(changes(KEYED).drop("shop/1.jsonl", item.truncate(5)).run().out())
                .contains("0 deletes, 1 truncate");
        data.drop("shop/2.jsonl", item.delete(20, "{'id':1}") + item.insert(21, "{'id':2}"))
                .run();
        Location.of(data.root().resolve("datasets/.autoload")).deleteTree();
        data.drop(
                "shop/3.jsonl",
                item.insert(10, "{'id':1}")
                        + item.insert(4, "{'id':3}")
                        + item.insert(30, "{'id':99999999999999999999}"));

        assertThat(data.run().err()).contains("Overtaken by newer changes that the table already has: 2 events");

        assertThat(data.rows(ITEM, "id")).containsExactly("2", "99999999999999999999");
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
}
