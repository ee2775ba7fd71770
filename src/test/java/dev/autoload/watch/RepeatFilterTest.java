package dev.autoload.watch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.ledger.Outcome;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.progress.RunReport;
import dev.autoload.spec.TableId;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RepeatFilterTest {
    private static final TableId ORDERS = new TableId("shop", "order");
    private static final Set<String> ORDERS_FAIL = Set.of(ORDERS.toString());

    private final RepeatFilter filter = new RepeatFilter();

    @Test
    void aFailureIsToldAgainOnlyWhenItsCauseChanges() {
        assertThat(failuresIn("The disk is full.\n1 file waits.")).hasSize(1);
        assertThat(failuresIn("The disk is full.\n2 files wait.")).isEmpty();
        assertThat(failuresIn("The disk is gone.")).hasSize(1);
    }

    @Test
    void aFailureStandsThroughRoundsThatSkipItsTable() {
        failuresIn("The disk is full.");
        filter.newsIn(new RunReport(), ORDERS_FAIL);

        assertThat(failuresIn("The disk is full.")).isEmpty();
    }

    @Test
    void aFailureThatComesBackIsToldAgain() {
        failuresIn("The disk is full.");
        filter.newsIn(new RunReport(), Set.of());

        assertThat(failuresIn("The disk is full.")).hasSize(1);
    }

    @Test
    void aNoticeIsRepeatedOnlyForAFileThatWasJustSettled() {
        assertThat(newsOf(Outcome.PENDING).notices()).hasSize(1);
        assertThat(newsOf(Outcome.PENDING).isEmpty()).isTrue();
        assertThat(newsOf(Outcome.LOADED).notices()).hasSize(1);
    }

    private List<RunReport.Failure> failuresIn(String message) {
        RunReport round = new RunReport();
        round.fail(ORDERS, ErrorCode.IO_FAILED.problem(message));
        return filter.newsIn(round, ORDERS_FAIL).failures();
    }

    private RunReport newsOf(Outcome outcome) {
        RunReport round = new RunReport();
        round.add(new RunReport.FileLine(ORDERS, "order.csv", outcome));
        round.tell("shop/order.csv", Notice.warning("It has no header."));
        return filter.newsIn(round, Set.of());
    }
}
