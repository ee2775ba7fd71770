package dev.autoload.extract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.progress.RunListener;
import dev.autoload.progress.RunReport;
import dev.autoload.source.ExtractLog;
import dev.autoload.spec.project.Project;
import dev.autoload.support.LedgerFixture;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ExtractReportTest {
    @RegisterExtension
    final LedgerFixture data = new LedgerFixture();

    private ExtractReport report;

    @BeforeEach
    void declareASource() throws IOException {
        data.write("metadata/sources/shop.sl.yml", "version: 1\nsource: {connectionRef: db}\n");
        data.configure(
                "connections: {db: {type: jdbc, options: {url: 'jdbc:postgresql:shop', password: open-sesame}}}");
        Project project = data.specs.project();
        report = new ExtractReport(project.source("shop"), project.application(), RunListener.NONE);
    }

    @Test
    void secretsReachNeitherTheMessagesNorTheLog() {
        report.failed(null, ErrorCode.IO_FAILED.problem("Wrong: open-sesame"));
        report.tell(LedgerFixture.ORDERS, Notice.warning("Odd: open-sesame"));

        RunReport shown = new RunReport();
        report.addTo(shown);
        assertThat(List.of(shown.failures(), shown.notices(), report.events()))
                .allSatisfy(
                        messages -> assertThat(messages).isNotEmpty().asString().doesNotContain("open-sesame"));
    }

    @Test
    void theLogKeepsErrorsAndWarningsButNoNotes() {
        report.tell(null, Notice.note("Nothing is new."));
        report.tell(null, Notice.warning("It is slow."));
        report.failed(LedgerFixture.ORDERS, ErrorCode.IO_FAILED.problem("It is torn."));

        assertThat(report.events()).extracting(ExtractLog.Event::message).containsExactly("It is slow.", "It is torn.");
    }
}
