package dev.autoload.maintain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.arrival.GrownFiles;
import dev.autoload.ledger.Delivery;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.Outcome;
import dev.autoload.progress.RunListener;
import dev.autoload.progress.RunReport;
import dev.autoload.spec.Application.Area;
import dev.autoload.spec.Scope;
import dev.autoload.support.LedgerFixture;
import dev.autoload.target.UpkeepPlan;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.apache.commons.io.function.IOConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ArchiveRetentionTest {
    @RegisterExtension
    final LedgerFixture data = new LedgerFixture();

    private final Instant tomorrow = Instant.now().plus(Duration.ofDays(1));

    @Test
    void aPlanCountsWhatCarryingItOutDeletes() throws IOException {
        LedgerFile file = data.settle("a.csv", "1", Outcome.LOADED);
        data.settle("b.csv", "22", Outcome.LOADED);

        List<Chore.Done> planned = expire(Scope.ALL, tomorrow, plan -> {});

        assertThat(planned).containsExactly(new Chore.Done("shop", Chore.ARCHIVED_FILES, 2, 3));
        assertThat(data.filesIn(Area.ARCHIVE)).hasSize(2);
        assertThat(data.deliveryOf(file).state()).isEqualTo(Delivery.State.ARCHIVED);
        assertThat(data.notices()).singleElement().asString().contains("`autoload rebuild` refuses");

        assertThat(expire(Scope.ALL, tomorrow, UpkeepPlan::carryOut)).isEqualTo(planned);
        assertThat(data.filesIn(Area.ARCHIVE)).isEmpty();
        assertThat(data.deliveryOf(file).state()).isEqualTo(Delivery.State.GONE);
    }

    @Test
    void filesThatAreYoungOrOutOfScopeStay() throws IOException {
        data.settle("a.csv", "1", Outcome.LOADED);

        assertThat(expire(Scope.ALL, Instant.EPOCH, UpkeepPlan::carryOut)).isEmpty();
        assertThat(expire(new Scope(List.of("bank"), List.of()), tomorrow, UpkeepPlan::carryOut))
                .isEmpty();
        assertThat(data.filesIn(Area.ARCHIVE)).hasSize(1);
    }

    @Test
    void aFileThatHasGrownStays() throws IOException {
        data.settle("a.csv", "id\n1\n", Outcome.LOADED);
        data.write("datasets/archive/shop/a.csv", "id\n1\n2\n");

        assertThat(expire(Scope.ALL, tomorrow, UpkeepPlan::carryOut)).isEmpty();
        assertThat(data.filesIn(Area.ARCHIVE)).hasSize(1);
    }

    @Test
    void aFileThatCannotBeDeletedHoldsBackNoOther() throws IOException {
        LedgerFile stuck = data.settle("a.csv", "1", Outcome.LOADED);
        data.settle("b.csv", "22", Outcome.LOADED);

        List<Chore.Done> done = expire(Scope.ALL, tomorrow, plan -> {
            if (plan.bytes() == 1) {
                throw new IOException("Permission denied");
            }
            plan.carryOut();
        });

        assertThat(done).containsExactly(new Chore.Done("shop", Chore.ARCHIVED_FILES, 1, 2));
        assertThat(data.deliveryOf(stuck).state()).isEqualTo(Delivery.State.ARCHIVED);
        assertThat(data.report.failures())
                .extracting(RunReport.Failure::subject)
                .containsExactly("archive");
    }

    private List<Chore.Done> expire(Scope scope, Instant before, IOConsumer<UpkeepPlan> executor) throws IOException {
        ChoreRunner chores = new ChoreRunner(executor, data.areas.application(), data.report, RunListener.NONE);
        GrownFiles grown = new GrownFiles(data.ledger, data.areas, data.report, RunListener.NONE);
        new ArchiveRetention(data.areas, data.ledger, data.corrections(), grown).expire(scope, before, chores);
        return chores.done();
    }
}
