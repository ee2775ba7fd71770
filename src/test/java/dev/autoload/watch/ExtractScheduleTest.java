package dev.autoload.watch;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExtractScheduleTest {
    @ParameterizedTest
    @CsvSource({"0, 1, 1", "2, 1, 2", "2, 4, 16", "2, 100, 300", "86400, 1, 10", "86400, 3, 40", "86400, 100, 86400"})
    void aFailingSourceIsTriedEverLater(long intervalSeconds, int failures, long waitSeconds) {
        assertThat(ExtractSchedule.retryAfter(Duration.ofSeconds(intervalSeconds), failures))
                .hasSeconds(waitSeconds);
    }
}
