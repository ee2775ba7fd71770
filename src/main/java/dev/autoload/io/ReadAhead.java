package dev.autoload.io;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.Queue;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Takes items from a source on a thread of its own, a few ahead of the one thread that asks for them. Nobody else may
 * use the source until this is closed.
 */
public final class ReadAhead<T> implements AutoCloseable {
    public interface Source<T> {
        /** Returns null at the end. */
        @Nullable
        T next() throws IOException;
    }

    private final Queue<T> ready = new ArrayDeque<>();
    private final int mostReady;
    private final Thread thread;
    private boolean hasEnded;
    private boolean isClosed;
    private @Nullable Throwable failure;

    private ReadAhead(String threadName, int mostReady, Source<T> source) {
        this.mostReady = mostReady;
        this.thread = new Thread(() -> drain(source), threadName);
    }

    /** The source is asked for an item only while fewer than {@code mostReady} wait. */
    public static <T> ReadAhead<T> start(String threadName, int mostReady, Source<T> source) {
        ReadAhead<T> ahead = new ReadAhead<>(threadName, mostReady, source);
        ahead.thread.setDaemon(true);
        ahead.thread.start();
        return ahead;
    }

    /** Returns the next item, or null at the end. What the source threw is thrown here, after the items before it. */
    public synchronized @Nullable T next() throws IOException {
        try {
            while (ready.isEmpty() && !hasEnded) {
                wait();
            }
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("The reading was interrupted");
        }
        if (ready.isEmpty() && failure != null) {
            // A source throws nothing that this method does not declare.
            throw ExceptionUtils.asRuntimeException(failure);
        }
        // Waking the thread for every item would cost more than a short item takes.
        if (ready.size() == mostReady / 2 + 1) {
            notifyAll();
        }
        return ready.poll();
    }

    /** Returns when the thread has ended, which it does after the item that it is working on. */
    @Override
    public void close() {
        synchronized (this) {
            isClosed = true;
            notifyAll();
        }
        boolean wasInterrupted = false;
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException interrupt) {
                wasInterrupted = true;
            }
        }
        if (wasInterrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private void drain(Source<T> source) {
        try {
            T item = source.next();
            while (item != null && handOver(item)) {
                item = source.next();
            }
            end(null);
        } catch (IOException | InterruptedException | RuntimeException | Error thrown) {
            end(thrown);
        }
    }

    /** Waits until there is room for another item, and returns whether one is still wanted. */
    private synchronized boolean handOver(T item) throws InterruptedException {
        ready.add(item);
        notifyAll();
        while (ready.size() >= mostReady && !isClosed) {
            wait();
        }
        return !isClosed;
    }

    private synchronized void end(@Nullable Throwable thrown) {
        failure = thrown;
        hasEnded = true;
        notifyAll();
    }
}
