package dev.autoload.batch;

import dev.autoload.ledger.Entries.ExpectationResult;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.problem.Words;
import dev.autoload.spark.SparkEngine;
import dev.autoload.spec.Expectation;
import dev.autoload.table.OpenTable;
import dev.autoload.target.TableChange;
import dev.autoload.target.TableScanner;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a batch's expectations showed.
 *
 * @param problem why the batch is kept out of its table; null when it may go in
 */
public record ExpectationVerdict(
        List<ExpectationResult> results,
        List<Notice> warnings,
        @Nullable Problem problem) {
    public static final ExpectationVerdict UNCHECKED = new ExpectationVerdict(List.of(), List.of(), null);

    /** Checks the table as the update would leave it. An expected row count is of one delivered file, and of nothing else. */
    public static ExpectationVerdict check(SparkEngine engine, OpenTable table, TableUpdate update, boolean isOneFile)
            throws IOException {
        List<Expectation> expectations = update.document().spec().expectations().stream()
                .filter(expectation -> isOneFile || !(expectation.check() instanceof Expectation.RowCount))
                .toList();
        if (expectations.isEmpty()) {
            return UNCHECKED;
        }
        TableChange change = update.change();
        TableScanner stored = table.scannerOrEmpty(change.definition().schema());
        List<ExpectationResult> results = new ArrayList<>();
        List<Notice> warnings = new ArrayList<>();
        List<String> failures = new ArrayList<>();
        for (ExpectationChecks.Result result : new ExpectationChecks(engine, change).check(expectations, stored)) {
            Expectation expectation = result.expectation();
            String text = expectation.text();
            String error = Objects.requireNonNullElse(result.error(), "");
            results.add(new ExpectationResult(
                    expectation.name(), text, result.query(), result.violations(), error, result.holds()));
            String finding = "The expectation " + text
                    + (error.isEmpty()
                            ? " fails by " + Words.count(result.violations(), "row") + "."
                            : " could not be checked. " + error);
            if (result.keepsBatchOut()) {
                failures.add(finding);
            } else if (!result.holds()) {
                warnings.add(Notice.warning(finding + " The rows are loaded; audit.expectations has the query."));
            }
        }
        String message = String.join(" ", failures) + " Correct the data, or the expectation in the spec.";
        return failures.isEmpty()
                ? new ExpectationVerdict(results, warnings, null)
                : new ExpectationVerdict(results, List.of(), ErrorCode.EXPECTATION_FAILED.problem(message));
    }
}
