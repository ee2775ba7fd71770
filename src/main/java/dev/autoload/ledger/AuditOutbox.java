package dev.autoload.ledger;

import dev.autoload.ledger.Entries.ExpectationResult;
import dev.autoload.spec.TableId;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import org.apache.commons.io.function.IOConsumer;

/**
 * Holds the entries that are not in the audit tables yet. A flush takes them under a number, which each audit table
 * commits with its rows, so a flush that was cut short is repeated without doubling a row.
 */
public record AuditOutbox(Database database) {
    /**
     * Represents an entry with its context.
     *
     * @param batchKind empty when it has no batch
     * @param empties its batch left no earlier row in the table
     * @param replaces its file took the place of an earlier one of its name
     */
    public record Item(
            Entry entry,
            LedgerFile file,
            Delivery delivery,
            String batchKind,
            long batchMillis,
            boolean empties,
            boolean replaces) {}

    public record CheckedExpectation(long batchId, TableId table, Instant time, ExpectationResult result) {}

    private static final String UNFLUSHED = "SELECT e.id FROM entry e LEFT JOIN batch b ON b.id = e.batch_id"
            + " WHERE e.flush IS NULL AND " + Batches.IS_SETTLED;

    /** Returns the flush that an earlier run began and did not end. */
    public OptionalLong openFlush() {
        long open = database.number("SELECT open_flush FROM ledger");
        return open == 0 ? OptionalLong.empty() : OptionalLong.of(open);
    }

    public boolean hasUnflushed() {
        return database.number(UNFLUSHED + " LIMIT 1") > 0;
    }

    /** Takes all settled entries into a new flush. */
    public long beginFlush() throws IOException {
        database.transaction(() -> {
            long number = database.nextNumber();
            database.update("UPDATE entry SET flush = ? WHERE id IN (" + UNFLUSHED + ")", number);
            database.update("UPDATE ledger SET open_flush = ?", number);
        });
        return openFlush().orElseThrow();
    }

    public void endFlush() {
        database.update("UPDATE ledger SET open_flush = NULL");
    }

    public List<Item> items(long flush) {
        String flushedFiles = "SELECT * FROM file WHERE id IN (SELECT file_id FROM entry WHERE flush = ?)";
        Map<Long, LedgerFile> files = database.list(flushedFiles, LedgerFiles::read, flush).stream()
                .collect(Collectors.toMap(LedgerFile::id, file -> file));
        Map<Long, Delivery> deliveries = database.list("""
                SELECT * FROM delivery WHERE id IN (
                    SELECT f.delivery_id FROM entry e JOIN file f ON f.id = e.file_id WHERE e.flush = ?)""", Deliveries::read, flush).stream()
                .collect(Collectors.toMap(Delivery::id, delivery -> delivery));
        return database.list(
                """
                SELECT e.*, coalesce(b.kind, '') AS kind, coalesce(coalesce(b.ended, e.time) - b.started, 0) AS millis,
                  b.empties, EXISTS (SELECT 1 FROM file old, file new WHERE old.ended_by = e.batch_id AND new.id = e.file_id
                    AND old.identity = new.identity AND old.ended_as = 'REPLACED') AS replaces
                FROM entry e LEFT JOIN batch b ON b.id = e.batch_id WHERE e.flush = ? ORDER BY e.id""",
                row -> {
                    Entry entry = Entries.read(row);
                    LedgerFile file = Objects.requireNonNull(files.get(entry.fileId()));
                    Delivery delivery = Objects.requireNonNull(deliveries.get(file.deliveryId()));
                    String kind = row.text("kind");
                    return new Item(
                            entry,
                            file,
                            delivery,
                            kind,
                            row.number("millis"),
                            row.flag("empties"),
                            row.flag("replaces"));
                },
                flush);
    }

    /** Visits the entry's rejects that no earlier batch has had audited. */
    public void eachReject(Entry entry, IOConsumer<RejectedRecord> visitor) throws IOException {
        String sql = "SELECT * FROM reject WHERE batch_id = ? AND file_id = ? AND NOT repeated ORDER BY id";
        database.each(sql, Rejects::read, visitor, entry.batchId(), entry.fileId());
    }

    public List<CheckedExpectation> expectations(long flush) {
        return database.list(
                """
                SELECT x.*, b.domain, b.name AS table_name, b.started FROM expectation x JOIN batch b ON b.id = x.batch_id
                WHERE x.batch_id IN (SELECT batch_id FROM entry WHERE flush = ?) ORDER BY x.rowid""",
                row -> new CheckedExpectation(
                        row.number("batch_id"),
                        row.table("domain", "table_name"),
                        row.time("started"),
                        new ExpectationResult(
                                row.text("name"),
                                row.text("params"),
                                row.text("query"),
                                row.number("violations"),
                                row.text("error"),
                                row.flag("success"))),
                flush);
    }
}
