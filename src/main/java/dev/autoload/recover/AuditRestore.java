package dev.autoload.recover;

import dev.autoload.archive.CorrectionFiles;
import dev.autoload.arrival.MendedParts;
import dev.autoload.audit.AuditStore;
import dev.autoload.audit.AuditedFile;
import dev.autoload.directory.SpecStore;
import dev.autoload.directory.Targets;
import dev.autoload.landing.Areas;
import dev.autoload.ledger.Batch;
import dev.autoload.ledger.Entry;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.LedgerFile.Ending;
import dev.autoload.ledger.Outcome;
import dev.autoload.ledger.Pipeline;
import dev.autoload.ledger.TableAddress;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.TableId;
import dev.autoload.spec.project.TableDocument;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Puts batches back in the ledger from {@code audit.audit}, for tables whose batches are not in the journal. */
public record AuditRestore(
        SpecStore specs, Ledger ledger, Targets targets, AuditStore audit, CorrectionFiles corrections) {
    List<AuditedFile> readAudit() throws IOException {
        try {
            return audit.readFiles();
        } catch (AutoloadException failure) {
            // No audit was ever written to a connection that is not supported.
            if (failure.code() != ErrorCode.NOT_SUPPORTED) {
                throw failure;
            }
            return List.of();
        }
    }

    /** Restores the tables that the ledger lacks. A blank ledger takes the id of the one that last wrote the audit. */
    void restoreUnjournaled(List<AuditedFile> rows) throws IOException {
        Optional<AuditedFile> last =
                rows.stream().filter(AuditedFile::changedItsTable).max(Comparator.comparing(AuditedFile::time));
        if (last.isEmpty()) {
            return;
        }
        if (ledger.isBlank()) {
            ledger.adoptId(last.get().detail().ledger());
        }
        Set<TableId> journaled =
                ledger.pipelines().all().stream().map(Pipeline::id).collect(Collectors.toSet());
        List<AuditedFile> own = ownAmong(rows);
        List<AuditedFile> missing =
                own.stream().filter(row -> !journaled.contains(row.table())).toList();
        // The audit may not reach back to a table's start. A batch that left no earlier row takes this back.
        missing.stream()
                .filter(AuditedFile::changedItsTable)
                .map(AuditedFile::table)
                .distinct()
                .forEach(ledger.pipelines()::markForeignRows);
        apply(missing, deliveriesOf(own));
    }

    /** Adds the table's batches that came after the ledger's last, and returns the number of the latest. */
    public long catchUp(TableId table) throws IOException {
        long known = ledger.pipelines().get(table).lastBatch();
        List<AuditedFile> own = ownAmong(audit.readFiles());
        List<AuditedFile> missing = own.stream()
                .filter(row -> row.table().equals(table) && row.batchId() > known)
                .filter(row -> !ledger.batches().exists(row.batchId()))
                .toList();
        RestoredDeliveries deliveries = deliveriesOf(own);
        ledger.transaction(() -> apply(missing, deliveries));
        return ledger.pipelines().get(table).lastBatch();
    }

    private RestoredDeliveries deliveriesOf(List<AuditedFile> rows) throws IOException {
        return new RestoredDeliveries(new Areas(specs.project().application()), ledger, rows);
    }

    private List<AuditedFile> ownAmong(List<AuditedFile> rows) {
        String ledgerId = ledger.id();
        return rows.stream()
                .filter(row -> row.detail().ledger().equals(ledgerId))
                .toList();
    }

    private void apply(List<AuditedFile> rows, RestoredDeliveries deliveries) throws IOException {
        Map<Long, List<AuditedFile>> batches = rows.stream()
                .sorted(Comparator.comparing(row -> row.detail().file()))
                .collect(Collectors.groupingBy(AuditedFile::batchId, TreeMap::new, Collectors.toList()));
        for (List<AuditedFile> files : batches.values()) {
            List<AuditedFile> changes =
                    files.stream().filter(AuditedFile::changedItsTable).toList();
            if (!changes.isEmpty()) {
                addBatch(changes, deliveries);
            }
            for (AuditedFile row : files) {
                if (row.kind() == Batch.Kind.LOAD) {
                    MendedParts mended = new MendedParts(ledger, row.table());
                    deliveries.find(row).ifPresent(delivery -> mended.record(row, delivery));
                }
            }
        }
    }

    private void addBatch(List<AuditedFile> files, RestoredDeliveries deliveries) throws IOException {
        AuditedFile first = files.get(0);
        ledger.skipPast(first.batchId());
        ledger.batches().open(first.batchId(), first.table(), first.kind(), addressOf(first.table()), first.time());
        if (first.kind() == Batch.Kind.LOAD && first.detail().empties() && !isOverwrite(first)) {
            ledger.files().forgetAll(first.table());
        }
        for (AuditedFile row : files) {
            addFile(row, deliveries);
        }
        ledger.batches()
                .prepare(first.batchId(), new Batch.Plan(true, first.detail().empties(), null, null, null));
        ledger.batches().markCommitted(ledger.batches().get(first.batchId()));
        ledger.batches().markDone(first.batchId(), first.time());
        if (first.kind() == Batch.Kind.REBUILD && files.stream().anyMatch(this::isOfUnknownFile)) {
            ledger.pipelines().markForeignRows(first.table());
        }
    }

    private void addFile(AuditedFile row, RestoredDeliveries deliveries) throws IOException {
        List<LedgerFile> namesakes = namesakesOf(row);
        if (row.outcome() == Outcome.UNLOADED) {
            namesakes.stream()
                    .filter(file -> file.name().equals(row.identity().name()))
                    .forEach(file -> ledger.files().end(file.id(), Ending.UNLOADED, row.batchId()));
        }
        if (row.kind() == Batch.Kind.REPLAY) {
            addReplay(row, namesakes);
        }
        if (row.kind() != Batch.Kind.LOAD) {
            return;
        }
        if (row.detail().replaces()) {
            namesakes.forEach(file -> ledger.files().end(file.id(), Ending.REPLACED, row.batchId()));
        }
        long file = ledger.files().add(deliveries.restore(row), row.batchId(), row.table(), row.identity());
        ledger.files().setOutcome(file, Outcome.LOADED, row.detail().strategy());
        addEntry(row, file);
        if (isOverwrite(row)) {
            ledger.files().endBefore(row.table(), file, Ending.OVERWRITTEN, row.batchId());
        }
    }

    /** Corrections that were never archived went with the ledger, and a rebuild rejects their rows again. */
    private void addReplay(AuditedFile row, List<LedgerFile> namesakes) throws IOException {
        for (LedgerFile file : namesakes) {
            if (file.identity().equals(row.identity())
                    && corrections.locate(file, row.batchId()).exists()) {
                addEntry(row, file.id());
                return;
            }
        }
    }

    private void addEntry(AuditedFile row, long fileId) {
        ledger.entries()
                .addAudited(new Entry(
                        row.batchId(), fileId, row.time(), Outcome.LOADED, row.counts(), null, "success", null, null));
    }

    private boolean isOfUnknownFile(AuditedFile row) {
        return row.outcome() == Outcome.LOADED && namesakesOf(row).isEmpty();
    }

    private List<LedgerFile> namesakesOf(AuditedFile row) {
        return ledger.files().rememberedAs(row.table(), row.identity().resendKey());
    }

    private static boolean isOverwrite(AuditedFile row) {
        return "OVERWRITE".equals(row.detail().strategy())
                || "SYNC".equals(row.detail().strategy());
    }

    private TableAddress addressOf(TableId table) {
        TableDocument document = specs.project().table(table);
        return document.problem().isEmpty()
                ? targets.addressOf(document.spec())
                : new TableAddress(TableAddress.LOCAL, table);
    }
}
