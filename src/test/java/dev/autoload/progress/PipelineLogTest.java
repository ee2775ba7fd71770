package dev.autoload.progress;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.ledger.Batch;
import dev.autoload.ledger.Pipeline;
import dev.autoload.ledger.TableAddress;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.spec.TableId;
import dev.autoload.support.LedgerFixture;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PipelineLogTest {
    private static final TableId ORDERS = LedgerFixture.ORDERS;
    private static final Problem DOWN = ErrorCode.TARGET_UNAVAILABLE.problem("It is down.");

    @RegisterExtension
    final LedgerFixture data = new LedgerFixture();

    @Test
    void aHeldTableIsFailingUntilItRecovers() {
        data.log().hold(ORDERS, DOWN);
        assertThat(state()).isEqualTo(Pipeline.State.FAILING);
        assertThat(data.report.failures()).containsExactly(new RunReport.Failure("shop.order", DOWN));

        data.log().recovered(ORDERS);
        assertThat(state()).isEqualTo(Pipeline.State.RUNNING);
    }

    @Test
    void aTableWithAnUnfinishedBatchDoesNotRecover() {
        data.ledger
                .batches()
                .open(ORDERS, Batch.Kind.LOAD, new TableAddress(TableAddress.LOCAL, ORDERS), Instant.EPOCH);
        data.log().hold(ORDERS, DOWN);

        data.log().recovered(ORDERS);

        assertThat(state()).isEqualTo(Pipeline.State.FAILING);
    }

    @Test
    void aStoppedTableStaysStopped() {
        data.ledger.pipelines().setState(ORDERS, Pipeline.State.STOPPED, null);

        data.log().hold(ORDERS, DOWN);
        data.log().recovered(ORDERS);

        assertThat(state()).isEqualTo(Pipeline.State.STOPPED);
    }

    @Test
    void stoppingARunIsNoFaultOfItsTable() {
        data.log().hold(ORDERS, ErrorCode.INTERRUPTED.problem("The run was stopped."));

        assertThat(state()).isEqualTo(Pipeline.State.RUNNING);
    }

    private Pipeline.State state() {
        return data.ledger.pipelines().get(ORDERS).state();
    }
}
