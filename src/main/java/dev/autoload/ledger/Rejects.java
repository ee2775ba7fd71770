package dev.autoload.ledger;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;

/** Rejected records, and the corrections that {@code replay} loaded in their place. */
public final class Rejects {
    /** The record that stands for the one at this place in its file, and the text that was first rejected there. */
    public record Correction(long batchId, long line, int indexInLine, String text, String originalText) {}

    private final Database database;

    Rejects(Database database) {
        this.database = database;
    }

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

    /** Also those that were replayed or given up. */
    public void eachEver(long fileId, Ledger.Visitor<RejectedRecord> visitor) throws IOException {
        database.each("SELECT * FROM reject WHERE file_id = ?", Rejects::read, visitor, fileId);
    }

    /** The rejects that belong in the file's replay file, in file order. */
    public void eachOpen(long fileId, Ledger.Visitor<RejectedRecord> visitor) throws IOException {
        database.each(
                "SELECT * FROM reject WHERE file_id = ? AND closed_by IS NULL ORDER BY line, index_in_line",
                Rejects::read,
                visitor,
                fileId);
    }

    public boolean hasOpen(long fileId) {
        return database.number("SELECT 1 FROM reject WHERE file_id = ? AND closed_by IS NULL LIMIT 1", fileId) > 0;
    }

    public void addCorrection(long batchId, long fileId, long line, int indexInLine, String text) {
        database.update("INSERT INTO correction VALUES (?, ?, ?, ?, ?)", batchId, fileId, line, indexInLine, text);
    }

    /** The latest correction of each of the file's records. */
    public List<Correction> corrections(long fileId) {
        return database.list(
                """
                SELECT max(batch_id) AS batch_id, line, index_in_line, record, coalesce((
                  SELECT r.record FROM reject r
                  WHERE r.file_id = c.file_id AND r.line = c.line AND r.index_in_line = c.index_in_line
                  ORDER BY r.id LIMIT 1), '') AS original
                FROM correction c WHERE file_id = ? GROUP BY line, index_in_line ORDER BY line, index_in_line""",
                row -> new Correction(
                        row.number("batch_id"),
                        row.number("line"),
                        (int) row.number("index_in_line"),
                        row.text("record"),
                        row.text("original")),
                fileId);
    }

    /** Erases all that the ledger holds of the file's content. */
    public void purge(LedgerFile file) {
        database.update("DELETE FROM reject WHERE file_id = ?", file.id());
        database.update("DELETE FROM correction WHERE file_id = ?", file.id());
        database.update("UPDATE entry SET message = 'purged' WHERE file_id = ? AND error_code IS NOT NULL", file.id());
        database.update(
                "DELETE FROM event WHERE domain = ? AND table_name = ? AND file_name = ?",
                file.table().domain(),
                file.table().table(),
                file.name());
    }

    static RejectedRecord read(Columns row) throws SQLException {
        return new RejectedRecord(
                row.number("line"),
                (int) row.number("index_in_line"),
                row.textOrNull("column_name"),
                Objects.requireNonNull(row.problemOrNull("reason")),
                row.text("record"),
                row.flag("private"));
    }
}
