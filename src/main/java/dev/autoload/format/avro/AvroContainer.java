package dev.autoload.format.avro;

import static dev.autoload.format.typed.TypedErrors.require;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.ZstdInputStream;
import dev.autoload.format.ContentStream;
import dev.autoload.format.DiskFailure;
import dev.autoload.format.Input;
import dev.autoload.format.Limits;
import dev.autoload.format.typed.RecordBuilder;
import dev.autoload.format.typed.TypedErrors;
import io.airlift.compress.snappy.SnappyDecompressor;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.CRC32;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.deflate.DeflateCompressorInputStream;
import org.apache.commons.compress.compressors.deflate.DeflateParameters;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;
import org.jspecify.annotations.Nullable;

/** The header and blocks of a container. The library's reader takes a block that was cut off for the end of the file. */
final class AvroContainer implements Closeable {
    private final ContentStream content;
    private final InputStream in;
    private final BinaryDecoder numbers;
    private final Limits limits;
    private final Map<String, String> properties = new HashMap<>();
    private final byte[] marker;
    private final Schema schema;

    record Block(long recordCount, byte[] bytes) {}

    private AvroContainer(ContentStream content, Limits limits) throws IOException {
        this.content = content;
        this.limits = limits;
        this.in = new BufferedInputStream(DiskFailure.guarded(content));
        this.numbers = DecoderFactory.get().directBinaryDecoder(in, null);
        require(Arrays.equals(in.readNBytes(DataFileConstants.MAGIC.length), DataFileConstants.MAGIC), "Avro's mark");
        for (long left = numbers.readMapStart(); left > 0; left = left > 1 ? left - 1 : numbers.mapNext()) {
            properties.put(new String(readSized(), UTF_8), new String(readSized(), UTF_8));
        }
        this.marker = readExactly(DataFileConstants.SYNC_SIZE);
        this.schema = new Schema.Parser(NameValidator.NO_VALIDATION)
                .setValidateDefaults(false)
                .parse(properties.getOrDefault(DataFileConstants.SCHEMA, ""));
    }

    static AvroContainer open(Input input) throws IOException {
        ContentStream content = input.open(0);
        try {
            return TypedErrors.decode(AvroFormat.NAME, () -> new AvroContainer(content, input.limits()));
        } catch (IOException | RuntimeException failure) {
            content.close();
            throw failure;
        }
    }

    Schema schema() {
        return schema;
    }

    boolean usesJulianCalendar() {
        return RecordBuilder.usesJulianCalendar(properties);
    }

    long storedBytesRead() {
        return content.storedBytesRead();
    }

    /** Returns the next block, decompressed, or null at the end of the file. */
    @Nullable
    Block next() throws IOException {
        in.mark(1);
        if (in.read() < 0) {
            return null;
        }
        in.reset();
        long count = numbers.readLong();
        byte[] stored = readSized();
        require(count >= 0 && Arrays.equals(readExactly(marker.length), marker), "the marker after a block");
        return new Block(count, decompress(stored));
    }

    @Override
    public void close() throws IOException {
        content.close();
    }

    private byte[] readSized() throws IOException {
        long length = numbers.readLong();
        require(length >= 0, "a length");
        // Read before the limit is checked, so that a damaged length is reported as damage.
        byte[] bytes = readExactly((int) Math.min(length, TypedErrors.largestBlock(limits)));
        TypedErrors.checkBlock(length, limits);
        return bytes;
    }

    private byte[] readExactly(int length) throws IOException {
        byte[] bytes = in.readNBytes(length);
        require(bytes.length == length, "more bytes");
        return bytes;
    }

    private byte[] decompress(byte[] stored) throws IOException {
        String codec = properties.getOrDefault(DataFileConstants.CODEC, DataFileConstants.NULL_CODEC);
        InputStream packed = new ByteArrayInputStream(stored);
        return switch (codec) {
            case DataFileConstants.NULL_CODEC -> stored;
            case DataFileConstants.SNAPPY_CODEC -> unsnap(stored);
            case DataFileConstants.DEFLATE_CODEC -> {
                DeflateParameters bare = new DeflateParameters();
                bare.setWithZlibHeader(false);
                yield drain(new DeflateCompressorInputStream(packed, bare));
            }
            case DataFileConstants.ZSTANDARD_CODEC -> drain(new ZstdInputStream(packed));
            case DataFileConstants.BZIP2_CODEC -> drain(new BZip2CompressorInputStream(packed));
            case DataFileConstants.XZ_CODEC -> drain(new XZCompressorInputStream(packed));
            default -> throw TypedErrors.unknownCodec(codec);
        };
    }

    private byte[] drain(InputStream decompressed) throws IOException {
        try (decompressed) {
            byte[] bytes = decompressed.readNBytes(TypedErrors.largestBlock(limits) + 1);
            TypedErrors.checkBlock(bytes.length, limits);
            return bytes;
        }
    }

    private byte[] unsnap(byte[] stored) {
        int length = stored.length - Integer.BYTES;
        byte[] bytes = new byte[TypedErrors.checkBlock(SnappyDecompressor.getUncompressedLength(stored, 0), limits)];
        new SnappyDecompressor().decompress(stored, 0, length, bytes, 0, bytes.length);
        CRC32 checksum = new CRC32();
        checksum.update(bytes);
        require(
                (int) checksum.getValue() == ByteBuffer.wrap(stored).getInt(length),
                "a block that matches its checksum");
        return bytes;
    }
}
