package dev.autoload.ledger;

import dev.autoload.spec.TableId;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Finds what has grown old. Each file's name and hash stay for ever, as does all that a replay or a rebuild needs. */
public record Retention(Database database) {
    /** This SQL holds if the rows of the file {@code f} are in its table, or a rebuild would bring them back. */
    private static final String COUNTS = "(f.outcome = 'LOADED' AND coalesce(f.ended_as, 'FORGOTTEN') = 'FORGOTTEN')";

    private static final String OLD_BATCHES = """
        (SELECT id FROM batch b WHERE domain = ?1 AND name = ?2 AND ended < ?3
            AND NOT EXISTS (SELECT 1 FROM entry WHERE batch_id = b.id AND (flush IS NULL OR flush = (SELECT open_flush FROM ledger))))""";

    private static final String SPENT_FILES = """
        (SELECT f.id FROM file f JOIN delivery d ON d.id = f.delivery_id LEFT JOIN batch ending ON ending.id = f.ended_by
            WHERE f.domain = ?1 AND f.table_name = ?2 AND d.state IN ('ARCHIVED', 'GONE')
            AND (ending.id IS NULL OR ending.ended IS NOT NULL)
            AND NOT EXISTS (SELECT 1 FROM entry WHERE file_id = f.id
                AND (time >= ?3 OR flush IS NULL OR flush = (SELECT open_flush FROM ledger)))
            AND NOT\s""" + COUNTS + ")";

    /** An unload may bring back a file that is still archived, and its entries say when it came and what was replayed. */
    private static final String FILES_PAST_RETURN = "(SELECT f.id FROM file f JOIN delivery d ON d.id = f.delivery_id"
            + " WHERE f.id IN " + SPENT_FILES
            + " AND NOT (d.state = 'ARCHIVED' AND f.outcome IN ('LOADED', 'SUPERSEDED')))";

    private static final List<String> DETAILS = List.of(
            "event WHERE domain = ?1 AND table_name = ?2 AND time < ?3",
            "split WHERE batch_id IN " + OLD_BATCHES,
            "expectation WHERE batch_id IN " + OLD_BATCHES,
            "reject WHERE file_id IN " + SPENT_FILES,
            "correction WHERE file_id IN " + FILES_PAST_RETURN,
            "entry WHERE file_id IN " + FILES_PAST_RETURN,
            "batch WHERE domain = ?1 AND name = ?2 AND ended < ?3 AND NOT EXISTS (SELECT 1 FROM entry WHERE batch_id = batch.id AND file_id NOT IN "
                    + FILES_PAST_RETURN + ")" + " AND id NOT IN (SELECT last_batch FROM pipeline)");

    /**
     * Represents a delivery in the archive.
     *
     * @param tables those that took its files; the name is empty where none did
     * @param neededBy those whose rebuild reads it
     * @param ownsPlace false when it is lost, and a later delivery has its name in the archive
     */
    public record Archived(Delivery delivery, Set<TableId> tables, Set<TableId> neededBy, boolean ownsPlace) {}

    public List<Archived> archivedBefore(Instant moment) {
        return database.list(
                """
        SELECT * FROM (SELECT *, id = max(id) OVER (PARTITION BY domain, archive_path) AS owns FROM delivery WHERE state = 'ARCHIVED')
        WHERE moved < ? ORDER BY id""",
                row -> new Archived(
                        Deliveries.read(row),
                        tablesOf(row.number("id"), "1"),
                        tablesOf(row.number("id"), COUNTS),
                        row.flag("owns")),
                moment);
    }

    private Set<TableId> tablesOf(long deliveryId, String condition) {
        return new TreeSet<>(database.list(
                "SELECT domain, table_name FROM file f WHERE delivery_id = ? AND " + condition,
                row -> row.table("domain", "table_name"),
                deliveryId));
    }

    /** Returns all that the ledger has records of; the name is empty for a domain's files that no table took. */
    public List<TableId> tables() {
        return database.list(
                "SELECT domain, table_name FROM file UNION SELECT domain, table_name FROM event UNION SELECT domain, name FROM pipeline",
                row -> row.table("domain", "table_name"));
    }

    /** Counts what {@link #dropDetails} would drop. */
    public long countDetails(TableId table, Instant before) {
        return DETAILS.stream()
                .mapToLong(rows -> database.number("SELECT count(*) FROM " + rows, table, before))
                .sum();
    }

    /** Drops the table's events, timings, and the records of files that no longer count. Returns how many. */
    public long dropDetails(TableId table, Instant before) throws IOException {
        long[] count = {0};
        database.transaction(
                () -> DETAILS.forEach(rows -> count[0] += database.update("DELETE FROM " + rows, table, before)));
        return count[0];
    }
}
