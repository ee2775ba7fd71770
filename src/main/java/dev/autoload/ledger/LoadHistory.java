package dev.autoload.ledger;

import dev.autoload.spec.TableId;
import java.util.List;
import java.util.stream.Collectors;

/** Answers what a plan asks about the files that a table has loaded. Lists are in commit order. */
public record LoadHistory(Database database) {
    private static final String SELECT = """
            SELECT f.*, d.path, min(d.modified, coalesce(b.started, d.modified)) AS modified
            FROM file f %s JOIN delivery d ON d.id = f.delivery_id LEFT JOIN batch b ON b.id = f.batch_id
            WHERE f.domain = ?1 AND f.table_name = ?2 AND outcome = 'LOADED' AND\s""";
    private static final String BY_PLACE = "INDEXED BY file_by_place";
    private static final String LIVE = "INDEXED BY file_live";

    public LoadedFile get(LedgerFile file) {
        return where(file.table(), "", "f.id = ?3", file.id()).get(0);
    }

    /** Returns those that are live, and the ended ones whose names have a place. */
    public List<LoadedFile> all(TableId table) {
        return where(table, "", "(ended_as IS NULL OR ended_as = 'FORGOTTEN' OR place IS NOT '') ORDER BY +f.id");
    }

    /** Returns those that may stand at this place or after it, whatever became of them. */
    public List<LoadedFile> from(TableId table, String place) {
        return where(table, BY_PLACE, "place >= ?3 ORDER BY +f.id", place);
    }

    public List<LoadedFile> liveWithoutPlace(TableId table) {
        return where(table, LIVE, "ended_as IS NULL AND place = '' ORDER BY f.id");
    }

    public List<LoadedFile> firstLive(TableId table) {
        return where(table, LIVE, "ended_as IS NULL ORDER BY f.id LIMIT 1");
    }

    public List<LoadedFile> liveWithHashAmong(TableId table, List<String> hashes) {
        String list = hashes.stream().collect(Collectors.joining("\",\"", "[\"", "\"]"));
        String condition = "hash IN (SELECT value FROM json_each(?3)) AND ended_as IS NULL ORDER BY +f.id";
        return where(table, "INDEXED BY file_by_hash", condition, list);
    }

    public List<LoadedFile> named(TableId table, String resendKey) {
        return where(table, "INDEXED BY file_by_identity", "identity = ?3 ORDER BY +f.id", resendKey);
    }

    /** Returns those whose rows the batch took out by overwriting or replacing them. */
    public List<LoadedFile> displacedBy(TableId table, long batchId) {
        String condition = "ended_by = ?3 AND ended_as IN ('OVERWRITTEN', 'REPLACED') ORDER BY +f.id";
        return where(table, "INDEXED BY file_by_ending", condition, batchId);
    }

    /** Returns those whose place was never recorded, as in a ledger that was migrated or restored. */
    public List<LoadedFile> unplaced(TableId table) {
        return where(table, BY_PLACE, "place IS NULL ORDER BY +f.id");
    }

    public void setPlace(long fileId, String place) {
        database.update("UPDATE file SET place = ? WHERE id = ?", place, fileId);
    }

    private List<LoadedFile> where(TableId table, String index, String condition, Object... more) {
        return database.list(
                SELECT.replace("%s", index) + condition,
                row -> new LoadedFile(LedgerFiles.read(row), row.text("path"), row.time("modified")),
                table,
                more);
    }
}
