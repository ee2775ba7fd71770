package dev.autoload.correct;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.arrival.FailedFiles;
import dev.autoload.io.Location;
import dev.autoload.landing.Landed;
import dev.autoload.ledger.Delivery;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.Outcome;
import dev.autoload.ledger.Pipeline;
import dev.autoload.problem.ErrorCode;
import dev.autoload.progress.RunListener;
import dev.autoload.progress.RunReport;
import dev.autoload.spec.Application.Area;
import dev.autoload.support.LedgerFixture;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class UnresolvedFilesTest {
    @RegisterExtension
    final LedgerFixture data = new LedgerFixture();

    @Test
    void filesOfOneNameAreRetriedInTurnsOldestFirst() throws IOException {
        data.settle("a.csv", "1", Outcome.FAILED);
        data.settle("a.csv", "22", Outcome.FAILED);
        data.settle("b.csv", "333", Outcome.FAILED);

        List<List<Landed>> groups = unresolved().planRetries(all());

        assertThat(groups.stream()
                        .map(group -> group.stream()
                                .map(file -> file.info().sizeBytes())
                                .toList()))
                .containsExactly(List.of(1L, 3L), List.of(2L));
        assertThat(unresolved().restage(groups.get(1))).extracting(Landed::path).containsExactly("a.csv");
    }

    @Test
    void restagingResumesThePipelineThatTheFileHalted() throws IOException {
        LedgerFile file = data.settle("a.csv", "1", Outcome.FAILED);
        data.ledger.pipelines().setState(file.table(), Pipeline.State.HALTED, ErrorCode.IO_FAILED.problem("Torn."));

        unresolved().restage(all());

        assertThat(data.ledger.pipelines().get(file.table()).state()).isEqualTo(Pipeline.State.RUNNING);
        assertThat(data.deliveryOf(file).state()).isEqualTo(Delivery.State.WAITING);
    }

    @Test
    void aFileInStageIsNotOverwritten() throws IOException {
        data.settle("a.csv", "old", Outcome.FAILED);
        Location later = data.write("datasets/stage/shop/a.csv", "new");

        assertThat(unresolved().restage(all())).isEmpty();

        assertThat(later.readText()).isEqualTo("new");
        assertThat(data.filesIn(Area.UNRESOLVED)).containsExactly("shop/a.csv");
        assertThat(data.report.failures()).hasSize(1);
    }

    @Test
    void aDismissalReportsWhatWasPlanned() throws IOException {
        data.settle("a.csv", "1", Outcome.FAILED);
        data.write("datasets/unresolved/shop/put-by-hand.png", "2");
        List<RunReport.FileLine> planned =
                all().stream().map(unresolved()::planDismissal).toList();
        assertThat(planned).extracting(line -> line.table().table()).containsExactlyInAnyOrder("order", "");
        assertThat(data.filesIn(Area.ARCHIVE)).isEmpty();

        unresolved().dismiss(all());

        assertThat(data.report.files()).isEqualTo(planned);
        assertThat(data.filesIn(Area.ARCHIVE)).containsExactly("shop/a.csv", "shop/put-by-hand.png");
    }

    private List<Landed> all() throws IOException {
        return data.areas.list(Area.UNRESOLVED);
    }

    private UnresolvedFiles unresolved() {
        FailedFiles failures = new FailedFiles(data.ledger, data.areas);
        return new UnresolvedFiles(
                data.areas, data.ledger, data.audit(RunListener.NONE), data.archiver(), failures, data.report);
    }
}
