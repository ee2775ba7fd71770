package dev.autoload.ledger;

import dev.autoload.ledger.LedgerFile.Ending;
import dev.autoload.problem.Problem;
import dev.autoload.spec.TableId;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/** Tells reports where each file stands. A table's name is empty where no table takes the file. */
public record FileHistory(Database database) {
    /**
     * @param path of the delivery that it came in, under the domain's folder
     * @param outcome {@code PENDING} until its batch is in the target
     * @param batchId 0 for none
     */
    public record Standing(
            TableId table,
            String name,
            String path,
            long sizeBytes,
            Outcome outcome,
            @Nullable Ending ending,
            long batchId,
            Instant time) {}

    /** Tells why the file at this path in the domain's unresolved folder is there. */
    public record Failure(
            TableId table, String unresolvedPath, @Nullable Problem problem) {}

    private static final String STANDINGS = """
            SELECT f.domain, f.table_name, f.name, d.path, f.size, f.batch_id, coalesce(b.started, d.modified) AS time,
              iif(%s, f.outcome, 'PENDING') AS outcome,
              iif(ender.state IN ('OPEN', 'PREPARED'), NULL, f.ended_as) AS ending
            FROM file f JOIN delivery d ON d.id = f.delivery_id
            LEFT JOIN batch b ON b.id = f.batch_id LEFT JOIN batch ender ON ender.id = f.ended_by
            """.formatted(Batches.IS_SETTLED);

    /** Holds unless the file {@code f} failed and was tried again, in which case the later try counts in its place. */
    static final String IS_LAST_TRY = """
            (f.outcome <> 'FAILED' OR NOT EXISTS (
              SELECT 1 FROM file again INDEXED BY file_by_identity
              WHERE again.domain = f.domain AND again.table_name = f.table_name AND again.identity = f.identity
                AND again.id > f.id AND again.outcome IN ('LOADED', 'FAILED')
                AND (f.ended_as IS 'RESOLVED' OR again.hash = f.hash)))""";

    /** Visits the files in the order of their coming. One that failed and was tried again comes once, as it ended. */
    public void each(IOConsumer<Standing> visitor) throws IOException {
        database.each(STANDINGS + """
                WHERE f.ended_as IS NOT 'RESOLVED' OR NOT EXISTS (
                  SELECT 1 FROM file again WHERE again.delivery_id = f.delivery_id AND again.id > f.id AND again.name = f.name)
                ORDER BY f.id""", FileHistory::read, visitor);
    }

    /** Returns those of the batches that are not known to be in their targets. */
    public List<Standing> pending() {
        return database.list(
                STANDINGS
                        + "WHERE f.batch_id IN (SELECT id FROM batch WHERE ended IS NULL AND state IN ('OPEN', 'PREPARED'))",
                FileHistory::read);
    }

    /** Returns the names of the table's files that were unloaded or dismissed, or went with a deleted table, and have not come again. */
    public List<String> withdrawn(TableId table) {
        return database.list("""
                SELECT name FROM file WHERE id IN (
                  SELECT max(id) FROM file WHERE domain = ? AND table_name = ? GROUP BY name)
                AND (ended_as IN ('UNLOADED', 'FORGOTTEN') OR outcome = 'DISMISSED')""", row -> row.text("name"), table);
    }

    private static Standing read(ResultRow row) throws SQLException {
        return new Standing(
                row.table("domain", "table_name"),
                row.text("name"),
                row.text("path"),
                row.number("size"),
                row.constant("outcome", Outcome.class),
                row.constantOrNull("ending", Ending.class),
                row.number("batch_id"),
                row.time("time"));
    }

    /** Returns the failures, oldest first. An archive has one for each of its members that failed. */
    public List<Failure> unresolved() {
        return database.list(
                """
                SELECT f.domain, f.table_name, d.unresolved_path, e.error_code, e.message
                FROM delivery d CROSS JOIN file f ON f.delivery_id = d.id CROSS JOIN entry e ON e.file_id = f.id
                WHERE d.state = 'UNRESOLVED' AND d.unresolved_path IS NOT NULL AND e.outcome = 'FAILED' ORDER BY +e.id""",
                row -> new Failure(
                        row.table("domain", "table_name"), row.text("unresolved_path"), row.problemOrNull("message")));
    }

    /** Returns how many rejected rows {@code replay} could still load into each table. */
    public Map<TableId, Long> openRejects() {
        String sql = """
                SELECT f.domain, f.table_name, sum(r.n) AS n FROM (
                  SELECT batch_id, file_id, count(*) AS n FROM reject INDEXED BY reject_open
                  WHERE closed_by IS NULL GROUP BY batch_id, file_id
                  UNION ALL
                  SELECT batch_id, file_id, 1 FROM reject
                  WHERE closed_by IN (SELECT id FROM batch WHERE ended IS NULL AND state IN ('OPEN', 'PREPARED'))
                ) r CROSS JOIN file f ON f.id = r.file_id LEFT JOIN batch b ON b.id = r.batch_id
                WHERE f.outcome = 'LOADED' AND f.ended_as IS NULL AND %s
                GROUP BY f.domain, f.table_name""".formatted(Batches.IS_SETTLED);
        return database.list(sql, row -> Map.entry(row.table("domain", "table_name"), row.number("n"))).stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}
