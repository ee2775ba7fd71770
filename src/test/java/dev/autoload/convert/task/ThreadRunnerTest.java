package dev.autoload.convert.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class ThreadRunnerTest {
    private final ThreadRunner runner = new ThreadRunner(2, bytes -> {});
    private final CountDownLatch secondHasStarted = new CountDownLatch(1);

    private static void await(CountDownLatch latch) throws IOException {
        try {
            latch.await();
        } catch (InterruptedException interrupt) {
            throw new InterruptedIOException();
        }
    }

    @Test
    void resultsComeInTheOrderOfTheTasks() throws IOException {
        Task<String> slow = bytes -> {
            await(secondHasStarted);
            return "first";
        };
        Task<String> quick = bytes -> {
            secondHasStarted.countDown();
            return "second";
        };

        assertThat(runner.run(List.of(slow, quick))).containsExactly("first", "second");
    }

    @Test
    void aFailureIsThrownOnlyOnceTheOtherTasksHaveStopped() {
        AtomicBoolean hasStopped = new AtomicBoolean();
        Task<String> failing = bytes -> {
            await(secondHasStarted);
            throw new IOException("disk full");
        };
        Task<String> endless = bytes -> {
            secondHasStarted.countDown();
            try {
                await(new CountDownLatch(1));
                return "never";
            } finally {
                hasStopped.set(true);
            }
        };

        assertThatThrownBy(() -> runner.run(List.of(failing, endless))).hasMessage("disk full");
        assertThat(hasStopped).isTrue();
    }
}
