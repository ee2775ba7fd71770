package dev.autoload.ledger;

import dev.autoload.ledger.Delivery.State;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Records the files as they landed, and where each has moved since. */
public record Deliveries(Database database) {
    public long open(String domain, String path, long sizeBytes, Instant modified, int fileCount) {
        return database.insert("""
                INSERT INTO delivery (domain, path, size, modified, file_count, state)
                VALUES (?, ?, ?, ?, ?, 'OPEN')""", domain, path, sizeBytes, modified, fileCount);
    }

    /** Opens it under its former id if that is free, so that its later audit rows go with its earlier ones. */
    public long restore(long formerId, String domain, String path, long sizeBytes, Instant modified) {
        return database.insert("""
                INSERT INTO delivery (id, domain, path, size, modified, file_count, state)
                VALUES (nullif(?1, (SELECT id FROM delivery WHERE id = ?1)), ?2, ?3, ?4, ?5, 1, 'OPEN')""", formerId, domain, path, sizeBytes, modified);
    }

    public void reopen(long id, long sizeBytes, Instant modified, int fileCount) {
        String set = "SET state = 'OPEN', size = ?, modified = ?, file_count = ?, unresolved_path = NULL";
        database.update("UPDATE delivery " + set + " WHERE id = ?", sizeBytes, modified, fileCount, id);
    }

    public Delivery get(long id) {
        return database.first("SELECT * FROM delivery WHERE id = ?", Deliveries::read, id)
                .orElseThrow();
    }

    public List<Delivery> in(State state) {
        return database.list("SELECT * FROM delivery WHERE state = ? ORDER BY id", Deliveries::read, state);
    }

    /** Returns those of the latest archived deliveries that were modified last. It stays quick as the ledger grows. */
    public List<Delivery> lastWrittenInArchive(int limit) {
        return database.list("""
                SELECT * FROM (SELECT * FROM delivery WHERE state = 'ARCHIVED' ORDER BY id DESC LIMIT 20 * ?1)
                ORDER BY modified DESC, id DESC LIMIT ?1""", Deliveries::read, limit);
    }

    /** Returns the archived deliveries whose files were modified at most {@code age} before the latest one was archived. */
    public List<Delivery> freshInArchive(Duration age) {
        return database.list("""
                WITH since(time) AS (SELECT moved - ? FROM delivery WHERE state = 'ARCHIVED' ORDER BY id DESC LIMIT 1)
                SELECT delivery.* FROM delivery, since
                WHERE state = 'ARCHIVED' AND modified >= since.time AND id > coalesce(
                    (SELECT id FROM delivery, since WHERE state = 'ARCHIVED' AND moved < since.time ORDER BY id DESC LIMIT 1), 0)
                ORDER BY id""", Deliveries::read, age.toMillis());
    }

    /** Returns the archived deliveries, except those whose file was lost and whose name in the archive a later one took. */
    public List<Delivery> stillInArchive() {
        return database.list("""
                SELECT * FROM delivery WHERE id IN (SELECT max(id) FROM delivery WHERE state = 'ARCHIVED' GROUP BY domain, archive_path)
                ORDER BY id""", Deliveries::read);
    }

    public void setState(long id, State state) {
        database.update("UPDATE delivery SET state = ?, moved = ? WHERE id = ?", state, Instant.now(), id);
    }

    public void setArchivePath(long id, String path) {
        database.update("UPDATE delivery SET archive_path = ? WHERE id = ?", path, id);
    }

    public void setUnresolvedPath(long id, @Nullable String path) {
        database.update("UPDATE delivery SET unresolved_path = ? WHERE id = ?", path, id);
    }

    public void setForced(long id, boolean forced) {
        database.update("UPDATE delivery SET forced = ? WHERE id = ?", forced, id);
    }

    /** Notes that the delivery is back in stage. One of which nothing was recorded is forgotten. */
    public void markWaiting(long id) {
        setState(id, State.WAITING);
        database.update(
                "DELETE FROM delivery WHERE id = ?1 AND NOT forced AND NOT EXISTS (SELECT 1 FROM file WHERE delivery_id = ?1)",
                id);
    }

    static Delivery read(ResultRow row) throws SQLException {
        return new Delivery(
                row.number("id"),
                row.text("domain"),
                row.text("path"),
                row.number("size"),
                row.time("modified"),
                (int) row.number("file_count"),
                row.constant("state", State.class),
                row.textOrNull("archive_path"),
                row.textOrNull("unresolved_path"),
                row.flag("forced"));
    }
}
