package dev.autoload.format.parquet;

import static dev.autoload.format.typed.TypedErrors.require;

import com.github.luben.zstd.Zstd;
import dev.autoload.format.typed.TypedErrors;
import dev.autoload.parquet.SnappyCodec;
import io.airlift.compress.MalformedInputException;
import io.airlift.compress.lz4.Lz4Decompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.format.CompressionCodec;

/** Decompresses pages, without the Hadoop codecs that the library would configure. */
final class PageCodecs {
    private PageCodecs() {}

    /** Decompresses from {@code start} to the end of {@code stored}, which must give exactly {@code size} bytes. */
    static byte[] decompress(CompressionCodec codec, byte[] stored, int start, int size) throws IOException {
        byte[] page = new byte[size];
        int length = stored.length - start;
        if (size == 0) {
            return page;
        }
        long filled =
                switch (codec) {
                    case UNCOMPRESSED -> {
                        System.arraycopy(stored, start, page, 0, length);
                        yield length;
                    }
                    case SNAPPY -> SnappyCodec.decompress(stored, start, page);
                    case ZSTD -> Zstd.decompressByteArray(page, 0, size, stored, start, length);
                    case GZIP -> gunzip(stored, start, page);
                    case LZ4_RAW -> rawLz4(stored, start, page);
                    case LZ4 -> legacyLz4(stored, start, page);
                    case BROTLI, LZO -> throw TypedErrors.unknownCodec(codec.name());
                };
        require(filled == size, "a page of the stated size");
        return page;
    }

    private static int gunzip(byte[] stored, int start, byte[] page) throws IOException {
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(stored, start, stored.length - start))) {
            int filled = in.readNBytes(page, 0, page.length);
            require(in.read() < 0, "the checksum after the page");
            return filled;
        }
    }

    private static int rawLz4(byte[] stored, int start, byte[] page) {
        return new Lz4Decompressor().decompress(stored, start, stored.length - start, page, 0, page.length);
    }

    // Under this one name Hadoop wrote blocks in frames, and others a bare block.
    private static int legacyLz4(byte[] stored, int start, byte[] page) {
        ByteBuffer in = ByteBuffer.wrap(stored).position(start);
        int filled = 0;
        try {
            while (in.remaining() > 2 * Integer.BYTES) {
                int frameEnd = filled + in.getInt();
                while (filled < frameEnd && in.remaining() > Integer.BYTES) {
                    int length = in.getInt();
                    filled += new Lz4Decompressor()
                            .decompress(stored, in.position(), length, page, filled, page.length - filled);
                    in.position(in.position() + length);
                }
            }
        } catch (MalformedInputException | IllegalArgumentException notFramed) {
            return rawLz4(stored, start, page);
        }
        return filled == page.length ? filled : rawLz4(stored, start, page);
    }
}
