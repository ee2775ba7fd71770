package dev.autoload.recover;

import dev.autoload.archive.Journal;
import dev.autoload.audit.AuditedFile;
import dev.autoload.ledger.Ledger;
import dev.autoload.problem.Notice;
import dev.autoload.progress.RunReport;
import java.io.IOException;
import java.util.List;

/**
 * Tells a ledger that was lost, or restored from a backup, what it does not know. That is in the {@link Journal}, or for a
 * table without a record there in {@code audit.audit}.
 */
public record LedgerRestore(
        Ledger ledger, Journal journal, JournalRestore fromJournal, AuditRestore fromAudit, RunReport report) {
    /** For a ledger that is up to date, this costs one look for a file. */
    void restoreIfBehind() throws IOException {
        boolean wasBlank = ledger.isBlank();
        if (!wasBlank && !journal.isAhead()) {
            return;
        }
        JournalRestore.Tail tail = fromJournal.readTail();
        List<AuditedFile> audited = wasBlank && !tail.hasEveryTable() ? fromAudit.readAudit() : List.of();
        ledger.transaction(() -> {
            fromJournal.apply(tail);
            fromAudit.restoreUnjournaled(audited);
        });
        if (!ledger.isBlank()) {
            String event = wasBlank
                    ? "The ledger was missing, and is rebuilt from "
                    : "The ledger was older than the tables, and has caught up from ";
            String sources =
                    journal.application().displayPath(journal.folder()) + (audited.isEmpty() ? "" : " and audit.audit");
            report.tell("", Notice.warning(event + sources + ". Loaded files are known again."));
        }
    }
}
