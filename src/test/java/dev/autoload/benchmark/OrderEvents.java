package dev.autoload.benchmark;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Debezium's events of a PostgreSQL table of orders: a snapshot, then changes to rows all over it. Always the same. */
final class OrderEvents {
    private static final List<String> STATES = List.of("placed", "paid", "packed", "shipped", "delivered", "returned");
    private static final long START_MICROS = 1_728_000_000_000_000L;
    private static final long SNAPSHOT_LSN = 50_000_000_000L;
    private static final int RECENT_KEYS = 1_000;

    private final SplittableRandom random = new SplittableRandom(8);
    private final int snapshotRows;
    /** By id; 0 for a row that is not there. */
    private final int[] cents;

    private long lsn = SNAPSHOT_LSN;
    private long lastCommit = SNAPSHOT_LSN;

    OrderEvents(int snapshotRows, int changes) {
        this.snapshotRows = snapshotRows;
        this.cents = new int[snapshotRows + changes];
    }

    void writeSnapshot(Writer out) throws IOException {
        for (int id = 0; id < snapshotRows; id++) {
            out.write("{\"after\":" + newRow(id)
                    + ",\"source\":{\"db\":\"shop\",\"schema\":\"public\",\"table\":\"orders\",\"lsn\":" + SNAPSHOT_LSN
                    + "},\"op\":\"r\"}\n");
        }
    }

    /** A tenth are inserts and a twentieth deletes. A fifth of the rest are of a row that has just changed. */
    void writeChanges(Writer out) throws IOException {
        int nextId = snapshotRows;
        int[] recent = new int[RECENT_KEYS];
        for (int i = 0; i < cents.length - snapshotRows; i++) {
            int kind = random.nextInt(20);
            int id = kind < 2
                    ? nextId++
                    : random.nextInt(5) == 0 ? recent[random.nextInt(RECENT_KEYS)] : random.nextInt(nextId);
            recent[i % RECENT_KEYS] = id;
            if (cents[id] == 0) {
                out.write(event("c", "null", newRow(id)));
            } else if (kind == 2) {
                cents[id] = 0;
                out.write(event("d", "{\"id\":" + id + "}", "null"));
            } else {
                out.write(event("u", "null", newRow(id)));
            }
        }
    }

    /** Of the table, as far as events were written. */
    Totals totals() {
        return IntStream.range(0, cents.length)
                .filter(id -> cents[id] > 0)
                .mapToObj(id -> new Totals(1, id, cents[id]))
                .reduce(Totals.NONE, Totals::plus);
    }

    private String newRow(int id) {
        cents[id] = 1 + random.nextInt(100_000);
        return "{\"id\":" + id + ",\"customer_id\":" + random.nextInt(500_000) + ",\"state\":\""
                + STATES.get(random.nextInt(STATES.size()))
                + "\",\"price\":" + BigDecimal.valueOf(cents[id], 2) + ",\"quantity\":" + (1 + random.nextInt(9))
                + ",\"gift\":" + random.nextBoolean()
                + ",\"tracking\":\"T" + Long.toHexString(random.nextLong()) + "\",\"changed_at\":"
                + (START_MICROS + random.nextLong(1_000_000_000_000L)) + "}";
    }

    private String event(String op, String before, String after) {
        lastCommit = random.nextInt(4) == 0 ? lsn + 8 : lastCommit;
        lsn += 64 + random.nextInt(200);
        long millis = START_MICROS / 1_000 + (lsn - SNAPSHOT_LSN) / 100;
        return "{\"before\":" + before + ",\"after\":" + after
                + ",\"source\":{\"version\":\"3.6.1.Final\",\"connector\":\"postgresql\",\"name\":\"shop\",\"ts_ms\":"
                + millis
                + ",\"snapshot\":\"false\",\"db\":\"shop\",\"sequence\":\"[\\\"" + lastCommit + "\\\",\\\"" + lsn
                + "\\\"]\",\"schema\":\"public\",\"table\":\"orders\",\"txId\":"
                + lastCommit / 1_000 + ",\"lsn\":" + lsn + ",\"xmin\":null},\"transaction\":null,\"op\":\"" + op
                + "\",\"ts_ms\":" + (millis + 50) + "}\n";
    }
}
