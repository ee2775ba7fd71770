package dev.autoload.load;

import dev.autoload.app.Workspace;
import dev.autoload.ledger.Entries.ExpectationResult;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.problem.Words;
import dev.autoload.spark.ExpectationChecks;
import dev.autoload.spark.Rows;
import dev.autoload.spec.Expectation;
import dev.autoload.spec.TableSpec;
import dev.autoload.table.OpenTable;
import dev.autoload.target.Removal;
import dev.autoload.target.TableDefinition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a batch's expectations showed; the problem is null when they let it in. */
public record ExpectationVerdict(
        List<ExpectationResult> results,
        List<Notice> warnings,
        @Nullable Problem problem) {
    static final ExpectationVerdict OPEN = new ExpectationVerdict(List.of(), List.of(), null);

    /** A row count is of one delivered file, so it is left out for anything else. */
    public static ExpectationVerdict check(
            Workspace workspace, OpenTable table, BatchBuilder.Built built, Removal removal, boolean isOneFile)
            throws IOException {
        TableDefinition definition = built.definition();
        if (definition == null
                || built.converted().document().spec().expectations().isEmpty()) {
            return OPEN;
        }
        TableSpec spec = built.converted().document().spec();
        Rows incoming = Rows.of(workspace.engine(), built.parts()).asBatchFor(definition.schema(), definition.zone());
        Rows before = removal.all() || table.rowCount() == 0
                ? Rows.empty(workspace.engine(), definition.schema())
                : table.sink()
                        .read(table.target().table())
                        .conformedTo(definition.schema(), definition.zone())
                        .without(removal);
        Rows after = before.with(incoming, built.merge()).without(removal.expiry());
        ExpectationChecks checks =
                new ExpectationChecks(workspace.engine(), table.target().table());
        List<ExpectationResult> results = new ArrayList<>();
        List<Notice> warnings = new ArrayList<>();
        List<String> failures = new ArrayList<>();
        for (Expectation expectation : spec.expectations()) {
            if (!isOneFile && expectation.check() instanceof Expectation.RowCount) {
                continue;
            }
            ExpectationChecks.Result result = checks.check(expectation, incoming.withoutDeletes(), after);
            String error = Objects.requireNonNullElse(result.error(), "");
            results.add(new ExpectationResult(
                    expectation.name(),
                    expectation.text(),
                    result.query(),
                    result.violations(),
                    error,
                    result.holds()));
            String finding = "The expectation " + expectation.text()
                    + (error.isEmpty()
                            ? " fails by " + Words.count(result.violations(), "row") + "."
                            : " could not be checked. " + error);
            if (result.keepsBatchOut()) {
                failures.add(finding);
            } else if (!result.holds()) {
                warnings.add(Notice.warning(finding + " The rows are loaded; audit.expectations has the query."));
            }
        }
        return new ExpectationVerdict(
                results,
                failures.isEmpty() ? warnings : List.of(),
                failures.isEmpty()
                        ? null
                        : new Problem(
                                ErrorCode.EXPECTATION_FAILED,
                                String.join(" ", failures) + " Correct the data, or the expectation in the spec."));
    }
}
