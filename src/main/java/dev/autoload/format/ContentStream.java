package dev.autoload.format;

import dev.autoload.problem.ErrorCode;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A file's content, decompressed and not buffered. Damaged compressed data is an {@code AutoloadException}; an
 * {@code IOException} always comes from the disk.
 */
public final class ContentStream extends BulkInputStream {
    private final InputStream file;
    private final @Nullable Compression compression;
    private final Limits limits;
    private @Nullable BoundedInputStream compressed;
    private @Nullable InputStream decompressed;
    private long contentBytes;

    private ContentStream(InputStream file, @Nullable Compression compression, Limits limits) {
        this.file = file;
        this.compression = compression;
        this.limits = limits;
    }

    static ContentStream open(Input input, long offset) throws IOException {
        if (offset > 0 && input.isSeekable()) {
            return new ContentStream(input.openStored(offset), null, input.limits());
        }
        PushbackInputStream file = new PushbackInputStream(input.openStored(0), Compression.MAGIC_BYTES);
        try {
            byte[] magic = file.readNBytes(Compression.MAGIC_BYTES);
            file.unread(magic);
            ContentStream content = new ContentStream(file, Compression.of(magic), input.limits());
            long left = offset;
            for (long skipped = 1; left > 0 && skipped > 0; left -= skipped) {
                skipped = content.skip(left);
            }
            return content;
        } catch (IOException | RuntimeException failure) {
            file.close();
            throw failure;
        }
    }

    /** Returns how many bytes of the stored file this stream has taken so far. */
    public long storedBytesRead() {
        return compressed == null ? contentBytes : compressed.getCount();
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        if (length == 0) {
            return 0;
        }
        int count = compression == null
                ? file.read(target, offset, length)
                : decompress(compression, target, offset, length);
        contentBytes += Math.max(count, 0);

        return count;
    }

    private int decompress(Compression method, byte[] target, int offset, int length) throws IOException {
        limits.checkExpansion(contentBytes, storedBytesRead());
        try {
            if (decompressed == null) {
                compressed = BoundedInputStream.builder()
                        .setInputStream(DiskFailure.guarded(file))
                        .setPropagateClose(false)
                        .get();
                decompressed = Decompressors.open(method, compressed);
            }
            return decompressed.read(target, offset, length);
        } catch (IOException | RuntimeException failure) {
            DiskFailure.rethrowKnownCause(failure);
            throw ErrorCode.FILE_UNREADABLE.exception(
                    "The " + method.label() + " data is damaged or cut off. Ask for the file to be sent again.",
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
