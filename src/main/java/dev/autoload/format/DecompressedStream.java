package dev.autoload.format;

import dev.autoload.io.BulkInputStream;
import dev.autoload.problem.ErrorCode;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/** Decompresses a file within its limits, and tells damaged data from a failing disk. Closing it closes the file. */
final class DecompressedStream extends BulkInputStream {
    private final InputStream file;
    private final Compression compression;
    private final Limits limits;
    private @Nullable BoundedInputStream compressed;
    private @Nullable InputStream decompressed;
    private long contentBytes;

    DecompressedStream(InputStream file, Compression compression, Limits limits) {
        this.file = file;
        this.compression = compression;
        this.limits = limits;
    }

    long storedBytesRead() {
        return compressed == null ? 0 : compressed.getCount();
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        limits.checkExpansion(contentBytes, storedBytesRead());
        try {
            if (decompressed == null) {
                compressed = BoundedInputStream.builder()
                        .setInputStream(DiskFailure.guarded(file))
                        .setPropagateClose(false)
                        .get();
                decompressed = Decompressors.open(compression, compressed);
            }
            int count = decompressed.read(target, offset, length);
            contentBytes += Math.max(count, 0);
            return count;
        } catch (IOException | RuntimeException failure) {
            DiskFailure.rethrowKnownCause(failure);
            throw ErrorCode.FILE_UNREADABLE.exception(
                    "The " + compression.label() + " data is damaged or cut off. Ask for the file to be sent again.",
                    failure);
        }
    }

    @Override
    public void close() throws IOException {
        try (file) {
            if (decompressed != null) {
                decompressed.close();
            }
        }
    }
}
