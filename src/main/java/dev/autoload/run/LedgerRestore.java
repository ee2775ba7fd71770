package dev.autoload.run;

import dev.autoload.ledger.Batch;
import dev.autoload.ledger.Entry;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.LedgerFile.Ending;
import dev.autoload.ledger.Outcome;
import dev.autoload.ledger.Target;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Words;
import dev.autoload.spec.TableDocument;
import dev.autoload.spec.TableId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Learns from {@code audit.audit} what a ledger that was lost, or restored from a backup, does not know. */
final class LedgerRestore {
    private final Workspace workspace;
    private final Ledger ledger;

    LedgerRestore(Workspace workspace) {
        this.workspace = workspace;
        this.ledger = workspace.ledger();
    }

    /** For a blank ledger, which takes the id of the one that last wrote the audit. */
    void restoreAll() throws IOException {
        List<AuditedFile> rows = AuditedFile.readAll(workspace);
        Optional<AuditedFile> last =
                rows.stream().filter(AuditedFile::changedItsTable).max(Comparator.comparing(AuditedFile::time));
        if (last.isEmpty()) {
            return;
        }
        String lostId = last.get().detail().ledger();
        List<AuditedFile> own = writtenBy(lostId, rows);
        List<AuditedFile> changes =
                own.stream().filter(AuditedFile::changedItsTable).toList();
        RestoredDeliveries deliveries = new RestoredDeliveries(workspace, own);
        ledger.transaction(() -> {
            ledger.adoptId(lostId);
            // The audit may not reach back to a table's start. A batch that left no earlier row takes this back.
            changes.stream().map(AuditedFile::table).distinct().forEach(ledger.pipelines()::markForeignRows);
            apply(own, deliveries);
        });
        workspace
                .report()
                .tell(
                        "",
                        Notice.warning(
                                "The ledger was missing, and is rebuilt from " + Words.count(changes.size(), "row")
                                        + " of audit.audit. Loaded files"
                                        + " are known again; replay files are not, and `autoload rebuild` writes them anew."));
    }

    /** Adds the table's batches that came after the ledger's last, and returns the number of the latest. */
    long catchUp(TableId table) throws IOException {
        long known = ledger.pipelines().get(table).lastBatch();
        List<AuditedFile> own = writtenBy(ledger.id(), AuditedFile.readAll(workspace));
        List<AuditedFile> missing = own.stream()
                .filter(row -> row.table().equals(table) && row.batchId() > known)
                .filter(row -> !ledger.batches().exists(row.batchId()))
                .toList();
        RestoredDeliveries deliveries = new RestoredDeliveries(workspace, own);
        ledger.transaction(() -> apply(missing, deliveries));
        return ledger.pipelines().get(table).lastBatch();
    }

    private static List<AuditedFile> writtenBy(String ledgerId, List<AuditedFile> rows) {
        return rows.stream()
                .filter(row -> row.detail().ledger().equals(ledgerId))
                .toList();
    }

    private void apply(List<AuditedFile> rows, RestoredDeliveries deliveries) throws IOException {
        Map<Long, List<AuditedFile>> batches = new TreeMap<>();
        rows.forEach(row -> batches.computeIfAbsent(row.batchId(), unused -> new ArrayList<>())
                .add(row));
        for (List<AuditedFile> files : batches.values()) {
            files.sort(Comparator.comparing(row -> row.detail().file()));
            List<AuditedFile> changes =
                    files.stream().filter(AuditedFile::changedItsTable).toList();
            if (!changes.isEmpty()) {
                addBatch(changes, deliveries);
            }
            for (AuditedFile row : files) {
                if (row.kind() == Batch.Kind.LOAD) {
                    deliveries
                            .find(row)
                            .ifPresent(delivery -> new MendedParts(ledger, row.table()).record(row, delivery));
                }
            }
        }
    }

    private void addBatch(List<AuditedFile> files, RestoredDeliveries deliveries) throws IOException {
        AuditedFile first = files.get(0);
        ledger.skipPast(first.batchId());
        ledger.batches().open(first.batchId(), first.table(), first.kind(), targetOf(first.table()), first.time());
        if (first.kind() == Batch.Kind.LOAD && first.detail().empties() && !isOverwrite(first)) {
            ledger.files().forgetAll(first.table());
        }
        files.forEach(row -> addFile(row, deliveries));
        ledger.batches()
                .prepare(first.batchId(), new Batch.Plan(true, first.detail().empties(), null, null, null));
        ledger.batches().markCommitted(ledger.batches().get(first.batchId()));
        ledger.batches().markDone(first.batchId(), first.time());
        if (first.kind() == Batch.Kind.REBUILD && files.stream().anyMatch(this::isOfUnknownFile)) {
            ledger.pipelines().markForeignRows(first.table());
        }
    }

    private void addFile(AuditedFile row, RestoredDeliveries deliveries) {
        List<LedgerFile> namesakes =
                ledger.files().rememberedAs(row.table(), row.identity().resendKey());
        if (row.outcome() == Outcome.UNLOADED) {
            namesakes.stream()
                    .filter(file -> file.name().equals(row.identity().name()))
                    .forEach(file -> ledger.files().end(file.id(), Ending.UNLOADED, row.batchId()));
        }
        if (row.kind() != Batch.Kind.LOAD) {
            return;
        }
        if (row.detail().replaces()) {
            namesakes.forEach(file -> ledger.files().end(file.id(), Ending.REPLACED, row.batchId()));
        }
        long file = ledger.files().add(deliveries.restore(row), row.batchId(), row.table(), row.identity());
        ledger.files().setOutcome(file, Outcome.LOADED, row.detail().strategy());
        ledger.entries()
                .addAudited(new Entry(
                        row.batchId(), file, row.time(), Outcome.LOADED, row.counts(), null, "success", null, null));
        if (isOverwrite(row)) {
            ledger.files().endBefore(row.table(), file, Ending.OVERWRITTEN, row.batchId());
        }
    }

    private boolean isOfUnknownFile(AuditedFile row) {
        return row.outcome() == Outcome.LOADED
                && ledger.files()
                        .rememberedAs(row.table(), row.identity().resendKey())
                        .isEmpty();
    }

    private static boolean isOverwrite(AuditedFile row) {
        return "OVERWRITE".equals(row.detail().strategy());
    }

    private Target targetOf(TableId table) {
        TableDocument document = workspace.project().table(table);
        return document.problem().isEmpty()
                ? workspace.sinks().targetOf(document.spec())
                : new Target(Target.LOCAL, table);
    }
}
