package dev.autoload.format.parquet;

import static dev.autoload.format.typed.TypedErrors.require;

import com.github.luben.zstd.Zstd;
import dev.autoload.format.BulkInputStream;
import dev.autoload.format.DiskFailure;
import dev.autoload.format.Limits;
import dev.autoload.format.typed.TypedErrors;
import dev.autoload.parquet.SnappyCodec;
import io.airlift.compress.MalformedInputException;
import io.airlift.compress.lz4.Lz4Decompressor;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.util.zip.CRC32;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.apache.parquet.io.ParquetDecodingException;
import org.jspecify.annotations.Nullable;

/** Streams the pages of a column chunk. The library's file reader would hold a whole row group, of any size. */
final class ChunkPages implements PageReader {
    private static final int HEADER_BUFFER_BYTES = 1024;

    private final ColumnMetaData chunk;
    private final Limits limits;
    private final InputStream in;
    private @Nullable DictionaryPage dictionary;
    private @Nullable PageHeader firstHeader;
    private long valuesLeft;

    ChunkPages(SeekableByteChannel file, RowGroup group, int column, Limits limits) throws IOException {
        this.chunk = group.getColumns().get(column).getMeta_data();
        this.limits = limits;
        this.valuesLeft = chunk.getNum_values();
        long dictionaryAt = chunk.getDictionary_page_offset();
        long dataAt = chunk.getData_page_offset();
        long start = dictionaryAt > 0 && (dictionaryAt < dataAt || dataAt == 0) ? dictionaryAt : dataAt;
        require(start > 0 && start < DiskFailure.guard(file::size), "a chunk inside the file");
        this.in = new BufferedInputStream(new SharedFile(file, start), HEADER_BUFFER_BYTES);
        PageHeader header = Util.readPageHeader(in);
        if (header.getType() == PageType.DICTIONARY_PAGE) {
            int entries = header.getDictionary_page_header().getNum_values();
            require(entries <= header.getUncompressed_page_size() * (long) Byte.SIZE, "room for the dictionary");
            dictionary = new DictionaryPage(
                    expand(header, stored(header), 0),
                    entries,
                    encoding(header.getDictionary_page_header().getEncoding()));
        } else {
            firstHeader = header;
        }
    }

    @Override
    public @Nullable DictionaryPage readDictionaryPage() {
        return dictionary;
    }

    @Override
    public long getTotalValueCount() {
        return chunk.getNum_values();
    }

    @Override
    public DataPage readPage() {
        try {
            while (true) {
                PageHeader header = firstHeader == null ? Util.readPageHeader(in) : firstHeader;
                firstHeader = null;
                byte[] stored = stored(header);
                if (header.getType() != PageType.INDEX_PAGE) {
                    DataPage page = header.getType() == PageType.DATA_PAGE
                            ? version1(header, stored)
                            : version2(header, stored);
                    valuesLeft -= page.getValueCount();
                    require(page.getValueCount() >= 0 && valuesLeft >= 0, "pages that add up to the chunk");
                    if (page.getValueCount() > 0) {
                        return page;
                    }
                }
            }
        } catch (IOException damage) {
            throw new ParquetDecodingException(damage);
        }
    }

    private DataPage version1(PageHeader header, byte[] stored) throws IOException {
        DataPageHeader page = header.getData_page_header();
        return new DataPageV1(
                expand(header, stored, 0),
                page.getNum_values(),
                header.getUncompressed_page_size(),
                null,
                encoding(page.getRepetition_level_encoding()),
                encoding(page.getDefinition_level_encoding()),
                encoding(page.getEncoding()));
    }

    private DataPage version2(PageHeader header, byte[] stored) throws IOException {
        DataPageHeaderV2 page = header.getData_page_header_v2();
        int repetitions = page.getRepetition_levels_byte_length();
        int levels = repetitions + page.getDefinition_levels_byte_length();
        require(repetitions >= 0 && repetitions <= levels && levels <= stored.length, "levels inside the page");
        return DataPageV2.uncompressed(
                page.getNum_rows(),
                page.getNum_nulls(),
                page.getNum_values(),
                BytesInput.from(stored, 0, repetitions),
                BytesInput.from(stored, repetitions, levels - repetitions),
                encoding(page.getEncoding()),
                page.isIs_compressed()
                        ? expand(header, stored, levels)
                        : BytesInput.from(stored, levels, stored.length - levels),
                null);
    }

    private byte[] stored(PageHeader header) throws IOException {
        byte[] stored = in.readNBytes(TypedErrors.checkBlock(header.getCompressed_page_size(), limits));
        require(stored.length == header.getCompressed_page_size(), "a whole page");
        if (header.isSetCrc()) {
            CRC32 checksum = new CRC32();
            checksum.update(stored);
            require((int) checksum.getValue() == header.getCrc(), "a page that matches its checksum");
        }
        return stored;
    }

    private static Encoding encoding(org.apache.parquet.format.Encoding stated) {
        return Encoding.valueOf(stated.name());
    }

    /** Decompresses the page from {@code start} on, without the Hadoop codecs that the library would configure. */
    private BytesInput expand(PageHeader header, byte[] stored, int start) throws IOException {
        int size = TypedErrors.checkBlock((long) header.getUncompressed_page_size() - start, limits);
        CompressionCodec codec = chunk.getCodec();
        byte[] page = new byte[size];
        int length = stored.length - start;
        if (size == 0) {
            return BytesInput.from(page);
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
        return BytesInput.from(page);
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

    /** Keeps its own place in a channel that all columns share. */
    private static final class SharedFile extends BulkInputStream {
        private final SeekableByteChannel file;
        private long position;

        SharedFile(SeekableByteChannel file, long position) {
            this.file = file;
            this.position = position;
        }

        @Override
        public int read(byte[] target, int offset, int length) {
            int count = DiskFailure.guard(() -> file.position(position).read(ByteBuffer.wrap(target, offset, length)));
            position += Math.max(count, 0);
            return count;
        }
    }
}
