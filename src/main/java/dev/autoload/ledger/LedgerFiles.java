package dev.autoload.ledger;

import dev.autoload.ledger.LedgerFile.Ending;
import dev.autoload.spec.TableId;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Records what became of each file of a delivery. */
public record LedgerFiles(Database database) {
    private static final String OF_TABLE = "domain = ? AND table_name = ? AND ";
    private static final String LIVE = "outcome = 'LOADED' AND ended_as IS NULL";

    // Rows that an overwrite took away were superseded, so sending their file again would still double them.
    private static final String REMEMBERED = "outcome = 'LOADED' AND coalesce(ended_as, 'OVERWRITTEN') = 'OVERWRITTEN'";

    public LoadHistory loaded() {
        return new LoadHistory(database);
    }

    /** Returns the id of the new, pending file. */
    public long add(long deliveryId, @Nullable Long batchId, TableId table, FileIdentity file) {
        return database.insert(
                """
                INSERT INTO file (delivery_id, batch_id, domain, table_name, member, sheet, name, identity, hash, size, outcome)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 'PENDING')""",
                deliveryId,
                batchId,
                table,
                file.member(),
                file.sheet(),
                file.name(),
                file.resendKey(),
                file.hash(),
                file.sizeBytes());
    }

    public void setOutcome(long id, Outcome outcome, @Nullable String strategy) {
        database.update("UPDATE file SET outcome = ?, strategy = ? WHERE id = ?", outcome, strategy, id);
    }

    /** Records a hash that was pending, or the new bytes of a part whose file was changed after the part was loaded. */
    public void setBytes(long id, FileIdentity now) {
        database.update("UPDATE file SET hash = ?, size = ? WHERE id = ?", now.hash(), now.sizeBytes(), id);
    }

    /** With a batch id, abandoning that batch takes the ending back. */
    public void end(long id, Ending ending, @Nullable Long batchId) {
        database.update(
                "UPDATE file SET ended_as = ?, ended_by = ? WHERE id = ? AND ended_as IS NULL", ending, batchId, id);
    }

    /** Ends the table's live files that came before the given one. */
    public void endBefore(TableId table, long fileId, Ending ending, @Nullable Long batchId) {
        String sql = "UPDATE file SET ended_as = ?, ended_by = ? WHERE " + OF_TABLE + LIVE + " AND id < ?";
        database.update(sql, ending, batchId, table, fileId);
    }

    /** A deleted table remembers none of its files. Those that were live can be revived by a rebuild. */
    public void forgetAll(TableId table) {
        database.update(
                "UPDATE file SET ended_as = 'REPLACED' WHERE " + OF_TABLE + "ended_as IN ('OVERWRITTEN', 'FORGOTTEN')",
                table);
        endBefore(table, Long.MAX_VALUE, Ending.FORGOTTEN, null);
    }

    /** Revives the files of a table that was taken for deleted, and is back. */
    public void rememberAll(TableId table) {
        database.update("UPDATE file SET ended_as = NULL WHERE " + OF_TABLE + "ended_as = 'FORGOTTEN'", table);
    }

    /** Makes the files that a committed rebuild or unload has read live again. */
    public void revive(long batchId) {
        database.update("""
                UPDATE file SET ended_as = NULL, ended_by = NULL
                WHERE ended_as IS NOT NULL AND id IN (SELECT file_id FROM entry WHERE batch_id = ? AND outcome = 'LOADED')""", batchId);
    }

    public void setReplayFile(long id, @Nullable String path, @Nullable String hash) {
        database.update("UPDATE file SET replay_path = ?, replay_hash = ? WHERE id = ?", path, hash, id);
    }

    public LedgerFile get(long id) {
        return where("id = ?", id).get(0);
    }

    public List<LedgerFile> live(TableId table) {
        return where(OF_TABLE + LIVE, table);
    }

    public List<LedgerFile> forgotten(TableId table) {
        return where(OF_TABLE + "ended_as = 'FORGOTTEN'", table);
    }

    /** Returns the files that the table loaded last, newest first, even if others have replaced their rows since. */
    public List<LedgerFile> lastLoaded(TableId table, int limit) {
        return database.list(
                "SELECT * FROM file WHERE " + OF_TABLE + "outcome = 'LOADED' AND coalesce(ended_as, '')"
                        + " NOT IN ('UNLOADED', 'FORGOTTEN') ORDER BY +id DESC LIMIT ?",
                LedgerFiles::read,
                table,
                limit);
    }

    public Optional<LedgerFile> lastLive(TableId table) {
        return database.first(
                "SELECT * FROM file WHERE " + OF_TABLE + LIVE + " ORDER BY id DESC LIMIT 1", LedgerFiles::read, table);
    }

    /** Returns the loaded files that a new one of this name would be a duplicate or a resend of. */
    public List<LedgerFile> rememberedAs(TableId table, String resendKey) {
        return where(OF_TABLE + "identity = ? AND " + REMEMBERED, table, resendKey);
    }

    /** Returns every file that ever came for the table under this name, or in an archive of this name. */
    public List<LedgerFile> everNamed(TableId table, String name, String resendKey) {
        return where(
                "domain = ?1 AND table_name = ?2 AND (name = ?3 OR identity = ?4 OR substr(name, 1, length(?3) + 1) = ?3 || '/' AND member IS NOT NULL)",
                table,
                name,
                resendKey);
    }

    /** Returns whether a file of this size ever came for the table, whatever became of it. */
    public boolean anyHasSize(TableId table, long sizeBytes) {
        return database.exists("file WHERE " + OF_TABLE + "size = ?", table, sizeBytes);
    }

    public List<LedgerFile> withHash(String hash) {
        return where("hash = ?", hash);
    }

    public Optional<LedgerFile> withReplayFile(String domain, String replayPath) {
        return where("domain = ? AND replay_path = ?", domain, replayPath).stream()
                .findFirst();
    }

    public List<LedgerFile> everOf(long deliveryId) {
        return where("delivery_id = ?", deliveryId);
    }

    /** Returns the files of a delivery whose outcome stands. */
    public List<LedgerFile> settledOf(long deliveryId) {
        return database.list(
                "SELECT f.* FROM file f LEFT JOIN batch b ON b.id = f.batch_id WHERE f.delivery_id = ? AND "
                        + Batches.IS_SETTLED + " AND f.ended_as IS NOT 'RESOLVED' ORDER BY f.id",
                LedgerFiles::read,
                deliveryId);
    }

    public boolean hasUnsettled(long deliveryId) {
        return database.exists(
                "file f JOIN batch b ON b.id = f.batch_id WHERE f.delivery_id = ? AND NOT " + Batches.IS_SETTLED,
                deliveryId);
    }

    public List<LedgerFile> withRejectsChangedBy(long batchId) {
        return where(
                "id IN (SELECT file_id FROM entry WHERE batch_id = ?1 AND rows_rejected > 0"
                        + " UNION SELECT file_id FROM reject WHERE closed_by = ?1)",
                batchId);
    }

    private List<LedgerFile> where(String condition, Object... values) {
        return database.list("SELECT * FROM file WHERE " + condition + " ORDER BY +id", LedgerFiles::read, values);
    }

    static LedgerFile read(ResultRow row) throws SQLException {
        return new LedgerFile(
                row.number("id"),
                row.number("delivery_id"),
                row.number("batch_id"),
                row.table("domain", "table_name"),
                new FileIdentity(
                        row.textOrNull("member"),
                        row.textOrNull("sheet"),
                        row.text("name"),
                        row.text("identity"),
                        row.text("hash"),
                        row.number("size")),
                row.constant("outcome", Outcome.class),
                row.textOrNull("strategy"),
                row.constantOrNull("ended_as", Ending.class),
                row.textOrNull("replay_path"),
                row.textOrNull("replay_hash"));
    }
}
