package dev.autoload.archive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.format.ReplayForm;
import dev.autoload.ledger.Batch;
import dev.autoload.ledger.Entry;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.Outcome;
import dev.autoload.ledger.RejectedRecord;
import dev.autoload.ledger.RowCounts;
import dev.autoload.ledger.TableAddress;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.progress.RunListener;
import dev.autoload.spec.Application.Area;
import dev.autoload.support.LedgerFixture;
import java.io.IOException;
import java.time.Instant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ReplayFilesTest {
    @RegisterExtension
    final LedgerFixture data = new LedgerFixture();

    private static final String REPLAY_FILE = "datasets/replay/shop/order.replay.jsonl";

    private LedgerFile file;

    @BeforeEach
    void loadWithAReject() throws IOException {
        file = data.settle("order.json", "{}", Outcome.LOADED);
        rejectAgain("first");
    }

    @Test
    void theReplayFileHoldsTheOpenRejects() throws IOException {
        rejectAgain("second", "third");

        assertThat(data.root.resolve(REPLAY_FILE).readText()).isEqualTo("second\nthird\n");
        assertThat(data.notices()).isEmpty();
    }

    @Test
    void editsStayWhileTheRejectsAreTheSame() throws IOException {
        data.write(REPLAY_FILE, "mended\n");

        rejectAgain("first");

        assertThat(data.root.resolve(REPLAY_FILE).readText()).isEqualTo("mended\n");
    }

    @Test
    void editsAreSetAsideWhenTheRejectsChange() throws IOException {
        data.write(REPLAY_FILE, "mended\n");

        rejectAgain("second");

        assertThat(data.root.resolve(REPLAY_FILE).readText()).isEqualTo("second\n");
        assertThat(data.root.resolve(REPLAY_FILE + ".edited").readText()).isEqualTo("mended\n");
        assertThat(data.notices()).singleElement().asString().contains("set aside in " + REPLAY_FILE + ".edited");
    }

    @Test
    void theReplayFileGoesWithTheLastReject() throws IOException {
        rejectAgain();

        assertThat(data.filesIn(Area.REPLAY)).isEmpty();
        assertThat(data.ledger.files().get(file.id()).replayPath()).isNull();
    }

    /** Records a rebuild that rejects these records of the file. */
    private void rejectAgain(String... records) throws IOException {
        Ledger ledger = data.ledger;
        Instant now = Instant.now();
        TableAddress address = new TableAddress(TableAddress.LOCAL, file.table());
        long batch = ledger.batches()
                .open(file.table(), Batch.Kind.REBUILD, address, now)
                .id();
        RowCounts counts = new RowCounts(records.length, 0, records.length, 0);
        String form = ReplayFiles.textOf(ReplayForm.JSON_LINES);
        ledger.entries().add(new Entry(batch, file.id(), now, Outcome.LOADED, counts, null, "success", form, null));
        ledger.rejects().closeAll(batch, file.id());
        Problem problem = ErrorCode.IO_FAILED.problem("It is torn.");
        for (int i = 0; i < records.length; i++) {
            ledger.rejects().add(batch, file.id(), new RejectedRecord(i + 1, 0, null, problem, records[i], false));
        }
        new ReplayFiles(data.areas, ledger, data.log(), data.report, RunListener.NONE)
                .update(ledger.files().get(file.id()), batch);
    }
}
