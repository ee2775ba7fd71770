package dev.autoload.ledger;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.io.function.IOConsumer;

/** Stores rejected records, and the corrections that {@code replay} loaded in their place. */
public record Rejects(Database database) {
    private static final String REPLAYS = "entry e JOIN batch b ON b.id = e.batch_id WHERE b.kind = 'REPLAY'";

    public void add(long batchId, long fileId, RejectedRecord reject) {
        database.update(
                """
                INSERT INTO reject (batch_id, file_id, line, index_in_line, column_name, error_code, reason, record, private, repeated)
                VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9,
                  EXISTS (SELECT 1 FROM reject WHERE file_id = ?2 AND line = ?3 AND index_in_line = ?4))""",
                batchId,
                fileId,
                reject.line(),
                reject.indexInLine(),
                reject.column(),
                reject.problem().code(),
                reject.problem().message(),
                reject.text(),
                reject.isPrivate());
    }

    /** The batch reads the file's rejects again; those that still fail it adds anew. */
    public void closeAll(long batchId, long fileId) {
        database.update("UPDATE reject SET closed_by = ? WHERE file_id = ? AND closed_by IS NULL", batchId, fileId);
    }

    /** Visits each record that was ever rejected once, in file order, also if it was replayed or given up. */
    public void eachEver(long fileId, IOConsumer<RejectedRecord> visitor) throws IOException {
        eachInFileOrder(fileId, "GROUP BY line, index_in_line", visitor);
    }

    /** Visits the rejects that belong in the file's replay file, in file order. */
    public void eachOpen(long fileId, IOConsumer<RejectedRecord> visitor) throws IOException {
        eachInFileOrder(fileId, "AND closed_by IS NULL", visitor);
    }

    private void eachInFileOrder(long fileId, String clause, IOConsumer<RejectedRecord> visitor) throws IOException {
        String sql = "SELECT * FROM reject WHERE file_id = ? " + clause + " ORDER BY line, index_in_line";
        database.each(sql, Rejects::read, visitor, fileId);
    }

    public boolean hasOpen(long fileId) {
        return database.exists("reject WHERE file_id = ? AND closed_by IS NULL", fileId);
    }

    public void addCorrection(long batchId, long fileId, Correction correction) {
        String sql = "INSERT INTO correction VALUES (?, ?, ?, ?, ?)";
        database.update(sql, batchId, fileId, correction.line(), correction.indexInLine(), correction.text());
    }

    /** Returns the batches that loaded corrections of the file, oldest first. */
    public List<Long> corrections(long fileId) {
        return database.list(
                "SELECT b.id FROM " + REPLAYS + " AND e.file_id = ? AND e.rows_read > 0 ORDER BY b.id",
                ResultRow::firstNumber,
                fileId);
    }

    /** Returns the file whose rejects the batch replayed, if it is a replay. */
    public Optional<LedgerFile> correctedBy(long batchId) {
        return database.first(
                "SELECT * FROM file WHERE id IN (SELECT e.file_id FROM " + REPLAYS + " AND b.id = ?)",
                LedgerFiles::read,
                batchId);
    }

    public boolean holdsCorrections(long batchId) {
        return database.exists("correction WHERE batch_id = ?", batchId);
    }

    /** Visits the corrections that the ledger holds of the batch, in file order. */
    public void eachCorrection(long batchId, IOConsumer<Correction> visitor) throws IOException {
        database.each("""
                SELECT line, index_in_line, record, coalesce((
                  SELECT r.record FROM reject r
                  WHERE r.file_id = c.file_id AND r.line = c.line AND r.index_in_line = c.index_in_line
                  ORDER BY r.id LIMIT 1), '') AS original
                FROM correction c WHERE batch_id = ? ORDER BY line, index_in_line""", Rejects::readCorrection, visitor, batchId);
    }

    public void dropCorrections(long batchId) {
        database.update("DELETE FROM correction WHERE batch_id = ?", batchId);
    }

    /** Returns the batches whose corrections an earlier release left in the ledger, until they are marked as archived. */
    public List<Long> inheritedCorrections() {
        return database.number("SELECT inherited_corrections FROM ledger") == 0
                ? List.of()
                : database.list("SELECT DISTINCT batch_id FROM correction", ResultRow::firstNumber);
    }

    public void markInheritedCorrectionsArchived() {
        database.update("UPDATE ledger SET inherited_corrections = 0");
    }

    static Correction readCorrection(ResultRow row) throws SQLException {
        return new Correction(
                row.number("line"), (int) row.number("index_in_line"), row.text("record"), row.text("original"));
    }

    /** Erases all that the ledger holds of the file's content. */
    public void purge(LedgerFile file) {
        database.update("DELETE FROM reject WHERE file_id = ?", file.id());
        database.update("DELETE FROM correction WHERE file_id = ?", file.id());
        database.update("UPDATE entry SET message = 'purged' WHERE file_id = ? AND error_code IS NOT NULL", file.id());
        database.update(
                "DELETE FROM event WHERE domain = ? AND table_name = ? AND file_name = ?", file.table(), file.name());
    }

    static RejectedRecord read(ResultRow row) throws SQLException {
        return new RejectedRecord(
                row.number("line"),
                (int) row.number("index_in_line"),
                row.textOrNull("column_name"),
                Objects.requireNonNull(row.problemOrNull("reason")),
                row.text("record"),
                row.flag("private"));
    }
}
