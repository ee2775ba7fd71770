package dev.autoload.ledger;

import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.TableId;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;

/**
 * Remembers which columns of each table have been private in all that is stored of it. A rebuild that adds one leaves an
 * erasure due. That is recorded with the batch, so it survives a crash and does not count if the batch is undone.
 */
public record PrivateColumns(Database database) {
    /** Represents a rebuild that is committed, while what came before it is not erased yet. */
    public record Due(TableId table, long batchId, TableAddress target) {}

    // The column `rebuild` is the batch that made the column private. It is null once nothing older remains.
    private static final String TABLE = """
            CREATE TABLE IF NOT EXISTS private_column (
              domain TEXT NOT NULL, name TEXT NOT NULL, rule TEXT NOT NULL, rebuild INTEGER,
              PRIMARY KEY (domain, name, rule))""";
    private static final String OF_TABLE = " WHERE domain = ?1 AND name = ?2";
    private static final String FILES = "(SELECT id FROM file WHERE domain = ?1 AND table_name = ?2)";

    /** Notes the rules under which a batch read its files. It belongs in the transaction that prepares the batch. */
    public void note(Batch batch, List<String> rules) {
        TableId table = batch.pipeline();
        if (!rules.isEmpty()) {
            database.execute(TABLE);
        } else if (!isInUse()) {
            return;
        }
        database.update(
                "DELETE FROM private_column" + OF_TABLE
                        + " AND rebuild IN (SELECT id FROM batch WHERE id = rebuild AND state = 'ABANDONED')",
                table);
        for (String rule : rulesOf(table, "")) {
            if (!rules.contains(rule)) {
                database.update("DELETE FROM private_column" + OF_TABLE + " AND rule = ?3", table, rule);
            }
        }
        for (String rule : rules) {
            if (batch.kind() == Batch.Kind.REBUILD) {
                database.update(
                        "INSERT OR IGNORE INTO private_column VALUES (?1, ?2, ?3, ?4)", table, rule, batch.id());
            } else if (isFirst(batch)) {
                database.update("INSERT OR IGNORE INTO private_column VALUES (?1, ?2, ?3, NULL)", table, rule);
            }
        }
    }

    private boolean isFirst(Batch batch) {
        return database.number("""
                        SELECT EXISTS (SELECT 1 FROM batch WHERE domain = ?1 AND name = ?2 AND id < ?3 AND state <> 'ABANDONED')
                          OR EXISTS (SELECT 1 FROM event WHERE domain = ?1 AND table_name = ?2 AND batch_id IS NOT ?3)
                          OR EXISTS (SELECT 1 FROM pipeline WHERE domain = ?1 AND name = ?2 AND has_foreign_rows)""", batch.pipeline(), batch.id()) == 0;
    }

    /** Returns whether nothing that is stored of the table dates from before one of these rules. */
    public boolean haveAlwaysHeld(TableId table, List<String> rules) {
        return rules.isEmpty()
                || (isInUse() && rulesOf(table, " AND rebuild IS NULL").containsAll(rules));
    }

    private List<String> rulesOf(TableId table, String condition) {
        return database.list("SELECT rule FROM private_column" + OF_TABLE + condition, row -> row.text("rule"), table);
    }

    private boolean isInUse() {
        return database.exists("sqlite_master WHERE name = 'private_column'");
    }

    /** Returns the oldest first. */
    public List<Due> due() {
        return isInUse()
                ? database.list(
                        "SELECT * FROM batch WHERE id IN (SELECT rebuild FROM private_column) AND state = 'DONE' ORDER BY id",
                        row -> new Due(row.table("domain", "name"), row.number("id"), row.target()))
                : List.of();
    }

    /** Returns the other places that the table was loaded into before the rebuild. */
    public List<TableAddress> formerTargets(Due due) {
        String sql = "SELECT DISTINCT connection, target_domain, target_name FROM batch" + OF_TABLE
                + " AND id < ?3 AND writes AND state = 'DONE'";
        return database.list(sql, ResultRow::target, due.table(), due.batchId()).stream()
                .filter(target -> !target.equals(due.target()))
                .toList();
    }

    /**
     * Replaces each message from before the rebuild that could quote a value, and hides the rejected records. Those stay
     * in the ledger for {@code replay}, like the ones of any private table.
     */
    public void eraseMessages(Due due, Function<ErrorCode, String> replacement) throws IOException {
        TableId table = due.table();
        long rebuild = due.batchId();
        String earlier = " AND coalesce(batch_id, 0) < ?3";
        String events = " WHERE domain = ?1 AND table_name = ?2" + earlier;
        database.transaction(() -> {
            for (ErrorCode code : ErrorCode.values()) {
                Object[] values = {table, rebuild, code, replacement.apply(code)};
                // A record that the rebuild rejected again has a full reason that quotes nothing.
                database.update("""
                        UPDATE reject AS old SET private = 1, reason = coalesce((
                          SELECT reason FROM reject WHERE file_id = old.file_id AND line = old.line
                            AND index_in_line = old.index_in_line AND +batch_id = ?3 AND error_code = ?4
                            AND column_name IS old.column_name), ?5)
                        WHERE NOT private AND error_code = ?4 AND file_id IN\s""" + FILES + earlier, values);
                database.update(
                        "UPDATE entry SET message = ?5 WHERE error_code = ?4 AND file_id IN " + FILES + earlier,
                        values);
                database.update("UPDATE event SET message = ?5" + events + " AND error_code = ?4", values);
                database.update("UPDATE pipeline SET error_message = ?5" + OF_TABLE + " AND error_code = ?4", values);
            }
            // A file that failed is read again from its start, so nothing needs its records.
            database.update(
                    "UPDATE reject SET record = '' WHERE file_id IN (SELECT id FROM file"
                            + " WHERE domain = ?1 AND table_name = ?2 AND outcome = 'FAILED')",
                    table);
            database.update("DELETE FROM event" + events + " AND kind = 'WARNING'", table, rebuild);
            database.update(
                    "UPDATE expectation SET error = ?4 WHERE error <> '' AND batch_id IN (SELECT id FROM batch"
                            + OF_TABLE + " AND id < ?3)",
                    table,
                    rebuild,
                    replacement.apply(ErrorCode.SQL_INVALID));
        });
    }

    public void markErased(Due due) {
        database.update("UPDATE private_column SET rebuild = NULL WHERE rebuild = ?", due.batchId());
    }
}
