package dev.autoload.ledger;

import dev.autoload.problem.ErrorCode;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/** Finds errors, warnings, rejected rows and schema changes. */
public record Incidents(Database database) {
    /** Null stands for any. */
    public record Filter(@Nullable String domain, @Nullable String table, Instant since) {}

    // The error that explains an abandoned batch is tagged with it.
    private static final String EVENTS = """
            SELECT v.* FROM event v LEFT JOIN batch b ON b.id = v.batch_id
            WHERE coalesce(b.state, '') NOT IN ('OPEN', 'PREPARED') AND\s""";

    private static final String REJECTS = """
            SELECT r.id, r.batch_id, r.line, r.column_name, r.error_code, r.reason, iif(r.private, NULL, r.record) AS record,
              r.closed_by, f.domain, f.table_name, f.name, b.started,
              (SELECT rows_rejected FROM entry WHERE file_id = r.file_id AND +batch_id = r.batch_id) AS rejected
            FROM reject r CROSS JOIN batch b ON b.id = r.batch_id CROSS JOIN file f ON f.id = r.file_id
            WHERE NOT r.repeated AND %s AND %s\s""".formatted(Batches.IS_SETTLED, FileHistory.IS_LAST_TRY);

    private record FileOfBatch(long batchId, long fileId) {}

    public void each(IOConsumer<Incident> visitor) throws IOException {
        database.each(EVENTS + "v.kind <> 'SCHEMA_CHANGE' ORDER BY v.id", Incidents::readEvent, visitor);
        database.each(REJECTS + "ORDER BY r.id", Incidents::readReject, visitor);
    }

    /** Returns errors and warnings, newest first, with each file's first rejected rows in their order. */
    public List<Incident> newest(Filter filter, int limit, int rejectsPerFile) {
        Object[] values = {filter.domain(), filter.table(), filter.since(), limit};
        List<Incident> found = new ArrayList<>(database.list(
                EVENTS + "v.kind <> 'SCHEMA_CHANGE' AND v.time >= ?3" + scope(filter, "v")
                        + " ORDER BY v.id DESC LIMIT ?4",
                Incidents::readEvent,
                values));
        int rejects = 0;
        for (FileOfBatch file : database.list(
                """
                SELECT e.batch_id, e.file_id FROM entry e INDEXED BY entry_with_rejects
                CROSS JOIN file f ON f.id = e.file_id CROSS JOIN batch b ON b.id = e.batch_id
                WHERE e.rows_rejected > 0 AND b.started >= ?3 AND %s AND %s%s
                  AND EXISTS (SELECT 1 FROM reject WHERE batch_id = e.batch_id AND file_id = e.file_id AND NOT repeated)
                ORDER BY e.id DESC LIMIT ?4""".formatted(Batches.IS_SETTLED, FileHistory.IS_LAST_TRY, scope(filter, "f")),
                row -> new FileOfBatch(row.number("batch_id"), row.number("file_id")),
                values)) {
            String sql = REJECTS + "AND r.batch_id = ? AND r.file_id = ? ORDER BY r.id LIMIT ?";
            int most = Math.min(rejectsPerFile, limit - rejects);
            List<Incident> rows = database.list(sql, Incidents::readReject, file.batchId(), file.fileId(), most);
            found.addAll(rows);
            rejects += rows.size();
        }
        return found.stream()
                .sorted(Comparator.comparing(Incident::time).reversed())
                .limit(limit)
                .toList();
    }

    private static String scope(Filter filter, String alias) {
        return (filter.domain() == null ? "" : " AND " + alias + ".domain = ?1")
                + (filter.table() == null ? "" : " AND " + alias + ".table_name = ?2");
    }

    /** Returns the newest first. */
    public List<Incident> schemaChanges(Instant since, int limit) {
        String sql = EVENTS + "v.kind = 'SCHEMA_CHANGE' AND v.time >= ? ORDER BY v.id DESC LIMIT ?";
        return database.list(sql, Incidents::readEvent, since, limit);
    }

    List<Incident> rejects(long oneId, long otherId) {
        return database.list(REJECTS + "AND r.id IN (?, ?) ORDER BY r.id DESC", Incidents::readReject, oneId, otherId);
    }

    private static Incident readEvent(ResultRow row) throws SQLException {
        return new Incident(
                row.number("id") * 2,
                row.time("time"),
                row.constant("kind", Events.Kind.class),
                row.table("domain", "table_name"),
                row.number("batch_id"),
                row.textOrNull("file_name"),
                row.constantOrNull("error_code", ErrorCode.class),
                row.text("message"),
                null);
    }

    private static Incident readReject(ResultRow row) throws SQLException {
        return new Incident(
                row.number("id") * 2 + 1,
                row.time("started"),
                Events.Kind.ERROR,
                row.table("domain", "table_name"),
                row.number("batch_id"),
                row.text("name"),
                row.constant("error_code", ErrorCode.class),
                row.text("reason"),
                new Incident.Row(
                        row.number("line"),
                        row.textOrNull("column_name"),
                        row.textOrNull("record"),
                        row.flag("closed_by"),
                        row.number("rejected")));
    }
}
