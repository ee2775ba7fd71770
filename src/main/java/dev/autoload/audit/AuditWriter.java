package dev.autoload.audit;

import dev.autoload.app.Workspace;
import dev.autoload.directory.WorkFolder;
import dev.autoload.io.Location;
import dev.autoload.ledger.AuditOutbox;
import dev.autoload.ledger.TableAddress;
import dev.autoload.parquet.PartWriter;
import dev.autoload.problem.ErrorCode;
import dev.autoload.progress.RunListener.Step;
import dev.autoload.spark.Redaction;
import dev.autoload.spec.ApplicationKeys;
import dev.autoload.spec.TableId;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.Removal;
import dev.autoload.target.Schemas;
import dev.autoload.target.StoredTable;
import dev.autoload.target.TableChange;
import dev.autoload.target.TableDefinition;
import dev.autoload.target.Target;
import dev.autoload.type.DataType;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Copies what the ledger has recorded to the audit tables: one commit to each for a whole run, exactly once. */
public final class AuditWriter {
    private static final TableId WRITER = new TableId("audit", "flush");

    @FunctionalInterface
    private interface RowSource {
        void writeTo(PartWriter rows) throws IOException;
    }

    private final Workspace workspace;
    private final AuditOutbox outbox;

    public AuditWriter(Workspace workspace) {
        this.workspace = workspace;
        this.outbox = workspace.ledger().auditOutbox();
    }

    public void flush() throws IOException {
        OptionalLong unfinished = outbox.openFlush();
        if (unfinished.isPresent()) {
            write(unfinished.getAsLong(), true);
        }
        if (outbox.hasUnflushed()) {
            long number = outbox.beginFlush();
            workspace.listener().reached(Step.FLUSH_BEGUN);
            write(number, false);
        }
    }

    /**
     * A ledger from a backup would use numbers again that the audit tables have seen, and those would take its rows for
     * written. So before a run's first batch its numbers skip past theirs.
     */
    public void skipPastAuditedNumbers() throws IOException {
        for (String table : List.of(AuditTables.AUDIT, AuditTables.REJECTED)) {
            describe(workspace.targets().auditTarget(table))
                    .ifPresent(stored -> workspace.ledger().skipPast(stored.lastNumber()));
        }
    }

    /** Takes rows out of {@code audit.rejected}, for a purge. */
    public void removeRejected(Removal removal) throws IOException {
        commit(AuditTables.REJECTED, AuditTables.REJECTED_SCHEMA, numberAfterFlush(), removal, rows -> {});
    }

    /** Replaces the table's messages that could quote a value, and drops its rejected records. No row goes. */
    public void redact(TableId table, Function<ErrorCode, String> replacement) throws IOException {
        long number = numberAfterFlush();
        Removal.Equal domain = new Removal.Equal("domain", table.domain());
        List<Removal.Equal> ofTable = List.of(domain, new Removal.Equal("schema", table.table()));
        Map<String, String> byCode =
                Arrays.stream(ErrorCode.values()).collect(Collectors.toMap(ErrorCode::name, replacement));
        Map<String, String> ofQuery = Map.of(table.table(), replacement.apply(ErrorCode.SQL_INVALID));
        redact(AuditTables.REJECTED, number, new Redaction(ofTable, "error_code", "error", byCode, List.of("record")));
        redact(AuditTables.AUDIT, number, new Redaction(ofTable, "error_code", "message", byCode, List.of()));
        redact(
                AuditTables.EXPECTATIONS,
                number,
                new Redaction(List.of(domain), "schema", "exception", ofQuery, List.of()));
    }

    private void redact(String name, long number, Redaction redaction) throws IOException {
        TableAddress target = workspace.targets().auditTarget(name);
        Target sink = workspace.targets().of(target);
        // A table that only another program has written holds none of our rows.
        if (describe(target).flatMap(table -> table.schema().field("batch_id")).isEmpty()) {
            return;
        }
        Location folder = newFolder();
        try {
            ParquetFiles parts = redaction.of(sink.read(target.table())).write(List.of(), folder);
            if (parts.rowCount() > 0) {
                commit(target, number, redaction.removal(), parts, folder);
            }
        } finally {
            WorkFolder.deleteQuietly(folder);
        }
    }

    /** A number for commits that the ledger has no rows for. */
    private long numberAfterFlush() throws IOException {
        flush();
        long number = outbox.beginFlush();
        outbox.endFlush();
        return number;
    }

    private void write(long number, boolean isRepeat) throws IOException {
        AuditTables tables = new AuditTables(workspace);
        List<AuditOutbox.Item> items = outbox.items(number);
        if (isRepeat) {
            for (String name : AuditTables.NAMES) {
                TableAddress target = workspace.targets().auditTarget(name);
                if (!hasNumber(describe(target), number)) {
                    workspace.targets().of(target).discard(target.table(), number);
                }
            }
        }
        commit(AuditTables.REJECTED, AuditTables.REJECTED_SCHEMA, number, Removal.NONE, rows -> {
            for (AuditOutbox.Item item : items) {
                if (item.entry().counts().rejected() > 0) {
                    String path = tables.pathOf(item.delivery());
                    outbox.eachReject(item.entry(), reject -> rows.writeRow(tables.rejectedRow(item, path, reject)));
                }
            }
        });
        workspace.listener().reached(Step.REJECTS_AUDITED);
        List<AuditOutbox.CheckedExpectation> expectations = outbox.expectations(number);
        if (!expectations.isEmpty()) {
            commit(AuditTables.EXPECTATIONS, AuditTables.EXPECTATIONS_SCHEMA, number, Removal.NONE, rows -> {
                for (AuditOutbox.CheckedExpectation checked : expectations) {
                    rows.writeRow(tables.expectationRow(checked));
                }
            });
        }
        if (workspace.application().get(ApplicationKeys.AUDIT_ACTIVE)) {
            commit(AuditTables.AUDIT, AuditTables.AUDIT_SCHEMA, number, Removal.NONE, rows -> {
                for (AuditOutbox.Item item : items) {
                    rows.writeRow(tables.auditRow(item));
                }
            });
        }
        workspace.listener().reached(Step.AUDITED);
        outbox.endFlush();
    }

    private void commit(String name, DataType.Struct schema, long number, Removal removal, RowSource source)
            throws IOException {
        Location folder = newFolder();
        try (PartWriter rows = new PartWriter(schema, List.of(), folder)) {
            source.writeTo(rows);
            commit(
                    workspace.targets().auditTarget(name),
                    number,
                    removal,
                    new ParquetFiles(schema, rows.finish()),
                    folder);
        } finally {
            WorkFolder.deleteQuietly(folder);
        }
    }

    private Location newFolder() {
        return workspace.workFolder().location().resolve("audit-" + UUID.randomUUID());
    }

    private void commit(TableAddress target, long number, Removal removal, ParquetFiles parts, Location folder)
            throws IOException {
        Target sink = workspace.targets().of(target);
        workspace.retries().attempt(() -> {
            Optional<StoredTable> stored = describe(target);
            boolean changesNothing = parts.files().isEmpty() && removal.equals(Removal.NONE) && stored.isPresent();
            if (hasNumber(stored, number) || changesNothing) {
                return 0L;
            }
            DataType.Struct columns = stored.map(table -> Schemas.evolved(table.schema(), parts.schema()))
                    .orElse(parts.schema());
            return sink.commit(new TableChange(
                    target.table(),
                    workspace.ledger().writerOf(WRITER),
                    number,
                    TableDefinition.plain(columns),
                    removal,
                    parts,
                    null,
                    List.of(),
                    List.of(),
                    folder));
        });
    }

    private static boolean hasNumber(Optional<StoredTable> table, long number) {
        return table.filter(stored -> stored.lastNumber() >= number).isPresent();
    }

    private Optional<StoredTable> describe(TableAddress target) throws IOException {
        return workspace
                .targets()
                .of(target)
                .describe(target.table(), workspace.ledger().writerOf(WRITER));
    }
}
