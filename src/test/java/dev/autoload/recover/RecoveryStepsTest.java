package dev.autoload.recover;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.ledger.Delivery;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.Outcome;
import dev.autoload.problem.ErrorCode;
import dev.autoload.progress.RunListener;
import dev.autoload.spec.Application.Area;
import dev.autoload.support.LedgerFixture;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RecoveryStepsTest {
    @RegisterExtension
    final LedgerFixture data = new LedgerFixture();

    @Test
    void aRetryThatWasKilledBeforeItsMoveIsFinished() throws IOException {
        LedgerFile file = data.settle("a.csv", "1", Outcome.FAILED);
        data.ledger.deliveries().setState(file.deliveryId(), Delivery.State.WAITING);

        moves().finishRestaging();

        assertThat(data.filesIn(Area.STAGE)).containsExactly("shop/a.csv");
        assertThat(data.areas.reasonFor("shop", "a.csv").exists()).isFalse();
        assertThat(data.deliveryOf(file).state()).isEqualTo(Delivery.State.WAITING);
    }

    @Test
    void aLaterFileOfTheSameNameIsNotTakenForTheOneThatWaits() throws IOException {
        LedgerFile vanished = data.settle("a.csv", "1", Outcome.FAILED);
        data.ledger.deliveries().setState(vanished.deliveryId(), Delivery.State.WAITING);
        data.areas.in(Area.UNRESOLVED, "shop", "a.csv").delete();
        data.settle("a.csv", "2", Outcome.FAILED);

        moves().finishRestaging();

        assertThat(data.filesIn(Area.UNRESOLVED)).containsExactly("shop/a.csv");
        assertThat(data.deliveryOf(vanished).state()).isEqualTo(Delivery.State.GONE);
    }

    @Test
    void aFileInIngestingThatTheLedgerDoesNotKnowIsRefused() throws IOException {
        data.ingest("known.csv", "1", Outcome.LOADED);
        data.write("datasets/ingesting/shop/stray.csv", "2");

        new UnfinishedArchiving(
                        data.areas,
                        data.ledger,
                        data.audit(RunListener.NONE),
                        data.archiver(),
                        data.corrections(),
                        data.report)
                .finish();

        assertThat(data.filesIn(Area.ARCHIVE)).containsExactly("shop/known.csv");
        assertThat(data.filesIn(Area.UNRESOLVED)).containsExactly("shop/stray.csv");
        assertThat(data.report.failures())
                .extracting(failure -> failure.problem().code())
                .containsExactly(ErrorCode.FILE_UNKNOWN_TO_LEDGER);
    }

    private InterruptedMoves moves() {
        return new InterruptedMoves(data.areas, data.ledger, data.specs);
    }
}
