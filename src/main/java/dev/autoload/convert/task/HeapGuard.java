package dev.autoload.convert.task;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.apache.commons.io.function.IOSupplier;

/**
 * Finds out which file the heap is too small for. The thread that runs out of memory need not be the one that filled it,
 * so a file is blamed only when it fails again while no other is being read in this process.
 */
public final class HeapGuard {
    private static final ReadWriteLock TURNS = new ReentrantReadWriteLock();

    private HeapGuard() {}

    /** Runs beside other readings. Returns nothing when memory ran out, which may be their doing. */
    public static <T> Optional<T> shared(IOSupplier<T> reading) throws IOException {
        return attempt(TURNS.readLock(), reading);
    }

    /** Runs while no other reading does. Returns nothing when the reading needs too much memory. */
    public static <T> Optional<T> alone(IOSupplier<T> reading) throws IOException {
        Optional<T> result = attempt(TURNS.writeLock(), reading);
        if (result.isEmpty() && !attempt(TURNS.writeLock(), HeapGuard::hasRoom).orElse(false)) {
            throw new OutOfMemoryError("The heap is full before any file is read");
        }
        return result;
    }

    private static <T> Optional<T> attempt(Lock turn, IOSupplier<T> reading) throws IOException {
        try {
            turn.lockInterruptibly();
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("The conversion was interrupted");
        }
        try {
            return Optional.of(reading.get());
        } catch (OutOfMemoryError | RuntimeException failure) {
            if (!isLackOfMemory(failure)) {
                throw failure;
            }
            return Optional.empty();
        } finally {
            turn.unlock();
        }
    }

    public static boolean isLackOfMemory(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof OutOfMemoryError) {
                return true;
            }
        }
        return false;
    }

    /** If something else holds most of the heap, any file would fail, and none is to blame. */
    private static boolean hasRoom() {
        System.gc();
        Runtime runtime = Runtime.getRuntime();
        return runtime.totalMemory() - runtime.freeMemory() < runtime.maxMemory() / 4 * 3;
    }
}
