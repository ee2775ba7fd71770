package dev.autoload.load;

import dev.autoload.app.Workspace;
import dev.autoload.ledger.Entries.ExpectationResult;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.problem.Words;
import dev.autoload.spark.ExpectationChecks;
import dev.autoload.spec.Expectation;
import dev.autoload.spec.TableSpec;
import dev.autoload.table.OpenTable;
import dev.autoload.target.Removal;
import dev.autoload.target.StoredFiles;
import dev.autoload.target.TableChange;
import dev.autoload.target.TableDefinition;
import dev.autoload.target.TableScanner;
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
        TableChange change = new TableChange(
                table.target().table(),
                table.writer(),
                0,
                definition,
                removal,
                built.parts(),
                built.merge(),
                List.of(),
                List.of(),
                workspace.workFolder().location());
        TableScanner stored = (columns, rows) -> table.rowCount() == 0
                ? StoredFiles.none(definition.schema())
                : table.sink().scan(change.table(), columns, rows);
        List<Expectation> expectations = spec.expectations().stream()
                .filter(expectation -> isOneFile || !(expectation.check() instanceof Expectation.RowCount))
                .toList();
        List<ExpectationResult> results = new ArrayList<>();
        List<Notice> warnings = new ArrayList<>();
        List<String> failures = new ArrayList<>();
        for (ExpectationChecks.Result result :
                new ExpectationChecks(workspace.engine(), change).check(expectations, stored)) {
            Expectation expectation = result.expectation();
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
