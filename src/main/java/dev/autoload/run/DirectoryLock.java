package dev.autoload.run;

import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The operating system's lock on a data directory, which ends with its process. The file holds the holder's pid. */
final class DirectoryLock implements Closeable {
    private static final Duration POLL = Duration.ofMillis(25);

    // Closing any channel to a file drops the whole process's lock on it, so a held file is never opened again.
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path file;
    private final FileChannel channel;

    private DirectoryLock(Path file, FileChannel channel) {
        this.file = file;
        this.channel = channel;
    }

    static DirectoryLock acquire(Path stateFolder, Duration patience, Observer observer) throws IOException {
        Files.createDirectories(stateFolder);
        Path file = stateFolder.toRealPath().resolve("lock");
        long deadline = System.nanoTime() + patience.toNanos();
        while (true) {
            Optional<DirectoryLock> lock = tryAcquire(file);
            if (lock.isPresent()) {
                return lock.get();
            }
            if (System.nanoTime() - deadline >= 0 || observer.wantsStop()) {
                String holder =
                        HELD.contains(file) ? "" : Files.readString(file).strip();
                throw new AutoloadException(
                        ErrorCode.LOCKED,
                        "Another run%s holds this data directory, so nothing was touched. Try again later, or use --wait SECONDS."
                                .formatted(holder.isEmpty() ? "" : " (process " + holder + ")"));
            }
            Pause.of(POLL);
        }
    }

    private static Optional<DirectoryLock> tryAcquire(Path file) throws IOException {
        if (!HELD.add(file)) {
            return Optional.empty();
        }
        FileChannel channel = null;
        boolean locked = false;
        try {
            channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (channel.tryLock() == null) {
                return Optional.empty();
            }
            channel.truncate(0)
                    .write(ByteBuffer.wrap((ProcessHandle.current().pid() + "\n").getBytes(StandardCharsets.UTF_8)));
            locked = true;
            return Optional.of(new DirectoryLock(file, channel));
        } finally {
            if (!locked) {
                if (channel != null) {
                    channel.close();
                }
                HELD.remove(file);
            }
        }
    }

    @Override
    public void close() throws IOException {
        try (channel) {
            channel.truncate(0);
        } finally {
            HELD.remove(file);
        }
    }
}
