package dev.autoload.ledger;

import dev.autoload.spec.TableId;
import java.time.Instant;
import java.util.List;

/** Sums up loads and rejected rows over time. */
public record Trends(Database database) {
    /**
     * Holds the counts of one table in one hour. A row counts when it first loads or is first rejected. It does not
     * count again in a rebuild, nor when a replay fails or its file is retried.
     */
    public record Hour(TableId table, Instant start, long files, long rowsLoaded, long rowsRejected) {}

    /** Holds rows of one table that were rejected under one code and column, with the last and the first of them. */
    public record Reason(long rowCount, List<Incident> examples) {}

    /** Returns the hours in which a batch was committed, oldest first. */
    public List<Hour> hours(Instant since) {
        return database.list(
                """
                SELECT b.domain, b.name, b.started / 3600000 * 3600000 AS hour,
                  sum(b.kind = 'LOAD' AND e.outcome = 'LOADED') AS files,
                  sum(iif(e.outcome = 'LOADED', e.rows_accepted, 0)) AS loaded,
                  sum(iif(b.kind = 'LOAD' AND e.rows_rejected > 0 AND %s, e.rows_rejected, 0)) AS rejected
                FROM batch b CROSS JOIN entry e ON e.batch_id = b.id LEFT JOIN file f ON f.id = e.file_id
                WHERE b.started >= ? AND b.kind IN ('LOAD', 'REPLAY') AND %s
                GROUP BY hour, b.domain, b.name ORDER BY hour""".formatted(FileHistory.IS_LAST_TRY, Batches.IS_SETTLED),
                row -> new Hour(
                        row.table("domain", "name"),
                        row.time("hour"),
                        row.number("files"),
                        row.number("loaded"),
                        row.number("rejected")),
                since);
    }

    /** Returns the commonest first. */
    public List<Reason> reasons(Instant since, int limit) {
        return database.list(
                """
                SELECT count(*) AS n, min(r.id) AS first_id, max(r.id) AS last_id
                FROM batch b CROSS JOIN reject r ON r.batch_id = b.id CROSS JOIN file f ON f.id = r.file_id
                WHERE b.started >= ? AND NOT r.repeated AND %s AND %s
                GROUP BY b.domain, b.name, r.error_code, r.column_name ORDER BY n DESC, last_id DESC LIMIT ?""".formatted(Batches.IS_SETTLED, FileHistory.IS_LAST_TRY),
                row -> new Reason(
                        row.number("n"),
                        new Incidents(database).rejects(row.number("first_id"), row.number("last_id"))),
                since,
                limit);
    }
}
