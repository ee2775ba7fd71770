package dev.autoload.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.ledger.AuditOutbox;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.Outcome;
import dev.autoload.support.LedgerFixture;
import dev.autoload.type.Field;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class AuditedFileTest {
    @RegisterExtension
    final LedgerFixture data = new LedgerFixture();

    @Test
    void aRowReadsBackAsTheFileThatItWasWrittenFor() throws IOException {
        LedgerFile file = data.ingest("a.csv", "id\n1\n", Outcome.LOADED);
        AuditOutbox outbox = data.ledger.auditOutbox();
        AuditOutbox.Item item = outbox.items(outbox.beginFlush()).get(0);
        List<Object> values = new AuditRows(data.areas.application(), "ours").auditRow(item);
        List<Field> columns = AuditTable.AUDIT.schema().fields();
        assertThat(values).hasSameSizeAs(columns);
        Map<String, String> row = new HashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            row.put(columns.get(i).name(), Objects.toString(values.get(i), null));
        }

        AuditedFile audited = AuditedFile.parse(row).orElseThrow();

        assertThat(audited.table()).isEqualTo(file.table());
        assertThat(audited.identity()).isEqualTo(file.identity());
        assertThat(audited.time()).isEqualTo(item.entry().time());
        assertThat(audited.displayPath()).isEqualTo("datasets/archive/shop/a.csv");
        assertThat(audited.detail().ledger()).isEqualTo("ours");
        assertThat(audited.changedItsTable()).isTrue();
    }

    @Test
    void aRowOfAnotherProgramIsSkipped() throws IOException {
        assertThat(AuditedFile.parse(Map.of("jobid", "x", "step", "TRANSFORM"))).isEmpty();
    }

    @Test
    void aDetailMayHaveKeysOfALaterRelease() throws IOException {
        assertThat(AuditDetail.parse("{\"version\": 1, \"file\": 7, \"colour\": \"red\"}")
                        .file())
                .isEqualTo(7);
    }
}
