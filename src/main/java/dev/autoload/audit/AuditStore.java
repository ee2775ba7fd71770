package dev.autoload.audit;

import dev.autoload.directory.Targets;
import dev.autoload.directory.WorkFolder;
import dev.autoload.io.Location;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.TableAddress;
import dev.autoload.parquet.PartWriter;
import dev.autoload.progress.TargetRetries;
import dev.autoload.rows.PackedRow;
import dev.autoload.rows.RowCursor;
import dev.autoload.rows.RowValues;
import dev.autoload.rows.Rows;
import dev.autoload.spark.SparkEngine;
import dev.autoload.spec.TableId;
import dev.autoload.target.Filter;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.Projection;
import dev.autoload.target.Removal;
import dev.autoload.target.Schemas;
import dev.autoload.target.StoredTable;
import dev.autoload.target.TableChange;
import dev.autoload.target.TableDefinition;
import dev.autoload.target.Target;
import dev.autoload.type.DataType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.function.IOConsumer;

/**
 * Reads and changes the audit tables in their target. Each change has a number, and a table that has seen that number
 * ignores the change, so it is safe to repeat.
 */
public record AuditStore(
        Targets targets, Ledger ledger, SparkEngine engine, WorkFolder workFolder, TargetRetries retries) {
    private static final TableId WRITER = new TableId("audit", "flush");

    /** Returns the rows of {@code audit.audit}, oldest first, without those that another program wrote. */
    public List<AuditedFile> readFiles() throws IOException {
        TableAddress address = AuditTable.AUDIT.addressIn(targets);
        Target target = targets.of(address);
        if (!target.mayExist(address.table())
                || !hasColumn(retries.attempt(() -> target.describe(address.table(), "")), "detail")) {
            return List.of();
        }
        Rows rows = Rows.of(target.scan(address.table(), Projection.ALL, Filter.ALL));
        List<AuditedFile> files = new ArrayList<>();
        try (RowCursor cursor = rows.open()) {
            for (PackedRow row = cursor.next(); row != null; row = cursor.next()) {
                AuditedFile.parse(textsOf(row, rows.schema())).ifPresent(files::add);
            }
        }
        files.sort(Comparator.comparing(AuditedFile::time));
        return files;
    }

    /** Returns the values that are not null, by the name of their column. */
    private static Map<String, String> textsOf(PackedRow row, DataType.Struct schema) {
        Map<String, String> texts = new HashMap<>();
        for (int i = 0; i < row.width(); i++) {
            Object value = RowValues.get(row, i, schema.fields().get(i).type());
            if (value != null) {
                texts.put(schema.fields().get(i).name(), value.toString());
            }
        }
        return texts;
    }

    /** Returns the number of the table's last change, or 0 if there is no such table. */
    long lastNumber(AuditTable table) throws IOException {
        return describe(table).map(StoredTable::lastNumber).orElse(0L);
    }

    /** Removes what a change left behind in the target, unless it was committed. */
    void discardUncommitted(AuditTable table, long number) throws IOException {
        if (lastNumber(table) < number) {
            TableAddress address = table.addressIn(targets);
            targets.of(address).discard(address.table(), ledger.writerOf(WRITER), number);
        }
    }

    /** Takes out some rows and adds others. It creates a table that does not exist, even with no row to add. */
    void commit(AuditTable table, long number, Removal removal, IOConsumer<PartWriter> source) throws IOException {
        DataType.Struct schema = table.schema();
        Location folder = workFolder.newPath("audit");
        try (PartWriter rows = new PartWriter(schema, List.of(), folder)) {
            source.accept(rows);
            commit(table, number, removal, new ParquetFiles(schema, rows.finish()), folder);
        } finally {
            WorkFolder.deleteQuietly(folder);
        }
    }

    void redact(AuditTable table, long number, Redaction redaction) throws IOException {
        // A table that only another program has written holds none of our rows.
        if (!hasColumn(describe(table), "batch_id")) {
            return;
        }
        TableAddress address = table.addressIn(targets);
        Location folder = workFolder.newPath("audit");
        try {
            ParquetFiles redacted = engine.jobs().write(redaction.of(targets.scanner(address)), List.of(), folder);
            if (redacted.rowCount() > 0) {
                commit(table, number, redaction.removal(), redacted, folder);
            }
        } finally {
            WorkFolder.deleteQuietly(folder);
        }
    }

    private void commit(AuditTable table, long number, Removal removal, ParquetFiles added, Location folder)
            throws IOException {
        TableAddress address = table.addressIn(targets);
        Target target = targets.of(address);
        boolean changesNothing = added.files().isEmpty() && removal.equals(Removal.NONE);
        retries.attempt(() -> {
            Optional<StoredTable> stored = describe(table);
            if (stored.isPresent() && (changesNothing || stored.get().lastNumber() >= number)) {
                return 0L;
            }
            DataType.Struct columns = stored.map(found -> Schemas.evolved(found.schema(), added.schema()))
                    .orElse(added.schema());
            TableDefinition definition = TableDefinition.plain(columns);
            String writer = ledger.writerOf(WRITER);
            TableChange change = new TableChange(
                    address.table(), writer, number, definition, removal, added, null, List.of(), List.of(), folder);
            return target.commit(change).growthOrThrow();
        });
    }

    private Optional<StoredTable> describe(AuditTable table) throws IOException {
        TableAddress address = table.addressIn(targets);
        return targets.of(address).describe(address.table(), ledger.writerOf(WRITER));
    }

    private static boolean hasColumn(Optional<StoredTable> table, String name) {
        return table.flatMap(stored -> stored.schema().field(name)).isPresent();
    }
}
