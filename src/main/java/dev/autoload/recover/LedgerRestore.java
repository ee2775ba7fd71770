package dev.autoload.recover;

import dev.autoload.archive.Journal;
import dev.autoload.audit.AuditedFile;
import dev.autoload.batch.BatchFinisher;
import dev.autoload.directory.Targets;
import dev.autoload.landing.Areas;
import dev.autoload.ledger.Batch;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.problem.AutoloadException;
import dev.autoload.progress.PipelineLog;
import dev.autoload.progress.RunReport;
import dev.autoload.spec.Application.Area;
import dev.autoload.spec.TableId;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Tells a ledger that was lost, or restored from a backup, what it does not know. That is in the {@link Journal}, or for a
 * table without a record there in {@code audit.audit}. A table's next record proves that a batch was committed. Its last
 * batch stays prepared if there is doubt, and {@link UnfinishedBatches} then asks the table, as after any crash.
 */
public record LedgerRestore(
        Areas areas,
        Ledger ledger,
        Journal journal,
        Targets targets,
        AuditRestore fromAudit,
        PipelineLog log,
        RunReport report) {
    /**
     * Describes the part of the journal that the ledger does not know.
     *
     * @param numbers those of all its records
     * @param records those that count, which are of one ledger and were not undone
     */
    private record Tail(List<Long> numbers, NavigableMap<Long, Journal.Header> records) {
        /** Returns whether the records leave nothing for the audit to add. */
        boolean hasEveryTable() {
            return !records.isEmpty()
                    && !records.lastEntry().getValue().lacksTables()
                    && numbers.size() == numbers.get(numbers.size() - 1);
        }
    }

    /** For a ledger that is up to date, this costs one look for a file. */
    void restoreIfBehind() throws IOException {
        boolean wasBlank = ledger.isBlank();
        if (!wasBlank && !journal.isAhead()) {
            return;
        }
        Tail tail = readTail();
        List<AuditedFile> audited = wasBlank && !tail.hasEveryTable() ? fromAudit.readAudit() : List.of();
        ledger.transaction(() -> {
            apply(tail.numbers(), tail.records());
            fromAudit.restoreUnjournaled(audited);
        });
        if (!ledger.isBlank()) {
            String event = wasBlank
                    ? "The ledger was missing, and is rebuilt from "
                    : "The ledger was older than the tables, and has caught up from ";
            String sources = journalPath() + (audited.isEmpty() ? "" : " and audit.audit");
            report.warn("", event + sources + ". Loaded files are known again.");
        }
    }

    private String journalPath() {
        return areas.application().displayPath(journal.folder());
    }

    private Tail readTail() throws IOException {
        List<Long> numbers =
                journal.numbersAfter(ledger.isBlank() ? 0 : ledger.journal().last());
        NavigableMap<Long, Journal.Header> records = new TreeMap<>();
        for (long number : numbers) {
            Journal.Header header = journal.headerOf(number);
            if (!header.undone()) {
                records.put(number, header);
            }
        }
        String id = ledger.isBlank() && !records.isEmpty()
                ? records.lastEntry().getValue().ledger()
                : ledger.id();
        records.values().removeIf(header -> !header.ledger().equals(id));
        return new Tail(numbers, records);
    }

    private void apply(List<Long> numbers, NavigableMap<Long, Journal.Header> records) throws IOException {
        if (numbers.isEmpty()) {
            return;
        }
        ledger.journal().skipPast(numbers.get(numbers.size() - 1));
        if (records.isEmpty()) {
            return;
        }
        ledger.adoptId(records.lastEntry().getValue().ledger());
        Set<TableId> incomplete = new TreeSet<>();
        for (Map.Entry<Long, Journal.Header> record : records.entrySet()) {
            Journal.Header header = record.getValue();
            TableId table = header.tableId();
            endBatchBefore(table, records.keySet());
            if (header.previous() == 0) {
                incomplete.remove(table);
            } else if (header.previous() != ledger.journal().lastOf(table)) {
                incomplete.add(table);
            }
            journal.restore(record.getKey());
            ledger.skipPast(header.batch());
        }
        new DeliveryFinder(areas, ledger).findAll();
        ledger.journal().resolveFailuresThatLeft();
        forgetReplayedFiles();
        for (Batch last : ledger.batches().unfinished()) {
            if (records.containsKey(ledger.journal().numberOf(last.id())) && !isInDoubt(last)) {
                finish(last);
            }
        }
        for (TableId table : incomplete) {
            ledger.pipelines().markForeignRows(table);
            String risk = "Their files are not known as duplicates, and a rebuild would lose their rows.";
            log.warn(table, journalPath() + " lacks some of its batches. " + risk);
        }
    }

    /** Ends the batch of the table's record before, or the one that was under way when the ledger was backed up. */
    private void endBatchBefore(TableId table, Set<Long> records) throws IOException {
        for (Batch batch : ledger.batches().unfinished()) {
            if (batch.pipeline().equals(table)) {
                long number = ledger.journal().numberOf(batch.id());
                if (batch.state() == Batch.State.COMMITTED
                        || records.contains(number)
                        || (journal.locate(number).exists()
                                && !journal.headerOf(number).undone())) {
                    finish(batch);
                } else {
                    ledger.batches().abandon(batch.id());
                }
            }
        }
    }

    private void finish(Batch batch) throws IOException {
        BatchFinisher.markCommitted(ledger, batch);
        ledger.batches().markDone(batch.id(), batch.started());
    }

    private boolean isInDoubt(Batch batch) {
        if (!batch.plan().writes()) {
            return false;
        }
        // Files leave ingesting only when their batch has ended, and one that was undone says so in its record.
        if (batch.kind() == Batch.Kind.LOAD) {
            return ledger.journal().hasOpenDelivery(batch.id());
        }
        try {
            return targets.of(batch.target())
                    .describe(batch.target().table(), ledger.writerOf(batch.pipeline()))
                    .filter(table -> table.lastNumber() < batch.id())
                    .isPresent();
        } catch (IOException | AutoloadException toldByTheRecovery) {
            return true;
        }
    }

    /** A record is written before its replay deletes the replay file. */
    private void forgetReplayedFiles() throws IOException {
        for (LedgerFile file : ledger.journal().filesWithReplayFile()) {
            String path = Objects.requireNonNull(file.replayPath());
            if (!ledger.rejects().hasOpen(file.id())
                    && !areas.in(Area.REPLAY, file.table().domain(), path).exists()) {
                ledger.files().setReplayFile(file.id(), null, null);
            }
        }
    }
}
