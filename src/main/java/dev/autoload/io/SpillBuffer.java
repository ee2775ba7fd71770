package dev.autoload.io;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Holds bytes that are appended and read at random: the first in memory, and the rest in a temporary file. */
public final class SpillBuffer implements Closeable {
    private record Spill(FileChannel file, OutputStream out) {}

    private final int memoryBytes;
    private final @Nullable Path folder;
    private byte[] memory = new byte[0];
    private int inMemory;
    private long size;
    private @Nullable Spill spill;

    /** The file is made in the folder, or for null in the system's temporary one. Unix unlinks it at once. */
    public SpillBuffer(int memoryBytes, @Nullable Path folder) {
        this.memoryBytes = memoryBytes;
        this.folder = folder;
    }

    public long size() {
        return size;
    }

    public void append(byte[] bytes, int length) throws IOException {
        int kept = Math.min(length, memoryBytes - inMemory);
        if (inMemory + kept > memory.length) {
            memory = Arrays.copyOf(memory, Math.min(memoryBytes, 2 * (inMemory + kept)));
        }
        System.arraycopy(bytes, 0, memory, inMemory, kept);
        inMemory += kept;
        size += length;
        if (kept < length) {
            spill().out().write(bytes, kept, length - kept);
        }
    }

    public ByteBuffer read(long start, int length) throws IOException {
        ByteBuffer target = ByteBuffer.allocate(length);
        if (start < inMemory) {
            target.put(memory, (int) start, Math.min(length, inMemory - (int) start));
        }
        while (target.hasRemaining()) {
            spill().out().flush();
            if (spill().file().read(target, start + target.position() - inMemory) < 0) {
                throw new EOFException("A temporary file was cut short");
            }
        }
        return target.flip();
    }

    private Spill spill() throws IOException {
        if (spill == null) {
            Path home = folder == null ? Path.of(System.getProperty("java.io.tmpdir")) : folder;
            if (!Files.isDirectory(home)) {
                Files.createDirectories(home);
            }
            FileChannel file = FileChannel.open(
                    Files.createTempFile(home, ".autoload-spill-", ".tmp"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
            spill = new Spill(file, new BufferedOutputStream(Channels.newOutputStream(file), 1 << 16));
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
