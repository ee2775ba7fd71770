package dev.autoload.run;

import dev.autoload.engine.Parts;
import dev.autoload.engine.Redaction;
import dev.autoload.engine.Removal;
import dev.autoload.io.Location;
import dev.autoload.ledger.AuditOutbox;
import dev.autoload.ledger.Target;
import dev.autoload.parquet.PartWriter;
import dev.autoload.problem.ErrorCode;
import dev.autoload.run.Observer.Step;
import dev.autoload.sink.Schemas;
import dev.autoload.sink.Sink;
import dev.autoload.sink.StoredTable;
import dev.autoload.sink.TableDefinition;
import dev.autoload.sink.Write;
import dev.autoload.spec.ApplicationKeys;
import dev.autoload.spec.TableId;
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
final class AuditFlush {
    private static final TableId WRITER = new TableId("audit", "flush");

    @FunctionalInterface
    private interface RowSource {
        void writeTo(PartWriter rows) throws IOException;
    }

    private final Workspace workspace;
    private final AuditOutbox outbox;

    AuditFlush(Workspace workspace) {
        this.workspace = workspace;
        this.outbox = workspace.ledger().auditOutbox();
    }

    void flush() throws IOException {
        OptionalLong unfinished = outbox.openFlush();
        if (unfinished.isPresent()) {
            write(unfinished.getAsLong(), true);
        }
        if (outbox.hasUnflushed()) {
            long number = outbox.beginFlush();
            workspace.observer().reached(Step.FLUSH_BEGUN);
            write(number, false);
        }
    }

    /**
     * A ledger from a backup would use numbers again that the audit tables have seen, and those would take its rows for
     * written. So before a run's first batch its numbers skip past theirs.
     */
    void skipPastAuditedNumbers() throws IOException {
        for (String table : List.of(AuditTables.AUDIT, AuditTables.REJECTED)) {
            describe(workspace.sinks().auditTarget(table))
                    .ifPresent(stored -> workspace.ledger().skipPast(stored.lastNumber()));
        }
    }

    /** Takes rows out of {@code audit.rejected}, for a purge. */
    void removeRejected(Removal removal) throws IOException {
        commit(AuditTables.REJECTED, AuditTables.REJECTED_SCHEMA, numberAfterFlush(), removal, rows -> {});
    }

    /** Replaces the table's messages that could quote a value, and drops its rejected records. No row goes. */
    void redact(TableId table, Function<ErrorCode, String> replacement) throws IOException {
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
        Target target = workspace.sinks().auditTarget(name);
        Sink sink = workspace.sinks().of(target);
        // A table that only another program has written holds none of our rows.
        if (describe(target).flatMap(table -> table.schema().field("batch_id")).isEmpty()) {
            return;
        }
        Location folder = newFolder();
        try {
            Parts parts = redaction.of(sink.read(target.table())).write(List.of(), folder);
            if (parts.rowCount() > 0) {
                commit(target, number, redaction.removal(), parts, folder);
            }
        } finally {
            Workspace.deleteWork(folder);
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
                Target target = workspace.sinks().auditTarget(name);
                if (!hasNumber(describe(target), number)) {
                    workspace.sinks().of(target).discard(target.table(), number);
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
        workspace.observer().reached(Step.REJECTS_AUDITED);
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
        workspace.observer().reached(Step.AUDITED);
        outbox.endFlush();
    }

    private void commit(String name, DataType.Struct schema, long number, Removal removal, RowSource source)
            throws IOException {
        Location folder = newFolder();
        try (PartWriter rows = new PartWriter(schema, List.of(), folder)) {
            source.writeTo(rows);
            commit(workspace.sinks().auditTarget(name), number, removal, new Parts(schema, rows.finish()), folder);
        } finally {
            Workspace.deleteWork(folder);
        }
    }

    private Location newFolder() {
        return workspace.workFolder().resolve("audit-" + UUID.randomUUID());
    }

    private void commit(Target target, long number, Removal removal, Parts parts, Location folder) throws IOException {
        Sink sink = workspace.sinks().of(target);
        Retries.attempt(workspace, () -> {
            Optional<StoredTable> stored = describe(target);
            boolean changesNothing = parts.files().isEmpty() && removal.equals(Removal.NONE) && stored.isPresent();
            if (hasNumber(stored, number) || changesNothing) {
                return 0L;
            }
            DataType.Struct columns = stored.map(table -> Schemas.evolved(table.schema(), parts.schema()))
                    .orElse(parts.schema());
            return sink.commit(new Write(
                    target.table(),
                    workspace.writerOf(WRITER),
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

    private Optional<StoredTable> describe(Target target) throws IOException {
        return workspace.sinks().of(target).describe(target.table(), workspace.writerOf(WRITER));
    }
}
