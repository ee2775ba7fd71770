package dev.autoload.arrival;

import dev.autoload.ledger.Outcome;
import dev.autoload.ledger.RowCounts;
import dev.autoload.problem.Problem;
import dev.autoload.progress.RunReport;
import dev.autoload.spec.TableId;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A file that is settled without a batch. Its table has no name unless one had taken the file. */
public record UnroutedFile(
        WaitingFile file,
        TableId table,
        Outcome outcome,
        @Nullable Problem problem) {
    /** With no problem, the file is an archive, a workbook or a change file that holds no row. */
    public UnroutedFile(WaitingFile file, @Nullable Problem problem) {
        this(file, new TableId(file.domain(), ""), problem == null ? Outcome.NO_DATA : Outcome.FAILED, problem);
    }

    /** Reports what becomes of the file. The advice adds to a problem what the user can do about it. */
    public void reportTo(RunReport report, UnaryOperator<Problem> advice) {
        report.add(new RunReport.FileLine(table, file.lineageName(), outcome, null, counts(), problem));
        if (problem == null) {
            report.note(file.label(), "It holds no data: archived.");
        } else {
            report.fail(file.label(), advice.apply(problem));
        }
    }

    RowCounts counts() {
        RowCounts.Changes skipped = new RowCounts.Changes(0, 0, 0, file.kind().skippedMessages());
        return problem == null && file.kind().hasEvents() ? new RowCounts(0, 0, 0, 0, skipped) : RowCounts.NONE;
    }
}
