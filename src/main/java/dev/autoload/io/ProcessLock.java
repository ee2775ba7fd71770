package dev.autoload.io;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** The operating system's lock on a file, which ends with its process. The path must be the file's real one. */
public record ProcessLock(Path file, FileChannel channel) implements Closeable {
    // Closing any channel to a file drops the whole process's lock on it, so a held file is never opened again.
    private static final Set<Path> HELD = new HashSet<>();

    /** Returns nothing while this process or another holds the lock. */
    public static synchronized Optional<ProcessLock> tryAcquire(Path file) throws IOException {
        if (HELD.contains(file)) {
            return Optional.empty();
        }
        FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        try {
            if (channel.tryLock() == null) {
                return Optional.empty();
            }
            HELD.add(file);
            return Optional.of(new ProcessLock(file, channel));
        } catch (IOException noLocks) {
            throw new IOException(file + ": " + noLocks.getMessage(), noLocks);
        } finally {
            if (!HELD.contains(file)) {
                channel.close();
            }
        }
    }

    /** Returns the process id that the holder wrote into the file, or an empty text. */
    public static synchronized String holderOf(Path file) throws IOException {
        return HELD.contains(file)
                ? Long.toString(ProcessHandle.current().pid())
                : Location.of(file).readText().strip();
    }

    @Override
    public void close() throws IOException {
        synchronized (ProcessLock.class) {
            HELD.remove(file);
            channel.close();
        }
    }
}
