package dev.autoload.audit;

import dev.autoload.ledger.AuditOutbox;
import dev.autoload.ledger.Ledger;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.progress.RunListener;
import dev.autoload.progress.RunListener.Step;
import dev.autoload.spec.Application;
import dev.autoload.spec.ApplicationKeys;
import dev.autoload.spec.TableId;
import dev.autoload.target.Removal;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Copies what the ledger has recorded to the audit tables exactly once, with one commit to each for a whole run. */
public final class AuditWriter {
    private final Application application;
    private final Ledger ledger;
    private final AuditOutbox outbox;
    private final AuditStore store;
    private final RunListener listener;
    private volatile boolean continuesNumbering;

    public AuditWriter(Application application, Ledger ledger, AuditStore store, RunListener listener) {
        this.application = application;
        this.ledger = ledger;
        this.outbox = ledger.auditOutbox();
        this.store = store;
        this.listener = listener;
    }

    /**
     * Moves the ledger's numbers past those of the audit tables, which must be done before a command's first batch. A
     * ledger from a backup would otherwise use a number again, and the audit tables would ignore its rows.
     */
    public void continueNumbering() {
        if (continuesNumbering) {
            return;
        }
        try {
            ledger.skipPast(store.lastNumber(AuditTable.AUDIT));
            ledger.skipPast(store.lastNumber(AuditTable.REJECTED));
            continuesNumbering = true;
        } catch (IOException | AutoloadException reportedByTheFlush) {
            // Each loaded table's own marker still guards its rows.
        }
    }

    /** Writes the rows that wait in the ledger, beginning with those of a flush that was cut short. */
    public void flush() throws IOException {
        OptionalLong unfinished = outbox.openFlush();
        if (unfinished.isPresent()) {
            for (AuditTable table : AuditTable.values()) {
                store.discardUncommitted(table, unfinished.getAsLong());
            }
            write(unfinished.getAsLong());
        }
        if (outbox.hasUnflushed()) {
            long number = outbox.beginFlush();
            listener.reached(Step.FLUSH_BEGUN);
            write(number);
        }
    }

    /** Takes the rows of some of a table's files out of {@code audit.rejected}. */
    public void removeRejected(TableId table, List<String> fileNames) throws IOException {
        Removal removal = new Removal(false, List.of(new Removal.Match("file_name", fileNames, rowsOf(table))));
        store.commit(AuditTable.REJECTED, numberAfterFlush(), removal, rows -> {});
    }

    /** Replaces the table's messages that could quote a value, and empties its rejected records. It removes no row. */
    public void redact(TableId table, Function<ErrorCode, String> replacement) throws IOException {
        long number = numberAfterFlush();
        List<Removal.Equal> ofTable = rowsOf(table);
        List<Removal.Equal> ofDomain = List.of(new Removal.Equal("domain", table.domain()));
        Map<String, String> byCode =
                Arrays.stream(ErrorCode.values()).collect(Collectors.toMap(ErrorCode::name, replacement));
        Map<String, String> byTable = Map.of(table.table(), replacement.apply(ErrorCode.SQL_INVALID));
        store.redact(
                AuditTable.REJECTED, number, new Redaction(ofTable, "error_code", "error", byCode, List.of("record")));
        store.redact(AuditTable.AUDIT, number, new Redaction(ofTable, "error_code", "message", byCode, List.of()));
        store.redact(
                AuditTable.EXPECTATIONS, number, new Redaction(ofDomain, "schema", "exception", byTable, List.of()));
    }

    private static List<Removal.Equal> rowsOf(TableId table) {
        return List.of(new Removal.Equal("domain", table.domain()), new Removal.Equal("schema", table.table()));
    }

    /** Returns a number for a commit that the ledger has no rows for. */
    private long numberAfterFlush() throws IOException {
        flush();
        long number = outbox.beginFlush();
        outbox.endFlush();
        return number;
    }

    private void write(long number) throws IOException {
        AuditRows rows = new AuditRows(application, ledger.id());
        List<AuditOutbox.Item> items = outbox.items(number);
        store.commit(AuditTable.REJECTED, number, Removal.NONE, out -> {
            for (AuditOutbox.Item item : items) {
                if (item.entry().counts().rejected() > 0) {
                    String path = rows.pathOf(item.delivery());
                    outbox.eachReject(item.entry(), reject -> out.writeRow(rows.rejectedRow(item, path, reject)));
                }
            }
        });
        listener.reached(Step.REJECTS_AUDITED);
        List<AuditOutbox.CheckedExpectation> expectations = outbox.expectations(number);
        if (!expectations.isEmpty()) {
            store.commit(AuditTable.EXPECTATIONS, number, Removal.NONE, out -> {
                for (AuditOutbox.CheckedExpectation checked : expectations) {
                    out.writeRow(rows.expectationRow(checked));
                }
            });
        }
        if (application.get(ApplicationKeys.AUDIT_ACTIVE)) {
            store.commit(AuditTable.AUDIT, number, Removal.NONE, out -> {
                for (AuditOutbox.Item item : items) {
                    out.writeRow(rows.auditRow(item));
                }
            });
        }
        listener.reached(Step.AUDITED);
        outbox.endFlush();
    }
}
