package dev.autoload.format.xlsx;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;

/** The stored workbook. The zip and XML libraries report damage as {@code IOException}, so the disk's is wrapped. */
record DiskChannel(SeekableByteChannel stored, long size) implements SeekableByteChannel {
    /** A fault of the machine, on its way through those libraries. */
    static final class Failure extends RuntimeException {
        private static final long serialVersionUID = 1;

        final IOException reason;

        Failure(IOException reason) {
            super(reason);
            this.reason = reason;
        }
    }

    @Override
    public int read(ByteBuffer target) {
        try {
            return stored.read(target);
        } catch (IOException reason) {
            throw new Failure(reason);
        }
    }

    @Override
    public long position() throws IOException {
        return stored.position();
    }

    @Override
    public SeekableByteChannel position(long offset) throws IOException {
        stored.position(offset);
        return this;
    }

    @Override
    public boolean isOpen() {
        return stored.isOpen();
    }

    @Override
    public void close() throws IOException {
        stored.close();
    }

    @Override
    public SeekableByteChannel truncate(long length) {
        throw new NonWritableChannelException();
    }

    @Override
    public int write(ByteBuffer bytes) {
        throw new NonWritableChannelException();
    }
}
