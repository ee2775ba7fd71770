package dev.autoload.format;

import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * A file's content, decompressed and not buffered. Damaged compressed data is an {@code AutoloadException}; an
 * {@code IOException} always comes from the disk.
 */
public final class ContentStream extends BulkInputStream {
    private final Stored stored;
    private final @Nullable Compression compression;
    private final Limits limits;
    private @Nullable InputStream decompressed;
    private long contentBytes;

    private ContentStream(Stored stored, @Nullable Compression compression, Limits limits) {
        this.stored = stored;
        this.compression = compression;
        this.limits = limits;
    }

    static ContentStream open(Input input, long offset) throws IOException {
        if (offset > 0 && input.isSeekable()) {
            return new ContentStream(new Stored(input.openStored(offset), new byte[0]), null, input.limits());
        }
        InputStream file = input.openStored(0);
        try {
            byte[] magic = file.readNBytes(Compression.MAGIC_BYTES);
            ContentStream content = new ContentStream(new Stored(file, magic), Compression.of(magic), input.limits());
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

    /** How many bytes of the stored file this stream has taken so far. */
    public long storedBytesRead() {
        return stored.count;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        if (length == 0) {
            return 0;
        }
        if (compression == null) {
            return stored.read(target, offset, length);
        }
        int count;
        try {
            if (decompressed == null) {
                decompressed = compression.decompress(stored);
            }
            count = decompressed.read(target, offset, length);
        } catch (IOException | RuntimeException failure) {
            if (stored.failure != null) {
                throw stored.failure;
            }
            throw new AutoloadException(
                    ErrorCode.FILE_UNREADABLE,
                    "The " + compression.label() + " data is damaged or cut off. Ask for the file to be sent again.",
                    failure);
        }
        contentBytes += Math.max(count, 0);
        Expansion.check(contentBytes, stored.count, limits);
        return count;
    }

    @Override
    public void close() throws IOException {
        try (stored) {
            if (decompressed != null) {
                decompressed.close();
            }
        }
    }

    /** Counts the file's bytes, and remembers a failure of the disk, which a decompressor reports as its own. */
    private static final class Stored extends BulkInputStream {
        private final InputStream file;
        private final byte[] alreadyRead;
        private long count;
        private @Nullable IOException failure;

        Stored(InputStream file, byte[] alreadyRead) {
            this.file = file;
            this.alreadyRead = alreadyRead;
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            int taken = 0;
            if (count < alreadyRead.length) {
                taken = Math.min(length, alreadyRead.length - (int) count);
                System.arraycopy(alreadyRead, (int) count, target, offset, taken);
            }
            try {
                int more = taken < length ? file.read(target, offset + taken, length - taken) : 0;
                if (more < 0 && taken == 0) {
                    return -1;
                }
                taken += Math.max(more, 0);
            } catch (IOException diskFailure) {
                failure = diskFailure;
                throw diskFailure;
            }
            count += taken;
            return taken;
        }

        @Override
        public void close() throws IOException {
            file.close();
        }
    }
}
