package dev.autoload.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.Callable;

/** Waits for what another thread or process is to bring about. */
public final class Await {
    /** Only a test that fails waits so long. */
    static final Duration PATIENCE = Duration.ofMinutes(5);

    private Await() {}

    public static void until(String what, Callable<Boolean> condition) throws Exception {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!condition.call()) {
            assertThat(deadline - System.nanoTime())
                    .withFailMessage("Waited in vain for: %s", what)
                    .isPositive();
            Thread.sleep(20);
        }
    }
}
