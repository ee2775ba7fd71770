package dev.autoload.source;

import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Holds the operating system's lock on a source in one environment, which ends with the process. */
final class SourceLock implements Closeable {
    private static final Duration POLL = Duration.ofMillis(50);

    // Closing any channel to a file drops the whole process's lock on it, so a held file is never opened again.
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path file;
    private final FileChannel channel;

    private SourceLock(Path file, FileChannel channel) {
        this.file = file;
        this.channel = channel;
    }

    static SourceLock acquire(SourceFolder folder, String source, Duration patience, BooleanSupplier wantsStop)
            throws IOException {
        Path file = folder.path().toRealPath().resolve("lock");
        long start = System.nanoTime();
        while (true) {
            Optional<SourceLock> lock = tryAcquire(file);
            if (lock.isPresent()) {
                return lock.get();
            }
            if (Duration.ofNanos(System.nanoTime() - start).compareTo(patience) >= 0 || wantsStop.getAsBoolean()) {
                throw new AutoloadException(
                        ErrorCode.LOCKED,
                        "Another run holds the source " + source
                                + ", so nothing was touched. Try again later, or use --wait SECONDS.");
            }
            LockSupport.parkNanos(POLL.toNanos());
        }
    }

    private static Optional<SourceLock> tryAcquire(Path file) throws IOException {
        if (!HELD.add(file)) {
            return Optional.empty();
        }
        boolean isHeld = false;
        FileChannel channel = null;
        try {
            channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            isHeld = channel.tryLock() != null;
            return isHeld ? Optional.of(new SourceLock(file, channel)) : Optional.empty();
        } finally {
            if (!isHeld) {
                release(file, channel);
            }
        }
    }

    private static void release(Path file, @Nullable FileChannel channel) throws IOException {
        try {
            if (channel != null) {
                channel.close();
            }
        } finally {
            HELD.remove(file);
        }
    }

    @Override
    public void close() throws IOException {
        release(file, channel);
    }
}
