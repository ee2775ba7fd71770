package dev.autoload.format.parquet;

import static dev.autoload.format.typed.TypedErrors.require;

import com.github.luben.zstd.Zstd;
import dev.autoload.format.DiskFailure;
import dev.autoload.format.Limits;
import dev.autoload.format.typed.TypedErrors;
import dev.autoload.io.BulkInputStream;
import dev.autoload.parquet.SnappyCodec;
import dev.autoload.parquet.StoredPage;
import io.airlift.compress.MalformedInputException;
import io.airlift.compress.lz4.Lz4Decompressor;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.input.BoundedInputStream;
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

    static final int MOST_LISTED_PAGES = 1_000;

    private final ColumnMetaData chunk;
    private final Limits limits;
    private final BoundedInputStream in;
    private @Nullable DictionaryPage dictionary;
    private @Nullable PageHeader firstHeader;
    private final PageBuffer storedBuffer;
    private final PageBuffer pageBuffer;
    private final List<StoredPage> pagesRead = new ArrayList<>();
    private final boolean listsPages;
    private final long start;
    private final long fileBytes;
    private long valuesLeft;

    ChunkPages(SeekableByteChannel file, RowGroup group, int column, Limits limits) throws IOException {
        this(file, group, column, limits, PageBuffer.NEVER_REUSED, PageBuffer.NEVER_REUSED);
    }

    /** With buffers that are reused, a page is valid only until the next is read, and {@link #pagesRead} lists them. */
    ChunkPages(
            SeekableByteChannel file,
            RowGroup group,
            int column,
            Limits limits,
            PageBuffer storedBuffer,
            PageBuffer pageBuffer)
            throws IOException {
        this.storedBuffer = storedBuffer;
        this.pageBuffer = pageBuffer;
        this.listsPages = pageBuffer.isReused();
        this.chunk = group.getColumns().get(column).getMeta_data();
        this.limits = limits;
        this.valuesLeft = chunk.getNum_values();
        long dictionaryAt = chunk.getDictionary_page_offset();
        long dataAt = chunk.getData_page_offset();
        this.start = dictionaryAt > 0 && (dictionaryAt < dataAt || dataAt == 0) ? dictionaryAt : dataAt;
        this.fileBytes = DiskFailure.guard(file::size);
        require(start > 0 && start < fileBytes, "a chunk inside the file");
        this.in = BoundedInputStream.builder()
                .setInputStream(new BufferedInputStream(new SharedFile(file, start), HEADER_BUFFER_BYTES))
                .get();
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

    /** Returns the pages so far, or only the first {@value #MOST_LISTED_PAGES} of a chunk that has more. */
    List<StoredPage> pagesRead() {
        return pagesRead;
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
        require(
                repetitions >= 0 && repetitions <= levels && levels <= header.getCompressed_page_size(),
                "levels inside the page");
        return DataPageV2.uncompressed(
                page.getNum_rows(),
                page.getNum_nulls(),
                page.getNum_values(),
                BytesInput.from(stored, 0, repetitions),
                BytesInput.from(stored, repetitions, levels - repetitions),
                encoding(page.getEncoding()),
                page.isIs_compressed()
                        ? expand(header, stored, levels)
                        : BytesInput.from(stored, levels, header.getCompressed_page_size() - levels),
                null);
    }

    private byte[] stored(PageHeader header) throws IOException {
        int size = TypedErrors.checkBlock(header.getCompressed_page_size(), limits);
        long offset = start + in.getCount();
        // The size is checked against the file first, so that a damaged header cannot claim much memory.
        require(size <= fileBytes - offset, "a whole page");
        byte[] stored = storedBuffer.withRoomFor(size);
        require(in.readNBytes(stored, 0, size) == size, "a whole page");
        if (listsPages && pagesRead.size() < MOST_LISTED_PAGES) {
            pagesRead.add(new StoredPage(header, offset));
        }
        if (header.isSetCrc()) {
            CRC32 checksum = new CRC32();
            checksum.update(stored, 0, size);
            require((int) checksum.getValue() == header.getCrc(), "a page that matches its checksum");
        }
        return stored;
    }

    private static Encoding encoding(org.apache.parquet.format.Encoding stated) {
        return Encoding.valueOf(stated.name());
    }

    /** Decompresses the page from {@code from} on, without the Hadoop codecs that the library would configure. */
    private BytesInput expand(PageHeader header, byte[] stored, int from) throws IOException {
        int size = TypedErrors.checkBlock((long) header.getUncompressed_page_size() - from, limits);
        CompressionCodec codec = chunk.getCodec();
        byte[] page = pageBuffer.withRoomFor(size);
        int length = header.getCompressed_page_size() - from;
        if (size == 0) {
            return BytesInput.from(page, 0, size);
        }
        long filled =
                switch (codec) {
                    case UNCOMPRESSED -> {
                        require(length == size, "a page of the stated size");
                        System.arraycopy(stored, from, page, 0, length);
                        yield length;
                    }
                    case SNAPPY -> SnappyCodec.decompress(stored, from, length, page, size);
                    case ZSTD -> Zstd.decompressByteArray(page, 0, size, stored, from, length);
                    case GZIP -> gunzip(stored, from, length, page, size);
                    case LZ4_RAW -> rawLz4(stored, from, length, page, size);
                    case LZ4 -> legacyLz4(stored, from, length, page, size);
                    case BROTLI, LZO -> throw TypedErrors.unknownCodec(codec.name());
                };
        require(filled == size, "a page of the stated size");
        return BytesInput.from(page, 0, size);
    }

    private static int gunzip(byte[] stored, int from, int length, byte[] page, int size) throws IOException {
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(stored, from, length))) {
            int filled = in.readNBytes(page, 0, size);
            require(in.read() < 0, "the checksum after the page");
            return filled;
        }
    }

    private static int rawLz4(byte[] stored, int from, int length, byte[] page, int size) {
        return new Lz4Decompressor().decompress(stored, from, length, page, 0, size);
    }

    // Under this one name Hadoop wrote blocks in frames, and others a bare block.
    private static int legacyLz4(byte[] stored, int from, int length, byte[] page, int size) {
        ByteBuffer in = ByteBuffer.wrap(stored, from, length);
        int filled = 0;
        try {
            while (in.remaining() > 2 * Integer.BYTES) {
                int frameEnd = filled + in.getInt();
                while (filled < frameEnd && in.remaining() > Integer.BYTES) {
                    int blockLength = in.getInt();
                    if (blockLength < 0 || blockLength > in.remaining()) {
                        return rawLz4(stored, from, length, page, size);
                    }
                    filled += new Lz4Decompressor()
                            .decompress(stored, in.position(), blockLength, page, filled, size - filled);
                    in.position(in.position() + blockLength);
                }
            }
        } catch (MalformedInputException | IllegalArgumentException notFramed) {
            return rawLz4(stored, from, length, page, size);
        }
        return filled == size ? filled : rawLz4(stored, from, length, page, size);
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
