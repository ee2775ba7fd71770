package dev.autoload.parquet;

import dev.autoload.io.Scratch;
import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.xerial.snappy.Snappy;
import org.xerial.snappy.SnappyError;
import org.xerial.snappy.SnappyLoader;

/**
 * Compresses with the native Snappy, which is quicker, and otherwise in Java: the native one must first be unpacked
 * into a folder that allows execution, which a small load is better off without. It is not thread-safe.
 */
public final class SnappyCodec {
    static final int WORTH_UNPACKING_BYTES = 1 << 20;

    private static final int SAMPLE_BYTES = 1 << 13;
    private static final int LEAST_SAMPLED_BYTES = 16 * SAMPLE_BYTES;
    /** Compression must save one part in this many. */
    private static final int LEAST_SAVED_PART = 8;

    private static final int LONGEST_LITERAL = 1 << 16;
    private static final int LITERAL_WITH_TWO_BYTE_LENGTH = 61 << 2;

    private static volatile boolean isUnpacked;

    private final SnappyCompressor inJava = new SnappyCompressor();
    private long bytesSeen;

    /** Decompresses a slice into at most the first {@code size} bytes of the page, and returns how many it filled. */
    public static int decompress(byte[] stored, int start, int length, byte[] page, int size) throws IOException {
        Objects.checkFromIndexSize(start, length, stored.length);
        Objects.checkFromIndexSize(0, size, page.length);
        return decompress(stored, start, length, page, size, size >= WORTH_UNPACKING_BYTES / 8 && Native.IS_LOADED);
    }

    /** Decompresses a page that has passed its checksum. */
    void decompress(byte[] stored, int storedSize, byte[] page, int size) throws IOException {
        bytesSeen += size;
        decompress(stored, 0, storedSize, page, size, usesNative());
    }

    private static int decompress(byte[] stored, int start, int length, byte[] page, int size, boolean mayBeNative)
            throws IOException {
        // The native code trusts the target to have room for the length that the data states.
        return mayBeNative && length > Integer.BYTES && Snappy.uncompressedLength(stored, start, length) == size
                ? Snappy.uncompress(stored, start, length, page, 0)
                : new SnappyDecompressor().decompress(stored, start, length, page, 0, size);
    }

    /** Replaces what {@code target} holds. A large source that would hardly shrink, such as a page of ids, is stored as it is. */
    void compress(Bytes source, Bytes target) {
        bytesSeen += source.size();
        if (source.size() >= LEAST_SAMPLED_BYTES) {
            compress(source.array(), source.size() / 2, SAMPLE_BYTES, target);
            if (target.size() > SAMPLE_BYTES - SAMPLE_BYTES / LEAST_SAVED_PART) {
                storeAsLiteral(source, target);
                return;
            }
        }
        compress(source.array(), 0, source.size(), target);
    }

    private void compress(byte[] source, int start, int length, Bytes target) {
        int room = inJava.maxCompressedLength(length);
        target.resize(0);
        target.reserve(room);
        try {
            target.resize(
                    usesNative()
                            ? Snappy.compress(source, start, length, target.array(), 0)
                            : inJava.compress(source, start, length, target.array(), 0, room));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Each literal is as long as those of Snappy's own compressor can be, so every reader takes it. */
    private static void storeAsLiteral(Bytes source, Bytes target) {
        target.resize(0);
        target.putVarInt(source.size());
        for (int at = 0; at < source.size(); at += LONGEST_LITERAL) {
            int length = Math.min(LONGEST_LITERAL, source.size() - at);
            target.putTagged(LITERAL_WITH_TWO_BYTE_LENGTH, length - 1, Short.BYTES);
            target.put(source.array(), at, length);
        }
    }

    private boolean usesNative() {
        return (isUnpacked || bytesSeen >= WORTH_UNPACKING_BYTES) && Native.IS_LOADED;
    }

    private static final class Native {
        static final boolean IS_LOADED = load();

        private static boolean load() {
            // Snappy asks the thread's class loader for a settings file, and the search would open every jar.
            Thread thread = Thread.currentThread();
            ClassLoader usual = thread.getContextClassLoader();
            thread.setContextClassLoader(ClassLoader.getPlatformClassLoader());
            try {
                // There the library is cleared away even after a kill.
                String folder = Scratch.folder().toString();
                System.getProperties().putIfAbsent(SnappyLoader.KEY_SNAPPY_TEMPDIR, folder);
                isUnpacked = Snappy.maxCompressedLength(1) > 0;
                return isUnpacked;
            } catch (LinkageError | SnappyError | UncheckedIOException notOnThisMachine) {
                return false;
            } finally {
                thread.setContextClassLoader(usual);
            }
        }
    }
}
