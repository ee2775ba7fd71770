package dev.autoload.ledger;

import dev.autoload.spec.TableId;
import java.io.IOException;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.io.function.IOConsumer;

/**
 * Gives the rows that go into the journal, and takes them back from it. A batch's record takes each file of its table
 * that has changed since the last record, whatever changed it, with its delivery and its new entries. So a restore
 * decides nothing again.
 */
public final class JournalRows {
    /** Represents a row of one of the ledger's tables, without its nulls. */
    public record Row(String table, Map<String, Object> values) {}

    private static final String OF_TABLE = " WHERE domain = ?1 AND table_name = ?2";
    private static final String FILES = "file INDEXED BY file_by_journal" + OF_TABLE + " AND journal = ?3";
    private static final String ENTRIES = "entry WHERE file_id IN (SELECT id FROM " + FILES + ") AND journal = ?3";

    /** Selects the rows of record {@code ?3} from each table. */
    private static final List<Map.Entry<String, String>> CONTENT = List.of(
            Map.entry("pipeline", "pipeline WHERE domain = ?1 AND name = ?2 AND ?3"),
            Map.entry(
                    "batch",
                    "batch WHERE id IN (SELECT batch_id FROM " + ENTRIES
                            + " UNION SELECT max(id) FROM batch WHERE domain = ?1 AND name = ?2)"),
            Map.entry("delivery", "delivery WHERE id IN (SELECT delivery_id FROM " + FILES + ")"),
            Map.entry("file", FILES),
            Map.entry("entry", ENTRIES));

    /** These may quote a value, which a purge could not erase from the journal. */
    private static final Set<String> LEFT_OUT = Set.of("message", "error_message", "spec_before", "spec_after");

    private static final String LOST_MESSAGE = "The reason went with a lost ledger. See the .why.txt beside the file.";

    private final Database database;
    private final Map<String, List<String>> columns = new HashMap<>();

    JournalRows(Database database) {
        this.database = database;
    }

    /** Returns the number of the latest record that the ledger knows of. */
    public long last() {
        return database.number("SELECT last_journal FROM ledger");
    }

    /** Returns the record of the table's latest committed batch, or 0. */
    public long lastOf(TableId table) {
        return database.number("SELECT last_journal FROM pipeline WHERE domain = ? AND name = ?", table);
    }

    /** Returns the batch's record, or 0 if it was not prepared, or by a release without a journal. */
    public long numberOf(long batchId) {
        return database.number("SELECT journal FROM batch WHERE id = ?", batchId);
    }

    /** Returns whether there is a table that has no record, not even one that is being written. */
    public boolean lacksTables() {
        return database.number("""
                SELECT count(*) FROM pipeline p WHERE last_journal = 0 AND connection IS NOT NULL AND NOT EXISTS (
                  SELECT 1 FROM batch INDEXED BY batch_unfinished
                  WHERE ended IS NULL AND journal IS NOT NULL AND domain = p.domain AND name = p.name)""") > 0;
    }

    /** Puts the changed rows into the next record. Call it last in the transaction that prepares the batch. */
    public void claim(Batch batch) {
        long number = last() + 1;
        skipPast(number);
        Object[] record = {batch.pipeline(), number};
        database.update("UPDATE batch SET journal = ? WHERE id = ?", number, batch.id());
        database.update(
                "UPDATE file INDEXED BY file_by_journal SET journal = ?3" + OF_TABLE + " AND journal IS NULL", record);
        database.update(
                "UPDATE entry SET journal = ?3 WHERE file_id IN (SELECT id FROM " + FILES + ") AND journal IS NULL",
                record);
    }

    /** Leaves the rows of an undone batch's record to the next one. */
    void release(Batch batch) {
        long number = numberOf(batch.id());
        if (number > 0) {
            releaseFrom(batch.pipeline(), number);
        }
    }

    /** Has the table's next record take all of its rows. */
    public void startOver(TableId table) throws IOException {
        database.transaction(() -> {
            releaseFrom(table, 0);
            new Pipelines(database).set(table, "last_journal = 0");
        });
    }

    private void releaseFrom(TableId table, long number) {
        String files = "SELECT id FROM file" + OF_TABLE;
        database.update(
                "UPDATE entry SET journal = NULL WHERE file_id IN (" + files + ") AND journal >= ?3", table, number);
        database.update("UPDATE file SET journal = NULL" + OF_TABLE + " AND journal >= ?3", table, number);
    }

    /** Visits the JSON of each {@link Row} of a prepared batch's record. SQLite writes it, which is quickest. */
    public void each(Batch batch, IOConsumer<String> visitor) throws IOException {
        long number = numberOf(batch.id());
        for (Map.Entry<String, String> rows : CONTENT) {
            String values = columnsOf(rows.getKey()).stream()
                    .filter(column -> !LEFT_OUT.contains(column))
                    .map(column -> "'" + column + "', \"" + column + "\"")
                    .collect(Collectors.joining(", "));
            // Patching an empty object drops the nulls.
            database.each(
                    "SELECT json_object('table', '" + rows.getKey() + "', 'values', json_patch('{}', json_object("
                            + values + "))) AS line FROM " + rows.getValue(),
                    row -> row.text("line"),
                    visitor,
                    batch.pipeline(),
                    number);
        }
    }

    /** Puts a record's row in place of the ledger's own. Returns false if it is no row of this ledger's format. */
    public boolean restore(Row row) {
        if (CONTENT.stream().noneMatch(rows -> rows.getKey().equals(row.table()))
                || !columnsOf(row.table()).containsAll(row.values().keySet())) {
            return false;
        }
        Map<String, Object> values = new LinkedHashMap<>(row.values());
        if (row.table().equals("entry")) {
            // Whether it reached the audit is not known, and it must not go there twice.
            values.put("flush", 0);
            values.put("message", values.containsKey("error_code") ? LOST_MESSAGE : "success");
            new Rejects(database).closeAll(numberIn(values, "batch_id"), numberIn(values, "file_id"));
        } else if (row.table().equals("pipeline") && "HALTED".equals(values.get("state"))) {
            values.put("error_message", LOST_MESSAGE);
        } else if (row.table().equals("pipeline")) {
            values.keySet().removeAll(Set.of("state", "error_code"));
        }
        String names = String.join(", ", values.keySet());
        String parameters = String.join(", ", Collections.nCopies(values.size(), "?"));
        String insert = "INSERT OR REPLACE INTO %s (%s) VALUES (%s)".formatted(row.table(), names, parameters);
        database.update(insert, values.values().toArray());
        return true;
    }

    private static long numberIn(Map<String, Object> values, String column) {
        return values.get(column) instanceof Number number ? number.longValue() : 0;
    }

    private List<String> columnsOf(String table) {
        return columns.computeIfAbsent(
                table, name -> database.list("SELECT name FROM pragma_table_info(?)", row -> row.text("name"), name));
    }

    /** Makes sure that later records get higher numbers than this one. */
    public void skipPast(long number) {
        database.update("UPDATE ledger SET last_journal = max(last_journal, ?)", number);
    }

    public List<LedgerFile> filesWithReplayFile() {
        return database.list("SELECT * FROM file WHERE replay_path IS NOT NULL", LedgerFiles::read);
    }

    public boolean hasDelivery(long id, String domain, String path, Instant modified) {
        return database.exists(
                "delivery WHERE id = ? AND domain = ? AND path = ? AND modified = ?", id, domain, path, modified);
    }

    public boolean hasOpenDelivery(long batchId) {
        return database.exists(
                "file f JOIN delivery d ON d.id = f.delivery_id WHERE f.batch_id = ? AND d.state = 'OPEN'", batchId);
    }

    /** Once deliveries were found again, what has left unresolved no longer counts as failed, nor halts its table. */
    public void resolveFailuresThatLeft() {
        database.execute("""
                UPDATE file SET ended_as = 'RESOLVED' WHERE outcome = 'FAILED' AND ended_as IS NULL
                  AND delivery_id IN (SELECT id FROM delivery WHERE state NOT IN ('OPEN', 'UNRESOLVED'));
                UPDATE pipeline SET state = 'RUNNING', error_code = NULL, error_message = NULL
                WHERE state = 'HALTED' AND NOT EXISTS (SELECT 1 FROM file f
                  WHERE f.domain = pipeline.domain AND f.table_name = pipeline.name AND outcome = 'FAILED' AND ended_as IS NULL)""");
    }

    /** Dates a delivery that was found in the archive by its last load, so that its retention does not start again. */
    public void backdate(long deliveryId) {
        database.update("""
                UPDATE delivery SET moved = coalesce((SELECT max(b.started) FROM file f JOIN batch b ON b.id = f.batch_id
                  WHERE f.delivery_id = ?1), moved) WHERE id = ?1""", deliveryId);
    }
}
