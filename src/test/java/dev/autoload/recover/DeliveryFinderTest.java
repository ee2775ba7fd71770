package dev.autoload.recover;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.landing.FileName;
import dev.autoload.ledger.Delivery;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.Outcome;
import dev.autoload.spec.Application.Area;
import dev.autoload.support.LedgerFixture;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class DeliveryFinderTest {
    @RegisterExtension
    final LedgerFixture data = new LedgerFixture();

    @Test
    void aDeliveryIsFoundUnderItsNumberBesideANamesake() throws IOException {
        LedgerFile file = takenFromIngesting("id\n1\n", Outcome.LOADED);
        String numbered = FileName.of("a.csv").numbered(file.deliveryId()).toString();
        data.write("datasets/archive/shop/a.csv", "id\n7\n");
        data.write("datasets/archive/shop/" + numbered, "id\n1\n");

        assertThat(find(file).archivePath()).isEqualTo(numbered);
    }

    @Test
    void aRenamedFileIsFoundByItsBytes() throws IOException {
        LedgerFile file = takenFromIngesting("id\n1\n", Outcome.LOADED);
        data.write("datasets/archive/shop/b.csv", "id\n7\n");
        data.write("datasets/archive/shop/c.csv", "id\n1\n");

        assertThat(find(file).archivePath()).isEqualTo("c.csv");
    }

    @Test
    void aCopyThatWaitsInStageIsNotTakenForTheLoadedFile() throws IOException {
        LedgerFile file = takenFromIngesting("id\n1\n", Outcome.LOADED);
        data.write("datasets/stage/shop/a.csv", "id\n1\n");

        assertThat(find(file).state()).isEqualTo(Delivery.State.GONE);
    }

    @Test
    void aFailedFileIsFoundAlthoughItWasMended() throws IOException {
        LedgerFile file = takenFromIngesting("id\n\"1\n", Outcome.FAILED);
        data.write("datasets/unresolved/shop/a.csv", "id\n1\n");

        assertThat(find(file).state()).isEqualTo(Delivery.State.UNRESOLVED);
    }

    /** Records a file as the journal has it, which does not say where the file went from ingesting. */
    private LedgerFile takenFromIngesting(String text, Outcome outcome) throws IOException {
        LedgerFile file = data.ingest("a.csv", text, outcome);
        data.areas.in(Area.INGESTING, "shop", "a.csv").delete();
        return file;
    }

    private Delivery find(LedgerFile file) throws IOException {
        new DeliveryFinder(data.areas, data.ledger).findAll();
        return data.deliveryOf(file);
    }
}
