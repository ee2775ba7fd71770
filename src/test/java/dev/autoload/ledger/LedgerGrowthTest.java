package dev.autoload.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.TableId;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sqlite.ProgressHandler;

class LedgerGrowthTest {
    private static final TableId TABLE = new TableId("shop", "item");

    @Test
    void aRunAsksNoMoreOfALedgerWithALongHistory(@TempDir Path folder) throws Exception {
        Ledger.openForWriting(folder).close();
        Connection connection = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("ledger.db"));
        long[] instructions = {0};
        ProgressHandler.setHandler(connection, 1, new ProgressHandler() {
            @Override
            protected int progress() {
                instructions[0]++;
                return 0;
            }
        });
        try (Database database = new Database(connection, "ledger")) {
            List<Long> costs = new ArrayList<>();
            database.transaction(() -> {
                for (int file = 0; file < 500; file++) {
                    instructions[0] = 0;
                    run(database, "item_" + (1000 + file) + ".csv", file % 100 == 10);
                    costs.add(instructions[0]);
                }
            });

            assertThat(costs.get(15)).isPositive();
            assertThat(costs.get(499)).isLessThan(costs.get(15) * 11 / 10);
        }
    }

    /** What a run asks that undoes a batch, loads one file with a rejected row, and audits it. */
    private static void run(Database database, String name, boolean overwrites) throws IOException {
        Batches batches = new Batches(database);
        LedgerFiles files = new LedgerFiles(database);
        Deliveries deliveries = new Deliveries(database);
        Rejects rejects = new Rejects(database);
        AuditOutbox outbox = new AuditOutbox(database);
        TableAddress target = new TableAddress(TableAddress.LOCAL, TABLE);
        batches.abandon(
                batches.open(TABLE, Batch.Kind.LOAD, target, Instant.EPOCH).id());
        assertThat(batches.unfinished()).isEmpty();
        assertThat(deliveries.in(Delivery.State.OPEN)).isEmpty();
        assertThat(files.rememberedAs(TABLE, name)).isEmpty();
        assertThat(files.loaded().liveWithHashAmong(TABLE, List.of(name))).isEmpty();
        assertThat(files.loaded().named(TABLE, name)).isEmpty();
        assertThat(files.loaded().from(TABLE, name)).isEmpty();
        assertThat(files.loaded().unplaced(TABLE)).isEmpty();
        assertThat(files.loaded().firstLive(TABLE)).hasSizeLessThan(2);
        assertThat(files.withReplayFile("shop", name)).isEmpty();
        files.lastLive(TABLE).ifPresent(last -> assertThat(last.name()).isNotEqualTo(name));

        long batch = batches.open(TABLE, Batch.Kind.LOAD, target, Instant.EPOCH).id();
        long delivery = deliveries.open("shop", name, 1, Instant.EPOCH, 1);
        long file = files.add(delivery, batch, TABLE, new FileIdentity(null, null, name, name, name, 1));
        files.setOutcome(file, Outcome.LOADED, "APPEND");
        files.loaded().setPlace(file, name);
        files.endBefore(TABLE, overwrites ? file : 0, LedgerFile.Ending.OVERWRITTEN, batch);
        Entry entry = new Entry(
                batch, file, Instant.EPOCH, Outcome.LOADED, new RowCounts(2, 1, 1, 0), null, "success", null, null);
        new Entries(database).add(entry);
        rejects.add(batch, file, new RejectedRecord(2, 0, null, ErrorCode.ROW_MALFORMED.problem("bad"), "x", false));
        batches.prepare(batch, new Batch.Plan(true, false, null, null, null));
        batches.markCommitted(batches.get(batch));
        assertThat(files.withRejectsChangedBy(batch)).hasSize(1);
        assertThat(new Entries(database).of(batch, file)).isPresent();
        rejects.eachOpen(file, reject -> files.setReplayFile(file, name, name));
        batches.markDone(batch, Instant.EPOCH);

        assertThat(files.hasUnsettled(delivery)).isFalse();
        assertThat(files.settledOf(delivery)).hasSize(1);
        assertThat(outbox.hasUnflushed()).isTrue();
        long flush = outbox.beginFlush();
        assertThat(outbox.items(flush)).hasSize(1);
        assertThat(outbox.expectations(flush)).isEmpty();
        outbox.eachReject(entry, reject -> assertThat(reject.text()).isEqualTo("x"));
        outbox.endFlush();
        deliveries.setState(delivery, Delivery.State.ARCHIVED);
    }
}
