package dev.autoload.arrival;

import dev.autoload.ledger.Outcome;
import dev.autoload.ledger.RowCounts;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.progress.RunReport;
import dev.autoload.spec.TableId;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A file that no table takes. With no problem, it is an archive, a workbook or a change file that holds no row. */
public record UnroutedFile(WaitingFile file, @Nullable Problem problem) {
    /** Reports what becomes of the file. The advice adds to a problem what the user can do about it. */
    public void reportTo(RunReport report, UnaryOperator<Problem> advice) {
        report.add(new RunReport.FileLine(table(), file.lineageName(), outcome(), null, counts(), problem));
        if (problem == null) {
            report.tell(file.label(), Notice.note("It holds no data: archived."));
        } else {
            report.fail(file.label(), advice.apply(problem));
        }
    }

    /** Returns the nameless table of the file's domain, under which such files are recorded. */
    TableId table() {
        return new TableId(file.domain(), "");
    }

    Outcome outcome() {
        return problem == null ? Outcome.NO_DATA : Outcome.FAILED;
    }

    RowCounts counts() {
        return problem == null && file.kind().hasEvents()
                ? new RowCounts(
                        0, 0, 0, 0, new RowCounts.Changes(0, 0, 0, file.kind().skippedMessages()))
                : RowCounts.NONE;
    }
}
