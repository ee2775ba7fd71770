package dev.autoload.directory;

import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Words;
import dev.autoload.progress.RunListener;
import dev.autoload.progress.Sleep;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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

    // Closing any channel to a file drops the whole process's lock on it, so a held file is never opened again.
    private static final Map<Path, String> HELD = new HashMap<>();

    private final Path file;
    private final FileChannel channel;
    private final boolean wasAbandoned;
    private boolean wasAwaited;

    private DirectoryLock(Path file, FileChannel channel, boolean wasAbandoned) {
        this.file = file;
        this.channel = channel;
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
            String holder = holderOf(file);
            Duration allowed = Files.exists(stateFolder.resolve(WATCHED))
                    ? Collections.max(List.of(patience, PATIENCE_WITH_WATCHER))
                    : patience;
            if (Duration.ofNanos(System.nanoTime() - start).compareTo(allowed) >= 0 || observer.wantsStop()) {
                throw new AutoloadException(
                        ErrorCode.LOCKED,
                        "Another run%s holds this data directory, so nothing was touched. Try again later, or use --wait SECONDS."
                                .formatted(holder.isEmpty() ? "" : " (process " + holder + ")"));
            }
            knock(stateFolder);
            Sleep.of(POLL);
        }
    }

    /** Empty while a command holds the lock or waits for it. */
    public static Optional<DirectoryLock> forWatcher(Path stateFolder) throws IOException {
        return isWanted(stateFolder) ? Optional.empty() : tryAcquire(fileIn(stateFolder), true);
    }

    public static boolean isWanted(Path stateFolder) {
        return Duration.between(lastKnock(stateFolder), Instant.now()).abs().compareTo(KNOCK_LASTS) < 0;
    }

    /** When a command last took the lock or waited for it. */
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

    private static String holderOf(Path file) throws IOException {
        synchronized (HELD) {
            String ours = HELD.get(file);
            return ours != null
                    ? ours
                    : Files.readString(file, StandardCharsets.ISO_8859_1).strip();
        }
    }

    private static Optional<DirectoryLock> tryAcquire(Path file, boolean isWatcher) throws IOException {
        synchronized (HELD) {
            if (HELD.containsKey(file)) {
                return Optional.empty();
            }
            FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            try {
                if (channel.tryLock() == null) {
                    return Optional.empty();
                }
                boolean wasAbandoned = channel.size() > 0;
                if (isWatcher) {
                    Files.write(file.resolveSibling(WATCHED), new byte[0]);
                } else {
                    Files.deleteIfExists(file.resolveSibling(WATCHED));
                }
                String holder = Long.toString(ProcessHandle.current().pid());
                channel.truncate(channel.write(ByteBuffer.wrap((holder + "\n").getBytes(StandardCharsets.UTF_8))));
                HELD.put(file, holder);
                return Optional.of(new DirectoryLock(file, channel, wasAbandoned));
            } catch (IOException failure) {
                throw new IOException(file + ": " + Words.reason(failure), failure);
            } finally {
                if (!HELD.containsKey(file)) {
                    channel.close();
                }
            }
        }
    }

    /** Whether the holder before this one was killed. */
    public boolean wasAbandoned() {
        return wasAbandoned;
    }

    public boolean wasAwaited() {
        return wasAwaited;
    }

    @Override
    public void close() throws IOException {
        synchronized (HELD) {
            try (channel) {
                channel.truncate(0);
            } finally {
                HELD.remove(file);
            }
        }
    }
}
