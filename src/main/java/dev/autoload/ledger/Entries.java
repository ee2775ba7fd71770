package dev.autoload.ledger;

import dev.autoload.ledger.RowCounts.Changes;
import dev.autoload.problem.ErrorCode;
import java.io.Serializable;
import java.sql.SQLException;
import java.util.Optional;

/** Records what batches did with each file, each split of it, and each expectation. */
public record Entries(Database database) {
    /** Measures the work of one task on one file. The end is exclusive, and the bytes are counted as stored. */
    public record SplitFigures(long startOffset, long endOffset, long rows, long bytes, long millis, String host)
            implements Serializable {}

    /** Holds a row of {@code audit.expectations}. The error is empty when the query ran. */
    public record ExpectationResult(
            String name, String params, String query, long violations, String error, boolean success) {}

    public void add(Entry entry) {
        insert(entry, false);
    }

    /** Adds an entry that was read from the audit table, and must not go there again. */
    public void addAudited(Entry entry) {
        insert(entry, true);
    }

    private void insert(Entry entry, boolean audited) {
        Changes changes = entry.counts().changes();
        database.update(
                """
                INSERT INTO entry (batch_id, file_id, time, outcome, rows_read, rows_accepted, rows_rejected, rows_filtered,
                  inserts, updates, deletes, skipped, error_code, message, replay_form, consumed_hash, flush)
                VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
                entry.batchId(),
                entry.fileId(),
                entry.time(),
                entry.outcome(),
                entry.counts().read(),
                entry.counts().accepted(),
                entry.counts().rejected(),
                entry.counts().filtered(),
                changes == null ? null : changes.inserts(),
                changes == null ? null : changes.updates(),
                changes == null ? null : changes.deletes(),
                changes == null ? null : changes.skipped(),
                entry.errorCode(),
                entry.message(),
                entry.replayForm(),
                entry.consumedHash(),
                audited ? 0 : null);
    }

    public void add(long batchId, long fileId, SplitFigures split) {
        database.update(
                "INSERT INTO split VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                batchId,
                fileId,
                split.startOffset(),
                split.endOffset(),
                split.rows(),
                split.bytes(),
                split.millis(),
                split.host());
    }

    public void add(long batchId, ExpectationResult result) {
        database.update(
                "INSERT INTO expectation VALUES (?, ?, ?, ?, ?, ?, ?)",
                batchId,
                result.name(),
                result.params(),
                result.query(),
                result.violations(),
                result.error(),
                result.success());
    }

    public Optional<Entry> of(long batchId, long fileId) {
        return first(fileId, "AND +batch_id = ?", batchId);
    }

    public Optional<Entry> firstOf(long fileId) {
        return first(fileId, "ORDER BY id LIMIT 1");
    }

    public Optional<Entry> lastWithReplayForm(long fileId) {
        return first(fileId, "AND replay_form IS NOT NULL ORDER BY id DESC LIMIT 1");
    }

    public Optional<Entry> lastOf(long fileId) {
        return first(fileId, "ORDER BY id DESC LIMIT 1");
    }

    private Optional<Entry> first(long fileId, String clauses, Object... more) {
        return database.first("SELECT * FROM entry WHERE file_id = ? " + clauses, Entries::read, fileId, more);
    }

    static Entry read(ResultRow row) throws SQLException {
        Changes changes = row.textOrNull("inserts") == null
                ? null
                : new Changes(
                        row.number("inserts"), row.number("updates"), row.number("deletes"), row.number("skipped"));
        return new Entry(
                row.number("batch_id"),
                row.number("file_id"),
                row.time("time"),
                row.constant("outcome", Outcome.class),
                new RowCounts(
                        row.number("rows_read"),
                        row.number("rows_accepted"),
                        row.number("rows_rejected"),
                        row.number("rows_filtered"),
                        changes),
                row.constantOrNull("error_code", ErrorCode.class),
                row.text("message"),
                row.textOrNull("replay_form"),
                row.textOrNull("consumed_hash"));
    }
}
