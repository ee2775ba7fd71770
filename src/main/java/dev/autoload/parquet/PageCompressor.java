package dev.autoload.parquet;

import io.airlift.compress.snappy.SnappyCompressor;
import java.io.IOException;
import org.xerial.snappy.Snappy;
import org.xerial.snappy.SnappyError;

/**
 * Snappy, in Java at first and natively for large output. The native library is about a quarter faster, but takes some
 * 50 ms to unpack, and cannot be used where the temporary folder forbids execution.
 */
final class PageCompressor {
    private static final long NATIVE_AFTER_BYTES = 8L << 20;

    private final SnappyCompressor inJava = new SnappyCompressor();
    private long bytesSeen;
    private boolean nativeFailed;

    /** Replaces what {@code out} holds. */
    void compress(Bytes page, Bytes out) {
        int room = inJava.maxCompressedLength(page.size());
        out.resize(0);
        out.reserve(room);
        bytesSeen += page.size();
        if (bytesSeen > NATIVE_AFTER_BYTES && !nativeFailed) {
            try {
                out.resize(Snappy.compress(page.array(), 0, page.size(), out.array(), 0));
                return;
            } catch (IOException | LinkageError | SnappyError unavailable) {
                nativeFailed = true;
            }
        }
        out.resize(inJava.compress(page.array(), 0, page.size(), out.array(), 0, room));
    }
}
