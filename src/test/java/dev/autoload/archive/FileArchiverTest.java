package dev.autoload.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.autoload.format.Limits;
import dev.autoload.ledger.Delivery;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.Outcome;
import dev.autoload.problem.ErrorCode;
import dev.autoload.progress.RunListener.Step;
import dev.autoload.spec.Application.Area;
import dev.autoload.support.LedgerFixture;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FileArchiverTest {
    @RegisterExtension
    final LedgerFixture data = new LedgerFixture();

    @Test
    void aFailedFileGoesToUnresolvedWithItsReason() throws IOException {
        LedgerFile file = data.settle("a.csv", "id\n1\n", Outcome.FAILED);

        assertThat(data.deliveryOf(file).state()).isEqualTo(Delivery.State.UNRESOLVED);
        assertThat(data.filesIn(Area.UNRESOLVED)).containsExactly("shop/a.csv");
        assertThat(data.areas.reasonFor("shop", "a.csv").readText()).startsWith("a.csv: IO_FAILED: It is torn.");
    }

    @Test
    void aSecondFileOfANameDoesNotReplaceTheFirst() throws IOException {
        LedgerFile first = data.settle("a.csv", "id\n1\n", Outcome.LOADED);
        LedgerFile second = data.settle("a.csv", "id\n2\n", Outcome.LOADED);

        ArchivedFiles archive = new ArchivedFiles(data.areas, data.ledger, data.workFolder);
        assertThat(archive.placeOf(first).readText()).isEqualTo("id\n1\n");
        assertThat(archive.placeOf(second).readText()).isEqualTo("id\n2\n");
    }

    @Test
    void aFileThatGrewAfterItsLoadIsNotArchived() throws IOException {
        data.ingest("a.csv", "id\n1\n", Outcome.LOADED);
        data.write("datasets/ingesting/shop/a.csv", "id\n1\n2\n");

        data.archiver().settle();

        assertThat(data.filesIn(Area.UNRESOLVED)).containsExactly("shop/a.csv");
        assertThat(data.report.failures())
                .extracting(failure -> failure.problem().code())
                .containsExactly(ErrorCode.FILE_CHANGED);
    }

    @Test
    void aZipWithAMemberStillToLoadGoesBackToStage() throws IOException {
        Delivery zip = data.deliveryOf(data.ingest("a.zip", "two members", Outcome.LOADED));
        data.ledger.deliveries().reopen(zip.id(), zip.sizeBytes(), zip.modified(), 2);

        data.archiver().settle();

        assertThat(data.filesIn(Area.STAGE)).containsExactly("shop/a.zip");
        assertThat(data.ledger.deliveries().get(zip.id()).state()).isEqualTo(Delivery.State.WAITING);
    }

    @Test
    void withoutAnArchiveALoadedFileIsDeleted() throws IOException {
        data.configure("archive: false");

        LedgerFile file = data.settle("a.csv", "id\n1\n", Outcome.LOADED);

        assertThat(data.deliveryOf(file).state()).isEqualTo(Delivery.State.GONE);
        assertThat(data.filesIn(Area.ARCHIVE)).isEmpty();
        assertThat(data.filesIn(Area.INGESTING)).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"DESTINATIONS_CHOSEN", "AUDITED", "FILE_MOVED"})
    void aMoveThatIsCutShortEndsAtThePlaceChosenFirst(Step step) throws IOException {
        LedgerFile file = data.ingest("a.csv", "id\n1\n", Outcome.LOADED);
        assertThatThrownBy(data.archiver(LedgerFixture.crashingAt(step))::settle)
                .hasMessageContaining("crashed");

        data.archiver().settle();

        assertThat(data.filesIn(Area.ARCHIVE)).containsExactly("shop/a.csv");
        assertThat(data.deliveryOf(file).state()).isEqualTo(Delivery.State.ARCHIVED);
    }

    @Test
    void anArchivedFileWhoseBytesChangedIsNotRead() throws IOException {
        LedgerFile file = data.settle("a.csv", "id\n1\n", Outcome.LOADED);
        ArchivedFiles.Reader reader =
                new ArchivedFiles(data.areas, data.ledger, data.workFolder).reader(Limits.DEFAULT);
        assertThat(reader.contentOf(file, data.deliveryOf(file))).isPresent();

        data.write("datasets/archive/shop/a.csv", "id\n9\n");

        assertThat(reader.contentOf(file, data.deliveryOf(file))).isEmpty();
    }
}
