package dev.autoload.source.singer;

import dev.autoload.io.BulkInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.function.IORunnable;
import org.jspecify.annotations.Nullable;

/** Reads a running tap's output. The stream also ends when the tap hangs or is to stop. */
final class TapProcess extends BulkInputStream {
    enum Ending {
        EXITED,
        SILENT,
        STOPPED
    }

    private static final byte[] END = new byte[0];
    private static final int CHUNK_BYTES = 64 << 10;
    private static final int CHUNKS_AHEAD = 64;
    private static final long TICK_MILLIS = 100;
    private static final Duration GRACE = Duration.ofSeconds(5);
    private static final Duration QUIET_AFTER_EXIT = Duration.ofSeconds(2);

    private final Process process;
    private final Duration idleTimeout;
    private final BooleanSupplier wantsStop;
    private final BlockingQueue<byte[]> chunks = new ArrayBlockingQueue<>(CHUNKS_AHEAD);
    private final StderrTail errors = new StderrTail();
    private final Thread outputReader;
    private final Thread errorReader;
    private volatile boolean hasLogged;
    private volatile @Nullable IOException pipeFailure;
    private ByteBuffer chunk = ByteBuffer.wrap(END);
    private IORunnable whileIdle = () -> {};
    private boolean isOutputClosed;
    private @Nullable Ending ending;

    /** {@code logged} gets each line of the tap's standard error, on another thread. */
    TapProcess(Process process, Duration idleTimeout, BooleanSupplier wantsStop, Consumer<String> logged)
            throws IOException {
        this.process = process;
        this.idleTimeout = idleTimeout;
        this.wantsStop = wantsStop;
        process.getOutputStream().close();
        outputReader = start("tap-output", this::pumpOutput);
        errorReader = start(
                "tap-errors",
                () -> errors.drain(process.getErrorStream(), line -> {
                    hasLogged = true;
                    logged.accept(line);
                }));
    }

    /** Sets a chore that runs several times a second, inside a read that has to wait. */
    void whileIdle(IORunnable chore) {
        whileIdle = chore;
    }

    private static Thread start(String name, Runnable work) {
        Thread thread = new Thread(work, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    private void pumpOutput() {
        try {
            try (InputStream output = process.getInputStream()) {
                byte[] buffer = new byte[CHUNK_BYTES];
                for (int count = output.read(buffer); count >= 0; count = output.read(buffer)) {
                    chunks.put(Arrays.copyOf(buffer, count));
                }
            } catch (IOException failure) {
                pipeFailure = failure;
            }
            chunks.put(END);
        } catch (InterruptedException closed) {
            // Nobody reads on.
        }
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        try {
            if (!chunk.hasRemaining() && ending == null) {
                ending = awaitChunk();
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            ending = Ending.STOPPED;
        }
        int count = Math.min(length, chunk.remaining());
        chunk.get(target, offset, count);
        return ending == null ? count : -1;
    }

    /** Returns why the output has ended, or null once there is more to read. */
    private @Nullable Ending awaitChunk() throws IOException, InterruptedException {
        // Ticks are counted, so that neither a slow commit nor a suspended machine counts against the tap.
        long silentMillis = 0;
        long millisSinceExit = 0;
        while (!wantsStop.getAsBoolean()) {
            if (isOutputClosed) {
                if (process.waitFor(TICK_MILLIS, TimeUnit.MILLISECONDS)) {
                    return Ending.EXITED;
                }
            } else {
                byte[] next = chunks.poll(TICK_MILLIS, TimeUnit.MILLISECONDS);
                if (next != null && next.length > 0) {
                    chunk = ByteBuffer.wrap(next);
                    return null;
                }
                isOutputClosed = next != null;
                IOException failure = pipeFailure;
                if (isOutputClosed && failure != null) {
                    throw failure;
                }
            }
            whileIdle.run();
            silentMillis = hasLogged ? 0 : silentMillis + TICK_MILLIS;
            hasLogged = false;
            millisSinceExit += process.isAlive() ? 0 : TICK_MILLIS;
            if (millisSinceExit > QUIET_AFTER_EXIT.toMillis()) {
                // A child that it left behind holds the pipe open.
                return Ending.EXITED;
            }
            if (silentMillis > idleTimeout.toMillis() && process.isAlive()) {
                return Ending.SILENT;
            }
        }
        return Ending.STOPPED;
    }

    /** Returns how the tap ended. The stream must have been read to its end. */
    Ending ending() {
        return Objects.requireNonNull(ending);
    }

    int exitCode() {
        return process.exitValue();
    }

    /** Tells whether the tap exited with 0. The stream must have been read to its end. */
    boolean succeeded() {
        return ending == Ending.EXITED && exitCode() == 0;
    }

    /** Returns the tap's last lines of standard error, which are complete once this is closed. */
    StderrTail errors() {
        return errors;
    }

    /** Asks the tap and its children to end, and kills those that do not. */
    @Override
    public void close() {
        List<ProcessHandle> family = Stream.concat(Stream.of(process.toHandle()), process.descendants())
                .toList();
        family.forEach(ProcessHandle::destroy);
        outputReader.interrupt();
        try {
            process.waitFor(GRACE.toMillis(), TimeUnit.MILLISECONDS);
            errorReader.join(10 * TICK_MILLIS);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        } finally {
            family.forEach(ProcessHandle::destroyForcibly);
        }
    }
}
