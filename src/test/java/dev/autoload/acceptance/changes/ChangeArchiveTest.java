package dev.autoload.acceptance.changes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.support.Debezium;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Collections;
import org.junit.jupiter.api.Test;

/** What a batch needs, and its table no longer has, comes from the archived files. */
class ChangeArchiveTest extends ChangesFixture {
    private static final String SAME = Debezium.UNCHANGED;

    private static String row(int id, int qty, String body) {
        return "{'id':" + id + ",'qty':" + qty + ",'body':'" + body + "'}";
    }

    private String move(int lsn, int from, String after) {
        return item.event("u", lsn, "{'id':" + from + "}", after);
    }

    private String load(int file, String... events) throws IOException {
        return data.drop("shop/" + file + ".jsonl", String.join("", events))
                .run()
                .err();
    }

    @Test
    void bothRowsThatSharedAKeyOutliveTheEndOfARun() throws IOException {
        changes(KEYED);
        load(
                1,
                item.insert(1, row(1, 1, "a")),
                item.insert(2, row(2, 2, "b")),
                item.insert(3, row(7, 7, "passing")),
                item.insert(4, row(8, 8, "staying")),
                move(5, 1, row(2, 1, SAME)),
                item.event("u", 6, row(7, 7, "passing"), row(8, 7, "passing")));

        assertThat(load(2, move(7, 2, row(3, 2, SAME)), item.delete(8, row(8, 7, "passing"))))
                .doesNotContain("warning");
        assertThat(data.rows(ITEM, "id, qty, body")).containsExactly("2|1|a", "3|2|b", "8|8|staying");
    }

    @Test
    void aRowThatPassesTheFilterAgainHasItsUnchangedValue() throws IOException {
        changes(KEYED).spec(ITEM, "filter: qty > 0\nmetadata: {schemaDrift: EVOLVE, lineage: true}");
        load(1, item.insert(1, row(1, 0, "a")), item.insert(2, row(2, 0, "b")), item.insert(3, row(3, 1, "c")));
        String untouched = data.rows(ITEM, "id, body, _batch_id").get(0);

        assertThat(load(2, item.update(4, row(1, 1, SAME)))).doesNotContain("warning");
        assertThat(data.rows(ITEM, "id, body")).containsExactly("1|a", "3|c");
        assertThat(data.rows(ITEM, "id, body, _batch_id")).contains(untouched);

        // Only a batch that needs the archive misses a file.
        Files.delete(data.root().resolve("datasets/archive/shop/1.jsonl"));
        assertThat(load(3, item.update(5, row(2, 0, SAME)), move(6, 3, row(4, 1, SAME))))
                .doesNotContain("warning");
        data.drop("shop/4.jsonl", item.update(7, row(2, 1, SAME)));
        assertThat(data.run(1).err()).contains("the archive lacks");
        assertThat(data.rows(ITEM, "id, body")).containsExactly("1|a", "4|c");
    }

    @Test
    void aLateFileReachesRowsThatHaveMovedAndWhatScriptsMadeOfThem() throws IOException {
        changes(KEYED).spec(ITEM, """
                attributes:
                  - {name: id, type: long}
                  - {name: qty, type: long}
                  - {name: body, type: string}
                  - {name: size, type: long, script: length(body)}
                """);
        load(
                3,
                item.insert(1, row(1, 1, "old")),
                move(5, 1, row(11, 1, SAME)),
                move(6, 2, row(12, 2, SAME)),
                item.update(7, row(3, 3, SAME)));
        load(2, item.update(2, row(1, 1, "newer")), item.insert(3, row(2, 2, "b")), item.insert(4, row(3, 3, "cc")));

        assertThat(data.rows(ITEM, "id, body, size")).containsExactlyInAnyOrder("11|newer|5", "12|b|1", "3|cc|2");
    }

    @Test
    void aLateFileGivesALargeArrayToTheUpdateThatLeftItOut() throws IOException {
        changes(KEYED);
        load(2, item.insert(2, "{'id':2,'sums':[1.5]}"), item.update(3, "{'id':1,'sums':null}"));
        load(1, item.insert(1, "{'id':1,'sums':" + Collections.nCopies(600, 2.5) + "}"));

        assertThat(data.rows(ITEM, "id, sums[600]")).containsExactly("1|2.5", "2|null");
    }

    @Test
    void shiftsThatAreSentAgainGiveNoRowAnothersValue() throws IOException {
        String shifts = move(3, 3, row(4, 1, SAME))
                + move(4, 4, row(5, 2, SAME))
                + move(5, 4, row(5, 1, SAME))
                + move(6, 5, row(6, 2, SAME));
        changes(KEYED);
        load(1, item.insert(1, row(3, 1, "a")), item.insert(2, row(4, 2, "b")), shifts);
        load(2, shifts, move(7, 5, row(6, 1, SAME)), move(8, 6, row(7, 2, SAME)));

        assertThat(data.rows(ITEM, "id, qty, body")).containsExactly("6|1|a", "7|2|b");
    }

    @Test
    void aReplayedValueReachesTheRowsNewKey() throws IOException {
        changes(KEYED);
        load(1, item.insert(1, row(1, 1, "old")), item.update(2, "{'id':null,'qty':1,'body':'newer'}"));
        load(2, move(3, 1, row(2, 1, SAME)));

        String replay = "datasets/replay/" + data.files("datasets/replay").get(0);
        data.edit(replay, "\"id\":null", "\"id\":1").run("replay");

        assertThat(data.rows(ITEM, "id, body")).containsExactly("2|newer");
    }

    @Test
    void theHalvesOfAChangedKeyMayComeInDifferentRunsAndInEitherOrder() throws IOException {
        changes(KEYED);
        load(1, item.insert(1, row(1, 1, "a")), item.insert(2, row(2, 2, "b")), item.delete(3, "{'id':1}"));
        load(2, item.insert(3, row(11, 1, SAME)), item.insert(4, row(12, 2, SAME)));
        load(3, item.delete(4, "{'id':2}"));

        assertThat(data.rows(ITEM, "id, body")).containsExactly("11|a", "12|b");
    }
}
