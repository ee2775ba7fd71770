package dev.autoload.io;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import org.apache.commons.io.function.IOBiFunction;

/** A channel over a file that can be read at any offset. */
public final class ReadOnlyChannel implements SeekableByteChannel {
    private final long size;
    private final IOBiFunction<Long, ByteBuffer, Integer> readAt;
    private final Closeable file;
    private long position;
    private boolean isOpen = true;

    /** @param readAt fills a buffer from an offset inside the file, and returns the count of bytes */
    public ReadOnlyChannel(long size, IOBiFunction<Long, ByteBuffer, Integer> readAt, Closeable file) {
        this.size = size;
        this.readAt = readAt;
        this.file = file;
    }

    @Override
    public int read(ByteBuffer target) throws IOException {
        int count = position >= size ? -1 : readAt.apply(position, target);
        position += Math.max(count, 0);
        return count;
    }

    @Override
    public long position() {
        return position;
    }

    @Override
    public SeekableByteChannel position(long newPosition) {
        position = newPosition;
        return this;
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public int write(ByteBuffer source) {
        throw new NonWritableChannelException();
    }

    @Override
    public SeekableByteChannel truncate(long newSize) {
        throw new NonWritableChannelException();
    }

    @Override
    public boolean isOpen() {
        return isOpen;
    }

    @Override
    public void close() throws IOException {
        isOpen = false;
        file.close();
    }
}
