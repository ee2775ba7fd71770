package dev.autoload.correct;

import dev.autoload.archive.FileArchiver;
import dev.autoload.archive.ReasonFiles;
import dev.autoload.arrival.Arrival;
import dev.autoload.arrival.FailedFiles;
import dev.autoload.arrival.UnroutedFiles;
import dev.autoload.audit.AuditWriter;
import dev.autoload.io.Location;
import dev.autoload.landing.Areas;
import dev.autoload.landing.DeliveryFolder;
import dev.autoload.landing.Landed;
import dev.autoload.ledger.Delivery;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.Outcome;
import dev.autoload.ledger.Pipeline;
import dev.autoload.problem.ErrorCode;
import dev.autoload.progress.RunReport;
import dev.autoload.spec.Application.Area;
import dev.autoload.spec.TableId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Puts the files that are in unresolved now back in stage, or gives them up. */
public record UnresolvedFiles(
        Areas areas, Ledger ledger, AuditWriter audit, FileArchiver archiver, FailedFiles failures, RunReport report) {
    public List<Landed> chosenBy(FileChoice choice) throws IOException {
        return choice.among(areas, Area.UNRESOLVED);
    }

    /** Splits the files into groups to retry one after the other, since stage cannot hold two files of one name. */
    public List<List<Landed>> planRetries(List<Landed> files) {
        List<Landed> oldestFirst = new ArrayList<>(files);
        oldestFirst.sort(Comparator.comparing(
                file -> failures.deliveryOf(file).map(Delivery::id).orElse(0L)));
        List<List<Landed>> groups = new ArrayList<>();
        Map<String, Integer> namesakes = new HashMap<>();
        for (Landed file : oldestFirst) {
            int count = namesakes.merge(underItsOwnName(file).toString(), 1, Integer::sum);
            if (count > groups.size()) {
                groups.add(new ArrayList<>());
            }
            groups.get(count - 1).add(file);
        }
        return groups;
    }

    /** Returns the file without the number that it got if its name was taken in unresolved. It moves nothing. */
    public Landed underItsOwnName(Landed file) {
        return failures.deliveryOf(file)
                .map(delivery -> new Landed(file.domain(), delivery.path(), file.info()))
                .orElse(file);
    }

    /** Moves the files to stage, and returns them as they are there. It reports those whose name is taken. */
    public List<Landed> restage(List<Landed> files) throws IOException {
        List<Landed> restaged = new ArrayList<>();
        for (Landed file : files) {
            Landed named = underItsOwnName(file);
            Location staged = areas.in(Area.STAGE, named.domain(), named.path());
            if (staged.exists()) {
                String message = "A later file of its name waits in stage. Run `autoload` first, or dismiss this one.";
                report.fail(file, ErrorCode.IO_FAILED.problem(message));
                continue;
            }
            ledger.transaction(() -> {
                resolve(file);
                failures.deliveryOf(file)
                        .ifPresent(delivery -> ledger.deliveries().setState(delivery.id(), Delivery.State.WAITING));
            });
            DeliveryFolder.move(file.location(), staged);
            new ReasonFiles(areas, ledger).delete(file.domain(), file.path());
            staged.stat().ifPresent(info -> restaged.add(new Landed(named.domain(), named.path(), info)));
        }
        return restaged;
    }

    /** Archives the files without loading them. */
    public void dismiss(List<Landed> files) throws IOException {
        audit.continueNumbering();
        for (Landed file : files) {
            RunReport.FileLine line = planDismissal(file);
            Arrival arrival =
                    new Arrival(underItsOwnName(file), failures.deliveryOf(file).orElse(null), false);
            ledger.transaction(() -> {
                resolve(file);
                new UnroutedFiles(ledger, areas).recordDismissal(arrival, line.table());
            });
            arrival.claim(areas);
            new ReasonFiles(areas, ledger).delete(file.domain(), file.path());
            archiver.settle();
            report.add(line);
        }
    }

    /** Returns the line that dismissing the file adds to the report. */
    public RunReport.FileLine planDismissal(Landed file) {
        TableId table =
                failures.in(file).stream().map(LedgerFile::table).findFirst().orElse(new TableId(file.domain(), ""));
        return new RunReport.FileLine(table, underItsOwnName(file).path(), Outcome.DISMISSED);
    }

    /** Records that the file's failures no longer stand, and no longer halt their pipelines. */
    private void resolve(Landed file) {
        for (LedgerFile failed : failures.in(file)) {
            ledger.files().end(failed.id(), LedgerFile.Ending.RESOLVED, null);
            if (ledger.pipelines().get(failed.table()).state() == Pipeline.State.HALTED) {
                ledger.pipelines().setState(failed.table(), Pipeline.State.RUNNING, null);
            }
        }
    }
}
