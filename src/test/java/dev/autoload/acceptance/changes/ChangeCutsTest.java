package dev.autoload.acceptance.changes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.support.Debezium;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * A story gives one table wherever a file's end cuts it, and whichever part is sent again. Each way to deliver it has rows of
 * its own, told apart by the column {@code way}, so that a few runs try them all.
 */
class ChangeCutsTest extends ChangesFixture {
    private static final String BY_WAY = "qualifiedNames: false, keys: {'*': [way, id]}";

    /** A row's key and values, such as {@code 1 new}. */
    private static String row(String text) {
        String[] parts = text.split(" ", -1);
        return text.isEmpty()
                ? "null"
                : "{'way':WAY,'id':" + parts[0] + (parts.length > 1 ? ",'v':'" + parts[1] + "'" : "") + "}";
    }

    private static String event(String operation, String before, String after, String source) {
        return ("{'op':'" + operation + "','before':" + row(before) + ",'after':" + row(after)
                        + ",'source':{'db':'db','table':'item'," + source + "}}\n")
                .replace('\'', '"');
    }

    private static String binlog(String operation, int row, String before, String after) {
        return event(operation, before, after, "'connector':'mariadb','file':'b.000001','pos':1195,'row':" + row);
    }

    private static String postgres(String operation, int lsn, String before, String after) {
        return event(operation, before, after, "'txId':" + lsn / 10 + ",'lsn':" + lsn);
    }

    /** The first file has the story up to the cut, the second the rest, and the third some of it again. */
    private void check(List<String> story, String... expected) throws IOException {
        List<String> rows = new ArrayList<>();
        StringBuilder[] files = {new StringBuilder(), new StringBuilder(), new StringBuilder()};
        int way = 0;
        for (int cut = 0; cut <= story.size(); cut++) {
            for (int from = 0; from <= cut; from++, way++) {
                files[0].append(told(story.subList(0, cut), way));
                files[1].append(told(story.subList(cut, story.size()), way));
                files[2].append(told(story.subList(from, cut), way));
                for (String row : expected) {
                    rows.add(way + "|" + row);
                }
            }
        }
        for (int i = 0; i < files.length; i++) {
            data.drop("shop/" + i + ".jsonl", files[i].toString()).run();
        }
        assertThat(data.rows(ITEM, "way, id, v")).containsExactlyInAnyOrderElementsOf(rows);
        data.run("rebuild", ITEM);
        assertThat(data.rows(ITEM, "way, id, v")).containsExactlyInAnyOrderElementsOf(rows);
    }

    /** The ways' places in PostgreSQL's log differ, as those of real events do. */
    private static String told(List<String> events, int way) {
        return String.join("", events).replace("WAY", "" + way).replace("\"lsn\":", "\"lsn\":" + (way + 1) + "00");
    }

    @Test
    void eventsThatShareABinlogPositionKeepTheirOrder() throws IOException {
        changes(BY_WAY);
        check(
                List.of(
                        binlog("c", 0, "", "1 new"),
                        binlog("c", 1, "", "2 new"),
                        binlog("c", 2, "", "3 new"),
                        binlog("u", 0, "2 new", "2 paid"),
                        binlog("d", 0, "3 new", ""),
                        binlog("u", 0, "2 paid", "2 new"),
                        binlog("u", 0, "2 new", "2 sent"),
                        binlog("d", 0, "1 new", ""),
                        binlog("c", 0, "", "1 again")),
                "1|again",
                "2|sent");
    }

    @Test
    void aFileKeepsItsOrderAlsoWhereItRepeatsAnEvent() throws IOException {
        String one = binlog("u", 0, "", "1 a") + binlog("u", 0, "", "1 b") + binlog("u", 0, "", "1 a");
        String restarted = binlog("c", 0, "", "2 a") + binlog("d", 0, "2 a", "") + binlog("c", 0, "", "2 a");
        changes(BY_WAY).drop("shop/1.jsonl", told(List.of(one, restarted), 0)).run();
        data.drop("shop/2.jsonl", told(List.of(binlog("d", 0, "2 a", "")), 0)).run();

        assertThat(data.rows(ITEM, "id, v")).containsExactly("1|a");
    }

    @Test
    void aChangeLogOfABinlogSortsAsItsFilesDo() throws IOException {
        changes("qualifiedNames: false, mode: CHANGE_LOG")
                .drop(
                        "shop/1.jsonl",
                        told(
                                List.of(
                                        binlog("c", 0, "", "1 a"),
                                        binlog("c", 1, "", "2 b"),
                                        binlog("u", 0, "", "2 c")),
                                0))
                .drop("shop/2.jsonl", told(List.of(binlog("u", 0, "", "2 c"), binlog("d", 0, "1 d", "")), 0))
                .run();

        assertThat(data.rows(ITEM, "_position, _offset, v"))
                .extracting(row -> row.substring(row.length() - 1))
                .containsExactly("a", "b", "c", "d");
    }

    @Test
    void aStatementThatShiftsKeysLosesNoRow() throws IOException {
        changes(BY_WAY);
        check(
                List.of(
                        IntStream.rangeClosed(1, 3)
                                .mapToObj(id -> postgres("c", 10 + id, "", id + " row" + id))
                                .collect(Collectors.joining()),
                        postgres("d", 21, "1 row1", "") + postgres("c", 21, "", "2 row1"),
                        postgres("d", 22, "2 row2", "") + postgres("c", 22, "", "3 row2"),
                        postgres("d", 23, "3 row3", "") + postgres("c", 23, "", "4 row3"),
                        postgres("u", 31, "2", "3 row1"),
                        postgres("u", 32, "3", "4 row2"),
                        postgres("u", 33, "4", "2 row3"),
                        postgres("u", 41, "2", "3 " + Debezium.UNCHANGED)
                                + postgres("u", 42, "3", "4 " + Debezium.UNCHANGED)
                                + postgres("u", 43, "4", "2 " + Debezium.UNCHANGED),
                        postgres("d", 51, "4", "")),
                "2|row2",
                "3|row3");
    }

    @Test
    void aShiftSurvivesACutBetweenTheDeleteAndTheInsertOfOneRow() throws IOException {
        changes(KEYED)
                .drop(
                        "shop/1.jsonl",
                        item.insert(1, "{'id':1,'v':'a'}")
                                + item.insert(2, "{'id':2,'v':'b'}")
                                + item.delete(3, "{'id':1}"))
                .run();
        data.drop("shop/2.jsonl", item.insert(3, "{'id':2,'v':'a'}")).run();
        data.drop("shop/3.jsonl", item.delete(4, "{'id':2}") + item.insert(4, "{'id':3,'v':'b'}"))
                .run();

        assertThat(data.rows(ITEM, "id, v")).containsExactly("2|a", "3|b");
    }

    @Test
    void aDeleteTakesTheRowThatItsValuesShowAndAllRowsWhereNothingShowsTwo() throws IOException {
        List<String> before = List.of(
                postgres("r", 10, "", "1 old"),
                postgres("r", 10, "", "2 old"),
                postgres("r", 10, "", "3 old"),
                postgres("r", 10, "", "4 passing"),
                postgres("r", 10, "", "5 old"),
                postgres("r", 10, "", "6 old"),
                postgres("r", 10, "", "7 old"),
                postgres("r", 10, "", "8 old"),
                postgres("r", 10, "", "9 moving"));
        List<String> after = List.of(
                // A deferred key lets the new row come first.
                postgres("c", 21, "", "1 new") + postgres("d", 22, "1 old", ""),
                // The snapshot already had the row that the stream inserts.
                postgres("c", 23, "", "2 old") + postgres("d", 24, "2 old", ""),
                postgres("u", 25, "4 passing", "3 passing") + postgres("u", 26, "3 passing", "4 passing"),
                // No key is shared past the end of a transaction.
                postgres("u", 27, "6 old", "5 moved") + postgres("d", 31, "5", ""),
                // The delete of the old row is in a file that comes late.
                postgres("u", 42, "9 moving", "8 moving") + postgres("d", 43, "8", ""));
        changes(BY_WAY).drop("shop/1.jsonl", told(before, 0)).run();
        data.drop("shop/3.jsonl", told(after, 0)).run();
        data.drop("shop/2.jsonl", told(List.of(postgres("d", 41, "8", "")), 0)).run();

        assertThat(data.rows(ITEM, "id, v")).containsExactly("1|new", "3|old", "4|passing", "7|old");
    }
}
