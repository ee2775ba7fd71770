package dev.autoload.ledger;

import dev.autoload.ledger.Pipeline.State;
import dev.autoload.problem.Problem;
import dev.autoload.spec.TableId;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Records the state and the target of each table's pipeline. */
public record Pipelines(Database database) {
    public List<Pipeline> all() {
        return database.list("SELECT * FROM pipeline ORDER BY domain, name", Pipelines::read);
    }

    /** A pipeline that the ledger has not heard of is running, and has loaded nothing. */
    public Pipeline get(TableId id) {
        return database.first("SELECT * FROM pipeline WHERE domain = ? AND name = ?", Pipelines::read, id)
                .orElseGet(() -> new Pipeline(id, State.RUNNING, null, null, null, 0, null, false, 0));
    }

    public void setState(TableId id, State state, @Nullable Problem error) {
        set(
                id,
                "state = ?3, error_code = ?4, error_message = ?5",
                state,
                error == null ? null : error.code(),
                error == null ? null : error.message());
    }

    public void countSkippedBatch(TableId id) {
        set(id, "skipped_batches = skipped_batches + 1");
    }

    public void markForeignRows(TableId id) {
        set(id, "has_foreign_rows = 1");
    }

    /** Takes the target as it is, whatever the ledger thought. */
    public void alignWith(TableId id, TableAddress target, long lastBatch) {
        String columns = "connection = ?3, target_domain = ?4, target_name = ?5, last_batch = ?6";
        set(id, columns, target.connection(), target.table(), lastBatch);
    }

    public void forgetTarget(TableId id) {
        set(id, "connection = NULL, shape = NULL, last_batch = 0");
    }

    void set(TableId id, String assignments, @Nullable Object... values) {
        register(id);
        database.update("UPDATE pipeline SET " + assignments + " WHERE domain = ?1 AND name = ?2", id, values);
    }

    void register(TableId id) {
        database.update("INSERT OR IGNORE INTO pipeline (domain, name) VALUES (?, ?)", id);
    }

    private static Pipeline read(ResultRow row) throws SQLException {
        return new Pipeline(
                row.table("domain", "name"),
                row.constant("state", State.class),
                row.problemOrNull("error_message"),
                row.textOrNull("connection") == null ? null : row.target(),
                row.textOrNull("shape"),
                row.number("last_batch"),
                row.timeOrNull("last_loaded"),
                row.flag("has_foreign_rows"),
                row.number("skipped_batches"));
    }
}
