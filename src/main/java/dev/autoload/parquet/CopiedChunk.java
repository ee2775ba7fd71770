package dev.autoload.parquet;

import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;

/**
 * A column chunk whose compressed pages come from another program's file as they are. Nothing that the file states is
 * trusted: the caller shows it every value for the statistics, and the page headers are made anew.
 */
public final class CopiedChunk {
    private static final int MOST_WAITING_BYTES = 1 << 12;

    private final Leaf leaf;
    private final Bounds bounds;
    private final TextExtremes texts = new TextExtremes();
    /** Holds the numbers that are not yet in the bounds. */
    private final Bytes numbers = new Bytes();

    private final Bytes content;
    private long rows;
    private long nulls;

    /** @param content is scratch space, which chunks may share */
    CopiedChunk(Leaf leaf, Bytes content) {
        this.leaf = leaf;
        this.bounds = new Bounds(leaf);
        this.content = content;
    }

    /** Takes the texts in this range. The array must have room for a whole long at the start of each. */
    public void addTexts(byte[] bytes, int[] starts, int[] ends, int from, int to) {
        for (int i = from; i < to; i++) {
            texts.add(bytes, starts[i], ends[i]);
        }
        rows += to - from;
    }

    /** Takes whole numbers, the bits of doubles, or booleans as 0 and 1. The range must not be empty. */
    public void addNumbers(long[] stored, int from, int to) {
        if (leaf.storage() == PhysicalType.DOUBLE) {
            for (int i = from; i < to; i++) {
                numbers.putLong(stored[i]);
            }
        } else {
            long least = Long.MAX_VALUE;
            long greatest = Long.MIN_VALUE;
            for (int i = from; i < to; i++) {
                least = Math.min(least, stored[i]);
                greatest = Math.max(greatest, stored[i]);
            }
            putWhole(least);
            putWhole(greatest);
        }
        rows += to - from;
        if (numbers.size() >= MOST_WAITING_BYTES) {
            bounds.include(numbers, 0);
            numbers.resize(0);
        }
    }

    public void addNull() {
        rows++;
        nulls++;
    }

    private void putWhole(long value) {
        int size = numbers.size();
        numbers.putLong(value);
        numbers.resize(size + leaf.width());
    }

    /** @param pages of version 1, compressed with Snappy, and PLAIN or with a dictionary, which comes first */
    FinishedChunk finish(SeekableByteChannel file, List<StoredPage> pages) {
        bounds.include(numbers, 0);
        bounds.include(texts.asPlainValues(), 0);
        return new FinishedChunk() {
            @Override
            public Bounds bounds() {
                return bounds;
            }

            @Override
            public long nullRows() {
                return nulls;
            }

            @Override
            public ColumnChunk writeTo(OutputStream out, long offset) throws IOException {
                return copy(file, pages, out, offset);
            }
        };
    }

    private ColumnChunk copy(SeekableByteChannel file, List<StoredPage> pages, OutputStream out, long offset)
            throws IOException {
        ColumnMetaData meta = new ColumnMetaData()
                .setType(leaf.storage().inFooter)
                .setPath_in_schema(leaf.nesting().path())
                .setCodec(CompressionCodec.SNAPPY)
                .setNum_values(rows)
                .setData_page_offset(offset)
                .setStatistics(bounds.statistics(nulls));
        Set<Encoding> encodings = EnumSet.of(Encoding.RLE);
        long stored = 0;
        long uncompressed = 0;
        for (StoredPage page : pages) {
            read(file, page);
            PageHeader header = headerOf(page.header());
            byte[] headerBytes = Thrift.serialise(header);
            out.write(headerBytes);
            out.write(content.array(), 0, content.size());
            stored += headerBytes.length + content.size();
            uncompressed += headerBytes.length + header.getUncompressed_page_size();
            if (header.getType() == PageType.DICTIONARY_PAGE) {
                encodings.add(Encoding.PLAIN_DICTIONARY);
                meta.setDictionary_page_offset(offset).setData_page_offset(offset + stored);
            } else {
                encodings.add(header.getData_page_header().getEncoding());
            }
        }
        return new ColumnChunk(0)
                .setMeta_data(meta.setEncodings(List.copyOf(encodings))
                        .setTotal_compressed_size(stored)
                        .setTotal_uncompressed_size(uncompressed));
    }

    private void read(SeekableByteChannel file, StoredPage page) throws IOException {
        int size = page.header().getCompressed_page_size();
        content.resize(0);
        content.reserve(size);
        content.resize(size);
        ByteBuffer target = ByteBuffer.wrap(content.array(), 0, size);
        file.position(page.contentOffset());
        while (target.hasRemaining()) {
            if (file.read(target) < 0) {
                throw new EOFException("A Parquet file was cut short while it was read");
            }
        }
    }

    /** Returns the header that {@link ColumnChunkWriter} would give the page that was just read. */
    private PageHeader headerOf(PageHeader source) {
        CRC32 checksum = new CRC32();
        checksum.update(content.array(), 0, content.size());
        PageHeader header = new PageHeader(source.getType(), source.getUncompressed_page_size(), content.size())
                .setCrc((int) checksum.getValue());
        if (source.getType() == PageType.DICTIONARY_PAGE) {
            int entries = source.getDictionary_page_header().getNum_values();
            return header.setDictionary_page_header(new DictionaryPageHeader(entries, Encoding.PLAIN_DICTIONARY));
        }
        DataPageHeader data = source.getData_page_header();
        Encoding encoding = data.getEncoding() == Encoding.PLAIN ? Encoding.PLAIN : Encoding.PLAIN_DICTIONARY;
        return header.setData_page_header(
                new DataPageHeader(data.getNum_values(), encoding, Encoding.RLE, Encoding.RLE));
    }
}
