package dev.autoload.format.change;

import static dev.autoload.format.change.Dump.event;
import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.format.Event;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PositionsTest {
    @TempDir
    Path root;

    private Dump dump() {
        return new Dump(root);
    }

    private static final String ROW = "{`id`:1}";

    private static String postgres(String op, Long commit, long lsn) {
        String first = commit == null ? "null" : "\\`" + commit + "\\`";
        return event(op, "null", ROW, "`lsn`:" + lsn + ",`sequence`:`[" + first + ",\\`" + lsn + "\\`]`");
    }

    private void assertRising(List<String> events) throws IOException {
        assertThat(dump().read(events.toArray(String[]::new)).positions())
                .isSorted()
                .doesNotHaveDuplicates()
                .allMatch(position -> position.matches("[!-~]+ [!-~]+"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "`file`:`bin.9.%06d`,`pos`:1%05d%05d,`row`:7",
                "`commit_lsn`:`%08x:%08x:0001`,`change_lsn`:`0000002a:00000b10:0004`,`event_serial_no`:`%d`",
                "`commit_lsn`:`0000002a:00000b10:0004`,`change_lsn`:`%08x:%08x:0001`,`event_serial_no`:%d",
                "`commit_scn`:`%d`,`scn`:`%d`,`txSeq`:%d",
                "`scn`:`%d`,`rs_id`:` 0x000b0c.%08x.0010 `,`ssn`:%d",
                "`lsn`:`%X/%04X%04X`"
            })
    void theNumbersOfAPositionCountFromTheLeft(String form) throws IOException {
        Random random = new Random(8);
        Set<int[]> places = new TreeSet<>(Arrays::compare);
        while (places.size() < 300) {
            places.add(IntStream.range(0, 3)
                    .map(unused -> random.nextInt(1 << (1 + random.nextInt(15))))
                    .toArray());
        }

        assertRising(places.stream()
                .map(place -> event("u", "null", ROW, String.format(Locale.ROOT, form, place[0], place[1], place[2])))
                .toList());
    }

    @Test
    void aStatedPositionMayHaveNumbersOfAnySize() throws IOException {
        Random random = new Random(8);
        assertRising(IntStream.range(0, 400)
                .mapToObj(bits -> new BigInteger(bits, random))
                .sorted()
                .distinct()
                .map(number ->
                        "{`position`:[7," + number + "],`op`:`u`,`after`:" + ROW + ",`source`:{`table`:`t`,`lsn`:1}}")
                .toList());
    }

    @Test
    void aRowsPostgresEventsRiseWhateverElseCommitsAndWhetherOrNotThatIsStated() throws IOException {
        Random random = new Random(8);
        List<String> events = new ArrayList<>();
        long log = 90;
        for (int transaction = 0; transaction < 200; transaction++) {
            long lastCommit = log;
            long[] changes = new long[1 + random.nextInt(3)];
            for (int i = 0; i < changes.length; i++) {
                log += 1 + random.nextInt(50);
                changes[i] = log;
            }
            // Another transaction may commit while this one holds the row.
            log += 1 + random.nextInt(50);
            Long commit = random.nextInt(4) == 0 ? null : Long.valueOf(random.nextBoolean() ? log : lastCommit);
            LongStream.of(changes).forEach(lsn -> events.add(postgres("u", commit, lsn)));
            log++;
        }

        assertRising(events);
    }

    @Test
    void theStreamBeatsTheSnapshotThatItFollowsAndAFreshSnapshotBeatsIt() throws IOException {
        assertRising(List.of(
                postgres("r", null, 100),
                postgres("u", null, 80),
                postgres("u", null, 95),
                postgres("u", 110L, 99),
                postgres("u", 120L, 130),
                postgres("r", 140L, 130).replace("`lsn`:130", "`lsn`:null,`snapshot`:`incremental`"),
                postgres("r", null, 200),
                postgres("u", 200L, 200)));
        assertRising(List.of(
                event("c", "null", ROW, "`file`:`b.1`,`pos`:9,`row`:5,`snapshot`:true"),
                event("c", "null", ROW, "`file`:`b.1`,`pos`:9,`row`:0,`snapshot`:`false`")));
    }

    @Test
    void filesBreakTiesInTheOrderThatPeopleCount() throws IOException {
        List<String> positions = new ArrayList<>();
        for (String path : List.of(
                "t/9/z.jsonl",
                "t/10/a.jsonl",
                "t/10/a b.jsonl",
                "t/10/a_2.jsonl.gz",
                "t/10/a_10.jsonl",
                "t/10/é.jsonl")) {
            positions.addAll(dump().at(path)
                    .read(event("c", "null", ROW, "`file`:``,`pos`:0"))
                    .positions());
        }

        assertThat(positions).isSorted().doesNotHaveDuplicates().allMatch(position -> position.matches("- [!-~]+"));
    }

    @Test
    void whatTablesStoreIsSpeltAsEver() throws IOException {
        Event event = dump().asLog()
                .at("a/part_07.jsonl")
                .read(postgres("u", 4990L, 5120))
                .rows()
                .get(0)
                .event();

        assertThat(event.position()).isEqualTo("d51201d5120 a/part_0a7");
        assertThat(event.identity()).isEqualTo("01d471e47f3d8144cb996768cc58d5ae");
    }

    @Test
    void aRowsNumberInABinlogIsPartOfItsIdentityButNotOfItsPlace() throws IOException {
        String source = "`file`:`b.000001`,`pos`:1195,`row`:";
        Dump.Reading reading =
                dump().asLog().read(event("c", "null", ROW, source + 12), event("c", "null", ROW, source + 0));

        assertThat(reading.positions()).containsExactly("a1d11951a0 events", "a1d11951a0 events");
        assertThat(reading.rows())
                .extracting(row -> row.event().identity())
                .containsExactly("7245907cc36eb19395f015da0ca52aa8", "de6eb8bf8fab31c1dfcaa99cb109f266");
    }

    @Test
    void eventsWithoutAPositionAmongOthersAreWarnedOf() throws IOException {
        assertThat(dump().read(postgres("u", null, 1), event("u", "null", ROW, ""))
                        .notices())
                .contains("WARNING", "1 event");
    }
}
