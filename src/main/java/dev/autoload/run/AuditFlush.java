package dev.autoload.run;

import dev.autoload.engine.Parts;
import dev.autoload.engine.Removal;
import dev.autoload.io.Location;
import dev.autoload.ledger.AuditOutbox;
import dev.autoload.ledger.Target;
import dev.autoload.parquet.PartWriter;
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
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;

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
        flush();
        long number = outbox.beginFlush();
        outbox.endFlush();
        commit(AuditTables.REJECTED, AuditTables.REJECTED_SCHEMA, number, removal, rows -> {});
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
        Target target = workspace.sinks().auditTarget(name);
        Sink sink = workspace.sinks().of(target);
        Location folder = workspace.workFolder().resolve("audit-" + UUID.randomUUID());
        try (PartWriter rows = new PartWriter(schema, List.of(), folder)) {
            source.writeTo(rows);
            Parts parts = new Parts(schema, rows.finish());
            Retries.attempt(workspace, () -> {
                Optional<StoredTable> stored = describe(target);
                boolean changesNothing = parts.files().isEmpty() && removal.equals(Removal.NONE) && stored.isPresent();
                if (hasNumber(stored, number) || changesNothing) {
                    return 0L;
                }
                DataType.Struct columns = stored.map(table -> Schemas.evolved(table.schema(), schema))
                        .orElse(schema);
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
        } finally {
            Workspace.deleteWork(folder);
        }
    }

    private static boolean hasNumber(Optional<StoredTable> table, long number) {
        return table.filter(stored -> stored.lastNumber() >= number).isPresent();
    }

    private Optional<StoredTable> describe(Target target) throws IOException {
        return workspace.sinks().of(target).describe(target.table(), workspace.writerOf(WRITER));
    }
}
