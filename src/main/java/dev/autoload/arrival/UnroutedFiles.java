package dev.autoload.arrival;

import dev.autoload.app.Workspace;
import dev.autoload.archive.FileArchiver;
import dev.autoload.ledger.Entry;
import dev.autoload.ledger.Events;
import dev.autoload.ledger.FileIdentity;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.Outcome;
import dev.autoload.ledger.RowCounts;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.progress.RunReport;
import dev.autoload.spec.TableId;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Settles a file that no table takes, without a batch. */
public record UnroutedFiles(Workspace workspace) {
    /** With no problem, the file is an archive, a workbook or a change file that holds no row. */
    public void settle(WaitingFile file, @Nullable Problem problem) throws IOException {
        TableId nowhere = new TableId(file.arrival().landed().domain(), "");
        Outcome outcome = problem == null ? Outcome.NO_DATA : Outcome.FAILED;
        RowCounts counts = file.described() instanceof ChangeEvents events
                ? new RowCounts(0, 0, 0, 0, new RowCounts.Changes(0, 0, 0, events.skipped()))
                : RowCounts.NONE;
        if (!workspace.isDryRun()) {
            long delivery = file.arrival().register(workspace);
            file.arrival().claim(workspace);
            record(delivery, nowhere, identify(file), outcome, counts, problem);
        }
        workspace.report().add(new RunReport.FileLine(nowhere, file.lineageName(), outcome, null, counts, problem));
        if (problem == null) {
            workspace.report().tell(file.label(), Notice.note("It holds no data: archived."));
        } else {
            workspace.report().fail(file.label(), FileArchiver.withAdvice(workspace, problem));
        }
    }

    public void record(
            long delivery,
            TableId table,
            FileIdentity identity,
            Outcome outcome,
            RowCounts counts,
            @Nullable Problem problem)
            throws IOException {
        Ledger ledger = workspace.ledger();
        ledger.transaction(() -> {
            long id = ledger.files().add(delivery, null, table, identity);
            ledger.files().setOutcome(id, outcome, null);
            ledger.entries()
                    .add(new Entry(
                            0,
                            id,
                            Instant.now(),
                            outcome,
                            counts,
                            problem == null ? null : problem.code(),
                            problem == null ? "success" : problem.message(),
                            null,
                            null));
            if (problem != null) {
                ledger.events().add(Events.Kind.ERROR, table, null, identity.name(), problem.code(), problem.message());
            }
        });
    }

    public static FileIdentity identify(WaitingFile file) throws IOException {
        try {
            return file.identify();
        } catch (AccessDeniedException unreadable) {
            return file.identity("", file.sizeBytes());
        }
    }
}
