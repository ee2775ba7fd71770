package dev.autoload.io;

import java.io.InterruptedIOException;
import java.time.Duration;

public final class Sleep {
    private Sleep() {}

    public static void of(Duration time) throws InterruptedIOException {
        try {
            Thread.sleep(time.toMillis());
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while waiting");
        }
    }
}
