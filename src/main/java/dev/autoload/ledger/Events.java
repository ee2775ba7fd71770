package dev.autoload.ledger;

import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.TableId;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Records errors, warnings and schema changes, for {@code errors} and {@code report}. Rejected rows are kept apart. */
public record Events(Database database) {
    public enum Kind {
        ERROR,
        WARNING,
        SCHEMA_CHANGE
    }

    public PrivateColumns privateColumns() {
        return new PrivateColumns(database);
    }

    public void add(
            Kind kind,
            TableId table,
            @Nullable Long batchId,
            @Nullable String fileName,
            @Nullable ErrorCode code,
            String message) {
        database.update("""
                INSERT INTO event (time, kind, domain, table_name, batch_id, file_name, error_code, message)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?)""", Instant.now(), kind, table, batchId, fileName, code, message);
    }
}
