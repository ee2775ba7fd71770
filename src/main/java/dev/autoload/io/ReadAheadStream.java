package dev.autoload.io;

import java.io.IOException;
import java.io.InputStream;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.LongSupplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads a costly stream, such as one that decompresses, on a second thread. That thread starts only after the first
 * megabyte, since most streams are opened just for their heads. Closing this ends the thread and closes the source.
 */
public final class ReadAheadStream extends BulkInputStream {
    private static final int HEAD_BYTES = 1 << 20;
    private static final int CHUNK_BYTES = 1 << 18;
    private static final int CHUNKS_AHEAD = 16;

    /** @param failure what the source threw after these bytes */
    private record Chunk(
            byte[] bytes,
            int length,
            long progress,
            @Nullable Throwable failure) {}

    private final InputStream source;
    private final LongSupplier sourceProgress;
    private final Queue<byte[]> spareBuffers = new ConcurrentLinkedQueue<>();
    private @Nullable ReadAhead<Chunk> ahead;
    private @Nullable Chunk chunk;
    private int position;
    private long headBytesRead;
    /** Only the second thread uses this. */
    private boolean sourceHasEnded;

    /** @param sourceProgress is asked only by the thread that reads the source */
    public ReadAheadStream(InputStream source, LongSupplier sourceProgress) {
        this.source = source;
        this.sourceProgress = sourceProgress;
    }

    /** Returns the source's progress as it was when the source gave the bytes that are now being read. */
    public long progress() {
        return chunk == null ? sourceProgress.getAsLong() : chunk.progress();
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        if (length == 0) {
            return 0;
        }
        if (headBytesRead < HEAD_BYTES) {
            int count = source.read(target, offset, length);
            headBytesRead += Math.max(count, 0);
            return count;
        }
        Chunk current = chunkWithBytes();
        if (current == null) {
            return -1;
        }
        int count = Math.min(length, current.length() - position);
        System.arraycopy(current.bytes(), position, target, offset, count);
        position += count;
        return count;
    }

    private @Nullable Chunk chunkWithBytes() throws IOException {
        if (ahead == null) {
            chunk = new Chunk(new byte[CHUNK_BYTES], 0, progress(), null);
            ahead = ReadAhead.start("read-ahead", CHUNKS_AHEAD, this::readChunk);
        }
        while (chunk != null && position == chunk.length()) {
            if (chunk.failure() != null) {
                // The source throws nothing that this method does not declare.
                throw ExceptionUtils.asRuntimeException(chunk.failure());
            }
            Chunk next = ahead.next();
            if (next == null) {
                return null;
            }
            spareBuffers.add(chunk.bytes());
            chunk = next;
            position = 0;
        }
        return chunk;
    }

    private @Nullable Chunk readChunk() {
        if (sourceHasEnded) {
            return null;
        }
        byte[] spare = spareBuffers.poll();
        byte[] bytes = spare == null ? new byte[CHUNK_BYTES] : spare;
        int length = 0;
        Throwable failure = null;
        try {
            while (length < bytes.length && !sourceHasEnded) {
                int count = source.read(bytes, length, bytes.length - length);
                sourceHasEnded = count < 0;
                length += Math.max(count, 0);
            }
        } catch (IOException | RuntimeException thrown) {
            sourceHasEnded = true;
            failure = thrown;
        }
        return new Chunk(bytes, length, sourceProgress.getAsLong(), failure);
    }

    @Override
    public void close() throws IOException {
        if (ahead != null) {
            ahead.close();
        }
        source.close();
    }
}
