package dev.autoload.acceptance.changes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.io.Location;
import dev.autoload.support.DataDirectory;
import dev.autoload.support.Debezium;
import dev.autoload.support.Warehouse;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** A change table's key, and what it remembers of deletes and truncates. */
class ChangeKeysTest extends ChangesFixture {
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
    void twoSpellingsOfAnInstantInAnInferredKeyStayTwoRows() throws IOException {
        changes(KEYED)
                .drop(
                        "shop/1.jsonl",
                        item.insert(1, "{'id':'2025-01-01T00:00:00Z','at':'2025-01-01T00:00:00Z'}")
                                + item.insert(2, "{'id':'2025-01-01T01:00:00+01:00','at':null}"));
        assertThat(data.run().err()).contains("'id' is text: it is in the key").doesNotContain("'at'");
        assertThat(data.rows(ITEM, "id")).containsExactly("2025-01-01T00:00:00Z", "2025-01-01T01:00:00+01:00");
    }

    @Test
    void aStatementThatGivesTwoRowsOneKeyForAMomentLosesNeither() throws IOException {
        changes(KEYED)
                .drop(
                        "shop/1.jsonl",
                        item.insert(1, "{'id':1}")
                                + item.truncate(2)
                                + item.insert(3, "{'id':1}")
                                + item.delete(4, "{'id':1}")
                                + item.insert(5, "{'id':2}")
                                + item.insert(5, "{'id':2}")
                                + item.delete(6, "{'id':2}")
                                + item.insert(7, "{'id':2}")
                                + item.delete(8, "{'id':2}")
                                + item.insert(9, "{'id':3}")
                                + item.insert(10, "{'id':4}"));
        assertThat(data.run().err()).doesNotContain("warning");

        data.drop(
                "shop/2.jsonl",
                item.event("u", 11, "{'id':3}", "{'id':4}") + item.event("u", 12, "{'id':4}", "{'id':5}"));
        assertThat(data.run().err()).doesNotContain("warning");
        assertThat(data.rows(ITEM, "id")).containsExactly("4", "5");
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
    void aKeyWidensFromDateToTimestampInADatabaseSchemaOfItsOwn() throws IOException {
        Warehouse.DUCKDB.configure(data.root());
        changes("keys: {item: [day]}, targetSchemas: true, prefix: raw_, metadataColumns: ALL")
                .edit(
                        "metadata/load/shop/_config.sl.yml",
                        "changes:",
                        "timezone: Asia/Tokyo, compareKeys: VALUE, changes:")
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
}
