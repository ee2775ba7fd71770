package dev.autoload.progress;

import dev.autoload.io.Sleep;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Words;
import dev.autoload.spec.Application;
import dev.autoload.spec.ApplicationKeys;
import java.io.IOException;
import java.time.Duration;
import org.apache.commons.io.function.IOSupplier;

/** Tries a target a few times, since it may be down for only a moment. */
public record TargetRetries(Application application, RunListener listener) {
    private static final Duration FIRST_PAUSE = Duration.ofMillis(200);
    private static final int MOST_DOUBLINGS = 7;

    /** Only an {@code IOException} is tried again. The last one becomes {@code TARGET_UNAVAILABLE}. */
    public <T> T attempt(IOSupplier<T> attempt) throws IOException {
        int retries = application.get(ApplicationKeys.RETRIES);
        for (int tried = 0; ; tried++) {
            try {
                return attempt.get();
            } catch (IOException failure) {
                if (tried >= retries || listener.wantsStop()) {
                    throw ErrorCode.TARGET_UNAVAILABLE.exception(
                            Words.reason(failure).replaceFirst("\\.?$", "."), failure);
                }
                Sleep.of(FIRST_PAUSE.multipliedBy(1L << Math.min(tried, MOST_DOUBLINGS)));
            }
        }
    }
}
