package dev.autoload.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.Outcome;
import dev.autoload.ledger.TableAddress;
import dev.autoload.progress.RunListener;
import dev.autoload.progress.RunListener.Step;
import dev.autoload.support.LedgerFixture;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AuditWriterTest {
    @RegisterExtension
    final LedgerFixture data = new LedgerFixture();

    @ParameterizedTest
    @EnumSource(names = {"FLUSH_BEGUN", "REJECTS_AUDITED", "AUDITED"})
    void aFlushThatIsCutShortWritesEachRowOnce(Step step) throws IOException {
        data.ingest("a.csv", "id\n1\n", Outcome.LOADED);
        assertThatThrownBy(data.audit(LedgerFixture.crashingAt(step))::flush).hasMessageContaining("crashed");
        data.ingest("b.csv", "id\n2\n", Outcome.LOADED);

        data.audit(RunListener.NONE).flush();
        data.audit(RunListener.NONE).flush();

        assertThat(rowCount(AuditTable.AUDIT)).isEqualTo(2);
    }

    @Test
    void aLedgerFromABackupContinuesAfterTheNumbersOfTheAudit() throws IOException {
        data.ledger.skipPast(40);
        data.settle("a.csv", "id\n1\n", Outcome.LOADED);
        String id = data.ledger.id();
        data.ledger.close();
        data.ledger =
                Ledger.openForWriting(data.root.resolve("backup").localPath().orElseThrow());
        data.ledger.adoptId(id);

        data.audit(RunListener.NONE).continueNumbering();
        data.settle("b.csv", "id\n2\n", Outcome.LOADED);

        assertThat(rowCount(AuditTable.AUDIT)).isEqualTo(2);
    }

    @Test
    void anAuditThatIsTurnedOffLeavesNoRowsWaiting() throws IOException {
        data.configure("audit: {active: false}");
        data.ingest("a.csv", "id\n1\n", Outcome.LOADED);

        data.audit(RunListener.NONE).flush();

        assertThat(rowCount(AuditTable.AUDIT)).isZero();
        assertThat(data.ledger.auditOutbox().hasUnflushed()).isFalse();
    }

    private long rowCount(AuditTable table) throws IOException {
        TableAddress address = table.addressIn(data.targets);
        return data.targets.of(address).rowCount(address.table());
    }
}
