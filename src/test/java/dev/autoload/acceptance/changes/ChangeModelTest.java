package dev.autoload.acceptance.changes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.support.DataDirectory;
import dev.autoload.support.Debezium;
import dev.autoload.support.Seeds;
import dev.autoload.support.Warehouse;
import dev.autoload.target.RowEngine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Random histories, cut into files that are repeated and shuffled, end as a model in memory does, in every mode. */
public class ChangeModelTest {
    private static final int KEYS = 12;
    private static final int STEPS = 150;
    private static final int RUNS = 4;
    private static final List<String> TABLES = List.of("copied", "soft", "logged");

    @RegisterExtension
    final Seeds seeds = new Seeds();

    private record Row(int qty, String body, boolean isDeleted) {}

    /** A source table, and the events that it sent: the same for each of the three tables, a list for each step. */
    private static final class Source {
        final Map<Integer, Row> rows = new TreeMap<>();
        final List<String> log = new ArrayList<>();
        final List<String> steps = new ArrayList<>();
        final Random random;

        /** It passes 999, where text would sort wrongly. */
        long lsn = 900;

        Source(Random random) {
            this.random = random;
        }

        void step() {
            lsn += 1 + random.nextInt(3);
            steps.add("");
            int key = random.nextInt(KEYS);
            int other = random.nextInt(KEYS);
            int choice = random.nextInt(60);
            if (choice == 0 && steps.size() < STEPS - KEYS) {
                rows.replaceAll((id, row) -> new Row(row.qty(), row.body(), true));
                send("t", "null", "null", "null|null");
            } else if (!isLive(key)) {
                put("c", key, "b" + lsn, false);
            } else if (choice < 12) {
                delete(key);
            } else if (choice < 24 && !isLive(other)) {
                delete(key);
                put("c", other, rows.get(key).body(), random.nextBoolean());
            } else {
                boolean keepsBody = random.nextBoolean();
                put("u", key, keepsBody ? rows.get(key).body() : "b" + lsn, keepsBody);
            }
        }

        /** Makes a batch, and then the table, too large for the single task that small ones get. */
        void addBallast() {
            byte[] noise = new byte[24_000];
            for (int key = KEYS; key < KEYS + RowEngine.SMALL_BYTES / noise.length; key++) {
                random.nextBytes(noise);
                lsn++;
                put("c", key, Base64.getEncoder().encodeToString(noise), false);
            }
        }

        boolean isLive(int key) {
            return rows.containsKey(key) && !rows.get(key).isDeleted();
        }

        void put(String operation, int key, String body, boolean leavesOutBody) {
            int qty = random.nextInt(100);
            rows.put(key, new Row(qty, body, false));
            String after = "{" + keyOf(key) + ",'qty':" + qty + ",'body':'"
                    + (leavesOutBody ? Debezium.UNCHANGED : body) + "'}";
            send(operation, "null", after, key / 2 + "|" + qty);
        }

        void delete(int key) {
            rows.put(key, new Row(rows.get(key).qty(), rows.get(key).body(), true));
            send("d", "{" + keyOf(key) + ",'qty':0,'body':''}", "null", key / 2 + "|0");
        }

        void send(String operation, String before, String after, String logged) {
            log.add(operation + "|" + logged);
            String events = TABLES.stream()
                    .map(table -> Debezium.of(table).event(operation, lsn, before, after))
                    .collect(Collectors.joining());
            steps.set(steps.size() - 1, steps.get(steps.size() - 1) + events);
        }

        List<String> expected(boolean withDeleted) {
            return rows.entrySet().stream()
                    .filter(row -> withDeleted || !row.getValue().isDeleted())
                    .map(row -> row.getKey() / 2 + "|" + siteOf(row.getKey()) + "|"
                            + row.getValue().qty() + "|" + row.getValue().body()
                            + (withDeleted ? "|" + (row.getValue().isDeleted() ? 1 : 0) : ""))
                    .sorted()
                    .toList();
        }

        static String keyOf(int key) {
            return "'id':" + key / 2 + ",'site':'" + siteOf(key) + "'";
        }

        /** Many collations take the two for one. */
        static String siteOf(int key) {
            return key % 2 == 0 ? "a" : "A";
        }
    }

    protected Warehouse warehouse() {
        return Warehouse.DELTA;
    }

    @Test
    void filesInAnyOrderGiveTheSourcesTable(@TempDir Path folder) throws IOException {
        for (int seed : seeds.first(seedCount())) {
            check(folder.resolve("seed" + seed), new Random(seed), true);
        }
    }

    @Test
    void filesInOrderGiveItToo(@TempDir Path folder) throws IOException {
        for (int seed : seeds.first(seedCount())) {
            check(folder.resolve("seed" + seed), new Random(seed), false);
        }
    }

    /** Events are folded alike for every target, so only Delta gets more seeds. */
    private int seedCount() {
        return warehouse().equals(Warehouse.DELTA) ? Seeds.count(1, 3) : 1;
    }

    private void check(Path root, Random random, boolean shuffles) throws IOException {
        DataDirectory data = Debezium.configure(
                        warehouse().open(root), "qualifiedNames: false, keys: {'*': [id, site]}")
                .spec("shop.soft", "metadata: {schemaDrift: EVOLVE, changes: {mode: SOFT_DELETE}}")
                .spec("shop.logged", "metadata: {schemaDrift: EVOLVE, changes: {mode: CHANGE_LOG}}");
        Source source = new Source(random);
        for (int step = 0; step < STEPS; step++) {
            source.step();
            if (step == STEPS * 5 / 8 && !shuffles) {
                source.addBallast();
            }
        }

        List<String> files = new ArrayList<>();
        for (int start = 0; start < STEPS; ) {
            int end = Math.min(STEPS, start + 1 + random.nextInt(15));
            // After a crash a connector sends again what it had not recorded as sent.
            int from = random.nextInt(3) == 0 ? Math.max(0, start - random.nextInt(25)) : start;
            files.add(String.join("", source.steps.subList(from, end)));
            start = end;
        }
        List<Integer> order = IntStream.range(0, files.size()).boxed().collect(Collectors.toCollection(ArrayList::new));
        if (shuffles) {
            random.ints(files.size() / 3, 0, files.size()).forEach(order::add);
            Collections.shuffle(order, random);
        }
        for (int run = 0; run < RUNS; run++) {
            for (int i = order.size() * run / RUNS; i < order.size() * (run + 1) / RUNS; i++) {
                data.drop(
                        "shop/topic/" + random.nextInt(shuffles ? 3 : 1) + "/events-" + i + ".jsonl",
                        files.get(order.get(i)));
            }
            data.run();
        }
        assertEqual(root, source);
        if (shuffles) {
            data.run("rebuild", "--all");
            assertEqual(root, source);
        }
    }

    private void assertEqual(Path root, Source source) throws IOException {
        assertThat(warehouse().rows(root, "shop.copied", "id, site, qty, body"))
                .isEqualTo(source.expected(false))
                .isNotEmpty();
        assertThat(warehouse().rows(root, "shop.soft", "id, site, qty, body, CASE WHEN _deleted THEN 1 ELSE 0 END"))
                .isEqualTo(source.expected(true));
        assertThat(warehouse().rows(root, "shop.logged", "_op, id, qty"))
                .containsExactlyInAnyOrderElementsOf(source.log);
    }
}
