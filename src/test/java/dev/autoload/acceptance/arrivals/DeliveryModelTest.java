package dev.autoload.acceptance.arrivals;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.intake.RandomFeed;
import dev.autoload.intake.ReferenceTable.Row;
import dev.autoload.intake.ReferenceTable.Sending;
import dev.autoload.progress.RunListener;
import dev.autoload.spec.WriteStrategy.Type;
import dev.autoload.support.DataDirectory;
import dev.autoload.support.Packed;
import dev.autoload.support.Seeds;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Seeded histories through the real loader: each table must equal the reference after every command, and its own rebuild. */
class DeliveryModelTest {
    private static final int RUNS = 4;

    /** Whether the rows come as the documents of {@link NestedRows}. */
    private boolean isNested;

    @RegisterExtension
    final Seeds seeds = new Seeds();

    /** The rows of the files that were live at the replay. Rows of two tables may be equal, so they go by identity. */
    private final Set<Row> replayed = Collections.newSetFromMap(new IdentityHashMap<>());

    @Test
    void lateFilesResendsReplaysUnloadsAndALostLedgerGiveTheReference(@TempDir Path folder) throws IOException {
        for (int seed : seeds.from(2, Seeds.count(1, RUNS))) {
            play(folder.resolve("seed" + seed), seed);
        }
    }

    @Test
    void childTablesFollowTheirParentsThroughTheSameHistories(@TempDir Path folder) throws IOException {
        isNested = true;
        for (int seed : seeds.from(3, Seeds.count(1, RUNS))) {
            play(folder.resolve("seed" + seed), seed);
        }
    }

    /** Plays a history for each strategy, in a table of its own. The seed also says after which run the ledger is lost. */
    private void play(Path root, int seed) throws IOException {
        DataDirectory data = new DataDirectory(root);
        List<RandomFeed> feeds = new ArrayList<>();
        for (Type strategy : RandomFeed.STRATEGIES) {
            RandomFeed feed =
                    new RandomFeed(seed * 10L + feeds.size(), strategy.name().toLowerCase(Locale.ROOT), strategy);
            data.spec("shop." + feed.table(), isNested ? NestedRows.spec(feed.spec()) : feed.spec());
            feeds.add(feed);
        }

        for (int run = 0; run < RUNS; run++) {
            for (RandomFeed feed : feeds) {
                for (Sending sending : feed.nextLanding()) {
                    data.drop("shop/" + sending.name(), bytesOf(sending, feed));
                }
            }
            data.run();
            assertSame(data, feeds);
            if (run == Math.floorMod(seed - 1, RUNS)) {
                for (String file : List.of("ledger.db", "ledger.db-wal", "ledger.db-shm")) {
                    Files.deleteIfExists(root.resolve("datasets/.autoload").resolve(file));
                }
            }
            for (RandomFeed feed : feeds) {
                feed.nextUnload().ifPresent(sending -> data.run("unload", "shop." + feed.table(), sending.name()));
            }
            if (run == RUNS - 2) {
                replay(data, feeds);
            }
            assertSame(data, feeds);
        }

        Map<String, List<String>> ids = idsOf(data, feeds);
        data.run("rebuild", "--all");
        assertSame(data, feeds);
        assertThat(idsOf(data, feeds)).isEqualTo(ids);
    }

    private Map<String, List<String>> idsOf(DataDirectory data, List<RandomFeed> feeds) throws IOException {
        Map<String, List<String>> ids = new TreeMap<>();
        for (RandomFeed feed : isNested ? feeds : List.<RandomFeed>of()) {
            ids.put(feed.table(), NestedRows.ids(data, "shop." + feed.table()));
        }
        return ids;
    }

    /** A file that rejects a stored key is held under SYNC, so there only new keys have faults. */
    private static boolean hasFault(Row row, List<Row> file, RandomFeed feed) {
        return feed.strategy() == Type.SYNC
                ? row.id() >= RandomFeed.FIRST_SINGLE_ID && row.value() % 2 == 0
                : row.value() % 5 == 0 && !row.equals(file.get(0));
    }

    private byte[] bytesOf(Sending sending, RandomFeed feed) throws IOException {
        List<String> members = new ArrayList<>();
        for (List<Row> file : sending.files()) {
            members.add(feed.member(members.size() / 2));
            if (isNested) {
                members.add(file.stream()
                        .map(row -> NestedRows.json(row, hasFault(row, file, feed)))
                        .collect(Collectors.joining()));
                continue;
            }
            members.add(file.stream()
                    .map(row -> row.id() + "," + row.region() + ",2024-01-01T0" + row.hour() + ":00:00Z,"
                            + (hasFault(row, file, feed) ? "x" : "") + row.value() + "\n")
                    .collect(Collectors.joining("", "id,region,seen,value\n", "")));
        }
        return RandomFeed.isArchive(sending)
                ? Packed.zip(members.toArray(String[]::new))
                : members.get(1).getBytes(StandardCharsets.UTF_8);
    }

    /** Mends the rows of the files that are live. */
    private void replay(DataDirectory data, List<RandomFeed> feeds) throws IOException {
        for (RandomFeed feed : feeds) {
            feed.reference().live().forEach(sending -> sending.files().forEach(replayed::addAll));
        }
        for (String file : data.files("datasets/replay")) {
            data.write(
                    "datasets/replay/" + file,
                    data.read("datasets/replay/" + file).replace(",x", ",").replace(":\"x", ":\""));
        }
        // It refuses the rows of files that are no longer live.
        data.attempt(RunListener.NONE, "replay");
    }

    private void assertSame(DataDirectory data, List<RandomFeed> feeds) throws IOException {
        for (RandomFeed feed : feeds) {
            List<Row> waiting = feed.reference().live().stream()
                    .flatMap(sending -> sending.files().stream())
                    .flatMap(file -> file.stream().filter(row -> hasFault(row, file, feed) && !replayed.contains(row)))
                    .toList();
            String state = feed.strategy() == Type.SCD2
                    ? " || CASE WHEN sl_end_ts IS NULL THEN '' WHEN sl_end_ts > sl_start_ts THEN '|closed' END"
                    : "";
            assertThat(data.rows(
                            "shop." + feed.table(),
                            "id, region, epoch_ms(seen) // 3600000 % 24, value::varchar" + state))
                    .as(feed.table())
                    .containsExactlyInAnyOrderElementsOf(feed.reference().rows(row -> !waiting.contains(row)));
            if (isNested) {
                NestedRows.assertChildrenAgree(data, "shop." + feed.table());
            }
        }
    }
}
