package dev.autoload.watch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.progress.RunReport;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourceTimerTest {
    private static final Instant START = Instant.parse("2024-03-01T10:00:00Z");
    private static final Duration HOURLY = Duration.ofHours(1);

    private final SourceTimer timer = new SourceTimer("shop");

    @ParameterizedTest
    @CsvSource({"0, 1, 1", "2, 1, 2", "2, 4, 16", "2, 100, 300", "86400, 1, 10", "86400, 3, 40", "86400, 100, 86400"})
    void aFailingSourceIsTriedEverLater(long intervalSeconds, int failures, long waitSeconds) {
        assertThat(SourceTimer.retryAfter(Duration.ofSeconds(intervalSeconds), failures))
                .hasSeconds(waitSeconds);
    }

    @ParameterizedTest
    @CsvSource({
        "shop, IO_FAILED, true",
        "shop.order, IO_FAILED, false",
        "shop, SPEC_INVALID, false",
        "shop, LOCKED, false"
    })
    void onlyAnOutageOfTheWholeSourceBringsTheNextExtractForward(String subject, ErrorCode code, boolean isSooner) {
        extractFailing(subject, code);

        assertThat(timer.isDue(HOURLY, START.plusSeconds(10))).isEqualTo(isSooner);
        assertThat(timer.isDue(HOURLY, START.plus(HOURLY))).isTrue();
    }

    @Test
    void aFailureIsToldOnceAndTriedAgainAfterAnEdit() {
        assertThat(extractFailing("shop", ErrorCode.SPEC_INVALID).failures()).hasSize(1);
        assertThat(extractFailing("shop", ErrorCode.SPEC_INVALID).failures()).isEmpty();

        timer.wakeIfFailing();

        assertThat(timer.isDue(HOURLY, START)).isTrue();
    }

    private RunReport extractFailing(String subject, ErrorCode code) {
        RunReport report = new RunReport();
        report.fail(subject, new Problem(code, "It failed."));
        RunReport news = new RunReport();
        timer.started(START);
        timer.ended(report, START, news);
        return news;
    }
}
