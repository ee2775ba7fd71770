package dev.autoload.format;

import dev.autoload.io.Location;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;

/** Carries a failure of the disk through the archive and XML libraries, which report damage as {@code IOException} too. */
public final class DiskFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final IOException reason;

    public interface Call<T> {
        T call() throws IOException;
    }

    public interface Action {
        void run() throws IOException;
    }

    public DiskFailure(IOException reason) {
        super(reason);
        this.reason = reason;
    }

    public IOException reason() {
        return reason;
    }

    public static <T> T guard(Call<T> call) {
        try {
            return call.call();
        } catch (IOException failure) {
            throw new DiskFailure(failure);
        }
    }

    public static void run(Action action) {
        try {
            action.run();
        } catch (IOException failure) {
            throw new DiskFailure(failure);
        }
    }

    public static InputStream open(Input input) {
        InputStream content = guard(() -> input.open(0));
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
        return new GuardedChannel(guard(location::openChannel));
    }

    private record GuardedChannel(SeekableByteChannel file) implements SeekableByteChannel {
        @Override
        public int read(ByteBuffer target) {
            return guard(() -> file.read(target));
        }

        @Override
        public long position() {
            return guard(file::position);
        }

        @Override
        public SeekableByteChannel position(long offset) throws IOException {
            if (offset > size()) {
                throw new IOException("An offset points past the end of the archive");
            }
            run(() -> file.position(offset));
            return this;
        }

        @Override
        public long size() {
            return guard(file::size);
        }

        @Override
        public int write(ByteBuffer source) {
            throw new NonWritableChannelException();
        }

        @Override
        public SeekableByteChannel truncate(long size) {
            throw new NonWritableChannelException();
        }

        @Override
        public boolean isOpen() {
            return file.isOpen();
        }

        @Override
        public void close() {
            run(file::close);
        }
    }
}
