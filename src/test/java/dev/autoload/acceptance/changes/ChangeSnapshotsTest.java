package dev.autoload.acceptance.changes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.support.Debezium;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** What a fresh snapshot does to the rows that a change table already has. */
class ChangeSnapshotsTest extends ChangesFixture {
    private static final String ALL_KEYED = "qualifiedNames: false, keys: {'*': [id]}";

    /** Each row is its id and its mark, such as {@code 1 first}. */
    private static String snapshot(Debezium table, long lsn, String... rows) {
        StringBuilder events = new StringBuilder();
        for (String row : rows) {
            String[] parts = row.split(" ", -1);
            events.append(table.event("r", lsn, "null", "{'id':" + parts[0] + "}")
                    .replace("\"snapshot\":\"false\"", "\"snapshot\":\"" + parts[1] + "\""));
        }
        return events.toString();
    }

    private static String initial(Debezium table) {
        return snapshot(table, 10, "1 first", "2 true", "3 true", "4 last");
    }

    @Test
    void onlyACompleteOneRemovesTheRowsThatItLacks() throws IOException {
        Debezium old = Debezium.of("old");
        Debezium single = Debezium.of("single");
        Debezium headless = Debezium.of("headless");
        Debezium partial = Debezium.of("partial");
        changes(ALL_KEYED)
                .drop(
                        "shop/1.jsonl",
                        initial(item)
                                + initial(old).replace("first", "true")
                                + initial(single)
                                + initial(headless)
                                + initial(partial))
                .run();
        data.drop(
                        "shop/2.jsonl",
                        snapshot(item, 40, "1 first_in_data_collection", "2 true")
                                + snapshot(item, 50, "1 first_in_data_collection")
                                + snapshot(old, 50, "1 true", "3 last")
                                + snapshot(single, 50, "2 last_in_data_collection")
                                + snapshot(headless, 50, "3 true", "4 last")
                                + snapshot(partial, 50, "1 incremental")
                                + snapshot(partial, 60, "1 first", "2 true"))
                .run();
        assertThat(data.rows(ITEM, "id")).hasSize(4);
        assertThat(data.rows("shop.headless", "id")).hasSize(4);

        data.drop(
                "shop/3.jsonl",
                snapshot(item, 50, "3 last_in_data_collection")
                        + item.insert(60, "{'id':5}")
                        + snapshot(headless, 50, "1 first")
                        + old.insert(20, "{'id':6}"));

        assertThat(data.run().err()).contains("shop.item: Deleted, since a complete snapshot lacks them: 2 rows");
        assertThat(data.rows("shop.old", "id")).containsExactly("1", "3");
        assertThat(data.rows("shop.single", "id")).containsExactly("2");
        assertThat(data.rows("shop.headless", "id")).containsExactly("1", "3", "4");
        assertThat(data.rows("shop.partial", "id")).hasSize(4);
        assertThat(data.rows(ITEM, "id")).containsExactly("1", "3", "5");
        data.run("rebuild", ITEM);
        assertThat(data.rows(ITEM, "id")).containsExactly("1", "3", "5");
    }

    @Test
    void aRejectedRowIsNotTakenForOneThatItLacks() throws IOException {
        changes(KEYED + ", mode: SOFT_DELETE")
                .drop("shop/1.jsonl", initial(item))
                .run();
        data.drop("shop/2.jsonl", snapshot(item, 50, "1 first", "null true", "4 last"));
        assertThat(data.run().err()).contains("until the rejected rows of 2.jsonl are replayed");
        assertThat(data.rows(ITEM, "_deleted")).containsOnly("false");

        data.edit("datasets/replay/" + data.files("datasets/replay").get(0), "\"id\":null", "\"id\":2")
                .run("replay");

        assertThat(data.rows(ITEM, "id, _deleted")).containsExactly("1|false", "2|false", "3|true", "4|false");
    }

    @Test
    void itRemovesNoRowOfAnotherSourceAndNoneIfItIsFiltered() throws IOException {
        Debezium east = new Debezium("db", "east", "item");
        Debezium filtered = Debezium.of("filtered");
        changes(ALL_KEYED)
                .spec(ITEM, "metadata: {schemaDrift: EVOLVE, changes: {sourceTables: ['db.*.item']}}")
                .spec("shop.filtered", "metadata: {schemaDrift: EVOLVE, changes: {completeSnapshots: false}}")
                .drop("shop/1.jsonl", initial(item) + snapshot(east, 20, "7 first", "8 last") + initial(filtered))
                .run();
        data.drop("shop/2.jsonl", snapshot(east, 50, "7 last") + snapshot(filtered, 50, "1 last"));
        assertThat(data.run().err()).contains("snapshot of db.east.item lacks", "metadataColumns: ALL");
        assertThat(data.rows(ITEM, "id")).hasSize(6);
        assertThat(data.rows("shop.filtered", "id")).hasSize(4);

        changes(ALL_KEYED + ", metadataColumns: ALL").run("rebuild", ITEM);

        assertThat(data.rows(ITEM, "id")).containsExactly("1", "2", "3", "4", "7");
    }

    @Test
    void aTransactionThatWasOpenDuringItBeatsItFromALaterFileAndAnOldOneDoesNot() throws IOException {
        String lacksCommit = "\"sequence\":\"[null,\\\"8\\\"]\",\"txId\"";
        String open = item.insert(8, "{'id':5}") + item.delete(9, "{'id':1}");
        String resent = item.insert(7, "{'id':6}").replaceAll("\"ts_ms\":\\d+", "\"ts_ms\":1600000000000");
        changes(KEYED).drop("shop/1.jsonl", initial(item)).run();

        data.drop("shop/2.jsonl", (open + resent).replace("\"txId\"", lacksCommit))
                .run();

        assertThat(data.rows(ITEM, "id")).containsExactly("2", "3", "4", "5");
    }
}
