package dev.autoload.format;

import dev.autoload.io.BulkInputStream;
import dev.autoload.io.ReadAheadStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A file's content, decompressed. Damaged compressed data is an {@code AutoloadException}; an
 * {@code IOException} always comes from the disk.
 */
public final class ContentStream extends BulkInputStream {
    private final InputStream content;
    private long contentBytes;

    private ContentStream(InputStream file, @Nullable Compression compression, Limits limits) {
        if (compression == null) {
            this.content = file;
        } else {
            DecompressedStream decompressed = new DecompressedStream(file, compression, limits);
            this.content = new ReadAheadStream(decompressed, decompressed::storedBytesRead);
        }
    }

    static ContentStream open(Input input, long offset) throws IOException {
        if (offset > 0 && input.isSeekable()) {
            return new ContentStream(input.openStored(offset), null, input.limits());
        }
        PushbackInputStream file = new PushbackInputStream(input.openStored(0), Compression.MAGIC_BYTES);
        InputStream opened = file;
        try {
            byte[] magic = file.readNBytes(Compression.MAGIC_BYTES);
            file.unread(magic);
            ContentStream content = new ContentStream(file, Compression.of(magic), input.limits());
            opened = content;
            long left = offset;
            for (long skipped = 1; left > 0 && skipped > 0; left -= skipped) {
                skipped = content.skip(left);
            }
            return content;
        } catch (IOException | RuntimeException failure) {
            opened.close();
            throw failure;
        }
    }

    /** Returns how many bytes of the stored file this stream has taken so far. */
    public long storedBytesRead() {
        return content instanceof ReadAheadStream decompressed ? decompressed.progress() : contentBytes;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        if (length == 0) {
            return 0;
        }
        int count = content.read(target, offset, length);
        contentBytes += Math.max(count, 0);
        return count;
    }

    @Override
    public void close() throws IOException {
        content.close();
    }
}
