package dev.autoload.format;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;

/** The compression libraries, in a class of their own so that a plain file loads none of them. */
final class Decompressors {
    private static final int BUFFER_BYTES = 1 << 16;

    private Decompressors() {}

    static InputStream gzip(InputStream stored) throws IOException {
        return new GzipMembers(new BufferedInputStream(stored, BUFFER_BYTES));
    }

    static InputStream bzip2(InputStream stored) throws IOException {
        return new BZip2CompressorInputStream(new BufferedInputStream(stored, BUFFER_BYTES), true);
    }

    static InputStream zstd(InputStream stored) throws IOException {
        return new ZstdInputStreamNoFinalizer(stored);
    }

    /**
     * Every member of a gzip file. The JDK's reader takes a damaged later member for the end of the file, and that of
     * commons-compress refuses the zeros that block devices pad with.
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
