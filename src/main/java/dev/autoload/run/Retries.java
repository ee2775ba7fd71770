package dev.autoload.run;

import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Words;
import dev.autoload.spec.ApplicationKeys;
import java.io.IOException;
import java.time.Duration;

/** A few tries at a target that may be down for a moment. */
final class Retries {
    private static final Duration FIRST_PAUSE = Duration.ofMillis(200);
    private static final int MOST_DOUBLINGS = 7;

    @FunctionalInterface
    interface Attempt<T> {
        T run() throws IOException;
    }

    private Retries() {}

    /** Only an {@code IOException} is tried again; the last becomes {@code TARGET_UNAVAILABLE}. */
    static <T> T attempt(Workspace workspace, Attempt<T> attempt) throws IOException {
        int retries = workspace.application().get(ApplicationKeys.RETRIES);
        for (int tried = 0; ; tried++) {
            try {
                return attempt.run();
            } catch (IOException failure) {
                if (tried >= retries || workspace.observer().wantsStop()) {
                    throw new AutoloadException(
                            ErrorCode.TARGET_UNAVAILABLE, Words.reason(failure).replaceFirst("\\.?$", "."), failure);
                }
                Pause.of(FIRST_PAUSE.multipliedBy(1L << Math.min(tried, MOST_DOUBLINGS)));
            }
        }
    }
}
