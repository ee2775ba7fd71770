package dev.autoload.recover;

import dev.autoload.archive.CorrectionFiles;
import dev.autoload.archive.FailedFileAdvice;
import dev.autoload.archive.FileArchiver;
import dev.autoload.arrival.Arrival;
import dev.autoload.arrival.UnroutedFile;
import dev.autoload.arrival.UnroutedFiles;
import dev.autoload.arrival.WaitingFile;
import dev.autoload.audit.AuditWriter;
import dev.autoload.landing.Areas;
import dev.autoload.landing.Landed;
import dev.autoload.ledger.Delivery;
import dev.autoload.ledger.Entry;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.progress.Failures;
import dev.autoload.progress.RunReport;
import dev.autoload.spec.Application.Area;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Moves on the files that an earlier run left in ingesting, and the corrections that a release left in the ledger. */
public record UnfinishedArchiving(
        Areas areas,
        Ledger ledger,
        AuditWriter audit,
        FileArchiver archiver,
        CorrectionFiles corrections,
        RunReport report) {
    void finish() throws IOException {
        List<Delivery> leftOpen = ledger.deliveries().in(Delivery.State.OPEN);
        refuseUnknownFiles(leftOpen);
        archiver.settle();
        leftOpen.forEach(this::reportFailures);
        try {
            corrections.archiveInherited();
        } catch (IOException failure) {
            String cause = Failures.explain(failure, areas.application()).message();
            report.warn("", cause + " Replayed rows stay in the ledger until the archive takes them.");
        }
    }

    /** Whether the rows of a file that no ledger knows are in its table is for a person to find out. */
    private void refuseUnknownFiles(List<Delivery> open) throws IOException {
        Set<List<String>> known = open.stream()
                .map(delivery -> List.of(delivery.domain(), delivery.path()))
                .collect(Collectors.toSet());
        for (Landed file : areas.list(Area.INGESTING)) {
            if (!known.contains(List.of(file.domain(), file.path()))) {
                Problem problem = ErrorCode.FILE_UNKNOWN_TO_LEDGER.problem(
                        "It was in ingesting, and the ledger has no record of it. Look whether its rows are in the table.");
                UnroutedFile unknown = new UnroutedFile(WaitingFile.whole(new Arrival(file, null, false)), problem);
                audit.continueNumbering();
                new UnroutedFiles(ledger, areas).settle(unknown);
                unknown.reportTo(report, this::withAdvice);
            }
        }
    }

    /** The run in which a file failed did not live to say so. */
    private void reportFailures(Delivery delivery) {
        for (LedgerFile file : ledger.files().settledOf(delivery.id())) {
            Entry entry = ledger.entries().lastOf(file.id()).orElse(null);
            if (entry != null && entry.errorCode() != null) {
                Problem problem = new Problem(entry.errorCode(), entry.message());
                report.fail(delivery.domain() + "/" + file.name(), withAdvice(problem));
            }
        }
    }

    private Problem withAdvice(Problem problem) {
        return FailedFileAdvice.ofRun(areas.application()).addTo(problem);
    }
}
