package dev.autoload.format.xlsx;

import dev.autoload.format.DiskFailure;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Holds bytes that are appended and read at random: the first in memory, and the rest in a temporary file. */
final class SpillBuffer implements Closeable {
    static final int MEMORY_BYTES = 8 << 20;

    private static final int PENDING_BYTES = 1 << 16;

    private byte[] memory = new byte[0];
    private int inMemory;
    private long size;
    private @Nullable Spill spill;

    private record Spill(FileChannel file, ByteBuffer pending) {
        void flush() throws IOException {
            pending.flip();
            while (pending.hasRemaining()) {
                file.write(pending);
            }
            pending.clear();
        }
    }

    long size() {
        return size;
    }

    void append(byte[] bytes) {
        int kept = Math.min(bytes.length, MEMORY_BYTES - inMemory);
        if (inMemory + kept > memory.length) {
            memory = Arrays.copyOf(memory, Math.min(MEMORY_BYTES, 2 * (inMemory + kept)));
        }
        System.arraycopy(bytes, 0, memory, inMemory, kept);
        inMemory += kept;
        size += bytes.length;
        try {
            for (int at = kept; at < bytes.length; ) {
                ByteBuffer pending = spill().pending();
                int count = Math.min(bytes.length - at, pending.remaining());
                pending.put(bytes, at, count);
                at += count;
                if (!pending.hasRemaining()) {
                    spill().flush();
                }
            }
        } catch (IOException failure) {
            throw new DiskFailure(failure);
        }
    }

    byte[] read(long start, int length) {
        ByteBuffer target = ByteBuffer.allocate(length);
        if (start < inMemory) {
            target.put(memory, (int) start, Math.min(length, inMemory - (int) start));
        }
        try {
            while (target.hasRemaining()) {
                spill().flush();
                if (spill().file().read(target, start + target.position() - inMemory) < 0) {
                    throw new EOFException("A temporary file was cut short");
                }
            }
        } catch (IOException failure) {
            throw new DiskFailure(failure);
        }
        return target.array();
    }

    private Spill spill() throws IOException {
        if (spill == null) {
            FileChannel file = FileChannel.open(
                    Files.createTempFile("autoload-", ".strings"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
            spill = new Spill(file, ByteBuffer.allocate(PENDING_BYTES));
        }
        return spill;
    }

    @Override
    public void close() throws IOException {
        if (spill != null) {
            spill.file().close();
        }
    }
}
