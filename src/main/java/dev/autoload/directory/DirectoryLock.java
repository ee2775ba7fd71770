package dev.autoload.directory;

import dev.autoload.io.ProcessLock;
import dev.autoload.io.Sleep;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Words;
import dev.autoload.progress.RunListener;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * The operating system's lock on a data directory, which ends with its process. The file holds the holder's pid, and is
 * emptied at a clean end. A command knocks by touching a second file, for a watcher to step aside.
 */
public final class DirectoryLock implements Closeable {
    private static final Duration POLL = Duration.ofMillis(25);
    private static final Duration KNOCK_LASTS = Duration.ofMillis(500);

    /** A watcher gives way when its batch ends, so a command waits for that unasked. */
    private static final Duration PATIENCE_WITH_WATCHER = Duration.ofSeconds(30);

    /** A file that is there when the latest holder is a watcher. */
    private static final String WATCHED = "watched";

    private static final String KNOCK = "knock";

    private final ProcessLock lock;
    private final boolean wasAbandoned;
    private boolean wasAwaited;

    private DirectoryLock(ProcessLock lock, boolean wasAbandoned) {
        this.lock = lock;
        this.wasAbandoned = wasAbandoned;
    }

    public static DirectoryLock acquire(Path stateFolder, Duration patience, RunListener observer) throws IOException {
        Path file = fileIn(stateFolder);
        long start = System.nanoTime();

        for (boolean isFirstTry = true; ; isFirstTry = false) {
            Optional<DirectoryLock> lock = tryAcquire(file, false);
            if (lock.isPresent()) {
                lock.get().wasAwaited = !isFirstTry;
                knock(stateFolder);
                return lock.get();
            }
            String holder = ProcessLock.holderOf(file);
            Duration allowed = Files.exists(stateFolder.resolve(WATCHED))
                    ? Collections.max(List.of(patience, PATIENCE_WITH_WATCHER))
                    : patience;
            if (Duration.ofNanos(System.nanoTime() - start).compareTo(allowed) >= 0 || observer.wantsStop()) {
                throw ErrorCode.LOCKED.exception(
                        "Another run%s holds this data directory, so nothing was touched. Try again later, or use --wait SECONDS."
                                .formatted(holder.isEmpty() ? "" : " (process " + holder + ")"));
            }
            knock(stateFolder);
            Sleep.of(POLL);
        }
    }

    /** Returns nothing while a command holds the lock or waits for it. */
    public static Optional<DirectoryLock> forWatcher(Path stateFolder) throws IOException {
        return isWanted(stateFolder) ? Optional.empty() : tryAcquire(fileIn(stateFolder), true);
    }

    public static boolean isWanted(Path stateFolder) {
        return Duration.between(lastKnock(stateFolder), Instant.now()).abs().compareTo(KNOCK_LASTS) < 0;
    }

    /** Returns when a command last took the lock or waited for it. */
    public static Instant lastKnock(Path stateFolder) {
        return Instant.ofEpochMilli(stateFolder.resolve(KNOCK).toFile().lastModified());
    }

    private static void knock(Path stateFolder) {
        try {
            Files.write(stateFolder.resolve(KNOCK), new byte[0]);
        } catch (IOException unheard) {
            // A watcher also lets go between its rounds.
        }
    }

    private static Path fileIn(Path stateFolder) throws IOException {
        if (!Files.isDirectory(stateFolder)) {
            Files.createDirectories(stateFolder);
        }
        return stateFolder.toRealPath().resolve("lock");
    }

    private static Optional<DirectoryLock> tryAcquire(Path file, boolean isWatcher) throws IOException {
        ProcessLock lock = ProcessLock.tryAcquire(file).orElse(null);
        if (lock == null) {
            return Optional.empty();
        }
        try {
            FileChannel channel = lock.channel();
            boolean wasAbandoned = channel.size() > 0;
            if (isWatcher) {
                Files.write(file.resolveSibling(WATCHED), new byte[0]);
            } else {
                Files.deleteIfExists(file.resolveSibling(WATCHED));
            }
            channel.truncate(channel.write(StandardCharsets.UTF_8.encode(ProcessLock.holderOf(file) + "\n")));
            return Optional.of(new DirectoryLock(lock, wasAbandoned));
        } catch (IOException failure) {
            lock.close();
            throw new IOException(file + ": " + Words.reason(failure), failure);
        }
    }

    /** Returns whether the holder before this one was killed. */
    public boolean wasAbandoned() {
        return wasAbandoned;
    }

    public boolean wasAwaited() {
        return wasAwaited;
    }

    @Override
    public void close() throws IOException {
        try (lock) {
            lock.channel().truncate(0);
        }
    }
}
