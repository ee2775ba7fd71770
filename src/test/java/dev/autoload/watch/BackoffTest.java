package dev.autoload.watch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.progress.RunReport;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class BackoffTest {
    private Instant now = Instant.parse("2024-03-01T10:00:00Z");
    private final Backoff backoff = new Backoff(() -> now);

    @Test
    void theDelayDoublesUpToFiveMinutes() {
        List<Integer> delays = new ArrayList<>();
        for (int round = 0; round < 11; round++) {
            fail("shop.order", ErrorCode.TARGET_UNAVAILABLE);
            int seconds = 0;
            for (; backoff.isDelayed("shop.order"); seconds++) {
                now = now.plusSeconds(1);
            }
            delays.add(seconds);
        }

        assertThat(delays).containsExactly(1, 2, 4, 8, 16, 32, 64, 128, 256, 300, 300);
    }

    @Test
    void aTableIsForgottenOnlyAfterARoundThatTriedIt() {
        fail("shop.order", ErrorCode.TARGET_UNAVAILABLE);
        backoff.record(new RunReport(), now);
        assertThat(backoff.subjects()).containsExactly("shop.order");

        now = now.plusSeconds(1);
        fail("", ErrorCode.IO_FAILED);
        assertThat(backoff.subjects()).contains("shop.order");

        now = now.plusSeconds(1);
        backoff.record(new RunReport(), now);
        assertThat(backoff.subjects()).isEmpty();
    }

    @Test
    void aFaultInTheDataDelaysNothing() {
        fail("shop/order.csv", ErrorCode.FILE_RESENT);

        assertThat(backoff.subjects()).isEmpty();
    }

    @Test
    void wakingMakesEverythingDue() {
        fail("shop.order", ErrorCode.TARGET_UNAVAILABLE);
        assertThat(backoff.isAnyDue()).isFalse();

        backoff.wakeAll();

        assertThat(backoff.isAnyDue()).isTrue();
    }

    private void fail(String subject, ErrorCode code) {
        RunReport round = new RunReport();
        round.fail(subject, new Problem(code, "It failed."));
        backoff.record(round, now);
    }
}
