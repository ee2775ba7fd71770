package dev.autoload.correct;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.ledger.FileIdentity;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.Outcome;
import dev.autoload.ledger.TableAddress;
import dev.autoload.progress.RunListener;
import dev.autoload.spec.Application.Area;
import dev.autoload.support.LedgerFixture;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FilePurgeTest {
    @RegisterExtension
    final LedgerFixture data = new LedgerFixture();

    @Test
    void describingAPlanNamesEveryCopyAndDeletesNone() throws IOException {
        LedgerFile file = data.settle("a.csv", "1", Outcome.LOADED);
        data.ledger.files().setReplayFile(file.id(), "a.replay.csv", null);
        data.write("datasets/replay/shop/a.replay.csv", "x");
        data.write("datasets/replay/shop/a.replay.csv.edited", "y");
        data.write("datasets/replay/shop/b.replay.csv", "z");

        purge().describe(plan(file));

        assertThat(data.notices())
                .singleElement()
                .asString()
                .contains(
                        "Would erase:\ndatasets/archive/shop/a.csv\n",
                        "shop/a.replay.csv\n",
                        "shop/a.replay.csv.edited\n")
                .doesNotContain("b.replay.csv");
        assertThat(data.filesIn(Area.ARCHIVE)).hasSize(1);
        assertThat(data.filesIn(Area.REPLAY)).hasSize(3);
        assertThat(data.report.failures()).isEmpty();
    }

    @Test
    void theSameBytesUnderOtherNamesAreLeftAndListed() throws IOException {
        LedgerFile file = data.settle("a.csv", "1", Outcome.LOADED);
        data.settle("twin.csv", "1", Outcome.DUPLICATE);
        data.write("incoming/shop/again.csv", "1");
        data.write("incoming/shop/other.csv", "2");

        assertThat(plan(file).remaining())
                .containsExactly(
                        "twin.csv of shop.order, which has the same bytes: purge it under that name",
                        "incoming/shop/again.csv, which has the same bytes and waits to be loaded");
    }

    @Test
    void aZipThatHoldsOtherFilesIsLeftAndListed() throws IOException {
        LedgerFile file = data.settle("a.zip", "1", Outcome.LOADED);
        FileIdentity member = new FileIdentity("b.csv", null, "a.zip/b.csv", "b.csv", "other", 1);
        long other = data.ledger.files().add(file.deliveryId(), null, file.table(), member);
        data.ledger.files().setOutcome(other, Outcome.LOADED, "APPEND");

        FilePurge.Plan plan = plan(file);

        assertThat(plan.copies()).isEmpty();
        assertThat(plan.remaining()).containsExactly("datasets/archive/shop/a.zip, which holds other files too");
    }

    private FilePurge.Plan plan(LedgerFile file) throws IOException {
        TableAddress address = new TableAddress(TableAddress.LOCAL, file.table());
        return purge().plan(file.table(), address, List.of(data.ledger.files().get(file.id())));
    }

    private FilePurge purge() {
        return new FilePurge(
                data.specs,
                data.areas,
                data.ledger,
                data.targets,
                data.corrections(),
                data.audit(RunListener.NONE),
                data.report);
    }
}
