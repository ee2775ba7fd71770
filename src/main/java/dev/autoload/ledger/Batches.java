package dev.autoload.ledger;

import dev.autoload.ledger.Batch.State;
import dev.autoload.spec.TableId;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;

public record Batches(Database database) {
    /** This SQL holds if the batch {@code b} is in its target, or if there is no batch. */
    static final String IS_SETTLED = "coalesce(b.state, 'DONE') IN ('COMMITTED', 'DONE')";

    public Batch open(TableId pipeline, Batch.Kind kind, TableAddress target, Instant started) {
        return open(database.nextNumber(), pipeline, kind, target, started);
    }

    /** Opens it under a number of the caller's, for a batch that only the audit table remembers. */
    public Batch open(long id, TableId pipeline, Batch.Kind kind, TableAddress target, Instant started) {
        new Pipelines(database).register(pipeline);
        database.update("""
                INSERT INTO batch (id, domain, name, kind, state, started, connection, target_domain, target_name)
                VALUES (?, ?, ?, ?, 'OPEN', ?, ?, ?, ?)""", id, pipeline, kind, started, target.connection(), target.table());
        return get(id);
    }

    public Batch get(long id) {
        return database.first("SELECT * FROM batch WHERE id = ?", Batches::read, id)
                .orElseThrow();
    }

    public boolean exists(long id) {
        return database.exists("batch WHERE id = ?", id);
    }

    public List<Batch> unfinished() {
        return database.list("SELECT * FROM batch WHERE ended IS NULL ORDER BY id", Batches::read);
    }

    public boolean hasUnfinished(TableId pipeline) {
        return unfinished().stream().anyMatch(batch -> batch.pipeline().equals(pipeline));
    }

    /** Returns the last batch that changed the pipeline's table, or 0 for none. */
    public long lastWritten(TableId pipeline) {
        return database.number(
                "SELECT id FROM batch WHERE domain = ? AND name = ? AND writes AND state = 'DONE' ORDER BY id DESC LIMIT 1",
                pipeline);
    }

    /** It belongs in the transaction that records the batch's results. */
    public void prepare(long id, Batch.Plan plan) {
        database.update("""
                UPDATE batch SET state = 'PREPARED', writes = ?, empties = ?, shape = ?, spec_before = ?, spec_after = ?
                WHERE id = ?""", plan.writes(), plan.empties(), plan.shape(), plan.specBefore(), plan.specAfter(), id);
    }

    public void markCommitted(Batch batch) throws IOException {
        Pipelines pipelines = new Pipelines(database);
        database.transaction(() -> {
            database.update("UPDATE batch SET state = 'COMMITTED' WHERE id = ?", batch.id());
            pipelines.set(
                    batch.pipeline(),
                    "last_journal = coalesce((SELECT journal FROM batch WHERE id = ?3), last_journal)",
                    batch.id());
            if (batch.plan().writes()) {
                pipelines.alignWith(batch.pipeline(), batch.target(), batch.id());
                String columns = "shape = coalesce(?3, shape), has_foreign_rows = has_foreign_rows AND NOT ?4";
                pipelines.set(
                        batch.pipeline(),
                        columns,
                        batch.plan().shape(),
                        batch.plan().empties());
            }
            if (batch.kind() == Batch.Kind.LOAD
                    && database.exists("file WHERE batch_id = ? AND outcome IN ('LOADED', 'NO_DATA')", batch.id())) {
                pipelines.set(batch.pipeline(), "last_loaded = ?3", batch.started());
            }
        });
    }

    public void markDone(long id, Instant ended) {
        database.update(
                "UPDATE batch SET state = 'DONE', ended = ?, shape = NULL, spec_before = NULL, spec_after = NULL WHERE id = ?",
                ended,
                id);
    }

    /** Takes back all that the batch recorded. Call it only for one that is known not to be in its target. */
    public void abandon(long id) throws IOException {
        database.transaction(() -> {
            for (String table : List.of("file", "entry", "split", "reject", "correction", "expectation", "event")) {
                database.update("DELETE FROM " + table + " WHERE batch_id = ?", id);
            }
            new JournalRows(database).release(get(id));
            database.update("UPDATE file SET ended_as = NULL, ended_by = NULL WHERE ended_by = ?", id);
            database.update("UPDATE reject SET closed_by = NULL WHERE closed_by = ?", id);
            // A load only starts on a pipeline that runs, so the file that halted it was one of this batch.
            database.update("""
        UPDATE pipeline SET state = 'RUNNING', error_code = NULL, error_message = NULL
        WHERE state = 'HALTED' AND (domain, name) IN (SELECT domain, name FROM batch WHERE id = ? AND kind = 'LOAD')""", id);
            markDone(id, Instant.now());
            database.update("UPDATE batch SET state = 'ABANDONED' WHERE id = ?", id);
        });
    }

    private static Batch read(ResultRow row) throws SQLException {
        return new Batch(
                row.number("id"),
                row.table("domain", "name"),
                row.constant("kind", Batch.Kind.class),
                row.constant("state", State.class),
                row.time("started"),
                row.target(),
                new Batch.Plan(
                        row.flag("writes"),
                        row.flag("empties"),
                        row.textOrNull("shape"),
                        row.textOrNull("spec_before"),
                        row.textOrNull("spec_after")));
    }
}
