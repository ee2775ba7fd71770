package dev.autoload.format;

import dev.autoload.io.BulkInputStream;
import dev.autoload.io.Location;
import dev.autoload.io.ReadOnlyChannel;
import dev.autoload.problem.AutoloadException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.channels.SeekableByteChannel;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.function.IOSupplier;

/**
 * Carries a failure of the disk through a library that reports damaged content as {@code IOException} too. The two
 * must be told apart, since a damaged file fails, while a file on a failing disk waits for the next run.
 */
public final class DiskFailure extends RuntimeException {
    private final IOException reason;

    public DiskFailure(IOException reason) {
        super(reason);
        this.reason = reason;
    }

    public IOException reason() {
        return reason;
    }

    /** Throws the disk's failure, an interrupt or a refusal of the file, if the library's exception was caused by one. */
    public static void rethrowKnownCause(Throwable failure) throws IOException {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof AutoloadException refusal) {
                throw refusal;
            }
            if (cause instanceof InterruptedIOException interrupt) {
                throw interrupt;
            }
            if (cause instanceof DiskFailure disk) {
                throw disk.reason;
            }
        }
    }

    public static <T> T guard(IOSupplier<T> call) {
        try {
            return call.get();
        } catch (IOException failure) {
            throw new DiskFailure(failure);
        }
    }

    public static void run(IORunnable action) {
        try {
            action.run();
        } catch (IOException failure) {
            throw new DiskFailure(failure);
        }
    }

    public static InputStream open(Input input) {
        return guarded(guard(() -> input.open(0)));
    }

    public static InputStream guarded(InputStream content) {
        return new BulkInputStream() {
            @Override
            public int read(byte[] target, int offset, int length) {
                return guard(() -> content.read(target, offset, length));
            }

            @Override
            public void close() {
                run(content::close);
            }
        };
    }

    public static SeekableByteChannel openChannel(Location location) {
        long size = guard(location::size);
        SeekableByteChannel file = guard(location::openChannel);
        return new ReadOnlyChannel(
                size, (offset, target) -> guard(() -> file.position(offset).read(target)), () -> run(file::close));
    }
}
