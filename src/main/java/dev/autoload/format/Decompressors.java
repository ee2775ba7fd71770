package dev.autoload.format;

import com.github.luben.zstd.ZstdDecompressCtx;
import dev.autoload.io.BulkInputStream;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ReadableByteChannel;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;

/** The compression libraries, in a class of their own so that a plain file loads none of them. */
final class Decompressors {
    private static final int BUFFER_BYTES = 1 << 16;

    private Decompressors() {}

    static InputStream open(Compression compression, InputStream stored) throws IOException {
        return switch (compression) {
            case GZIP -> new GzipMembers(new BufferedInputStream(stored, BUFFER_BYTES));
            case BZIP2 -> new BZip2CompressorInputStream(new BufferedInputStream(stored, BUFFER_BYTES), true);
            case ZSTD -> new ZstdFrames(stored);
        };
    }

    /** Reads every frame of a zstd file. The library's own stream can take a cut in a later frame for the end. */
    private static final class ZstdFrames extends BulkInputStream {
        private final ZstdDecompressCtx context = new ZstdDecompressCtx();
        private final ByteBuffer packed =
                ByteBuffer.allocateDirect(BUFFER_BYTES).flip();
        private final ByteBuffer unpacked =
                ByteBuffer.allocateDirect(BUFFER_BYTES).flip();
        private final ReadableByteChannel stored;
        private boolean betweenFrames;

        ZstdFrames(InputStream stored) {
            this.stored = Channels.newChannel(stored);
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            while (!unpacked.hasRemaining()) {
                boolean exhausted = false;
                if (!packed.hasRemaining()) {
                    exhausted = stored.read(packed.clear()) < 0;
                    packed.flip();
                }
                if (exhausted && betweenFrames) {
                    return -1;
                }
                betweenFrames = context.decompressDirectByteBufferStream(unpacked.clear(), packed);
                if (!unpacked.flip().hasRemaining() && exhausted && !betweenFrames) {
                    throw new EOFException("The last frame is cut off");
                }
            }
            int count = Math.min(length, unpacked.remaining());
            unpacked.get(target, offset, count);
            return count;
        }

        @Override
        public void close() throws IOException {
            context.close();
            stored.close();
        }
    }

    /**
     * Reads every member of a gzip file. The JDK's reader takes a damaged later member for the end of the file, and
     * that of Commons Compress refuses the zeros that block devices pad with.
     */
    private static final class GzipMembers extends BulkInputStream {
        private final BufferedInputStream stored;
        private InputStream member;

        GzipMembers(BufferedInputStream stored) throws IOException {
            this.stored = stored;
            this.member = nextMember(stored);
        }

        private static InputStream nextMember(BufferedInputStream stored) throws IOException {
            return new GzipCompressorInputStream(CloseShieldInputStream.wrap(stored));
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            int count = member.read(target, offset, length);
            while (count < 0 && skipPadding()) {
                member.close();
                member = nextMember(stored);
                count = member.read(target, offset, length);
            }
            return count;
        }

        /** Returns whether anything follows. */
        private boolean skipPadding() throws IOException {
            int next;
            do {
                stored.mark(1);
                next = stored.read();
            } while (next == 0);
            stored.reset();
            return next > 0;
        }

        @Override
        public void close() throws IOException {
            try (stored) {
                member.close();
            }
        }
    }
}
