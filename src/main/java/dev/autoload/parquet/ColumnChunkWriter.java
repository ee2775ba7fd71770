package dev.autoload.parquet;

import dev.autoload.parquet.PageBuilder.Page;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;

/** The compressed pages of one leaf in one row group, held until the group is complete. */
final class ColumnChunkWriter implements FinishedChunk {
    private static final int PAGE_OVERHEAD_BYTES = 64;

    private final Leaf leaf;
    private final PageBuilder builder;
    private final Bounds bounds;
    private final Dictionary dictionary;
    private final List<Page> pages = new ArrayList<>();
    private final Set<Encoding> encodings = EnumSet.of(Encoding.RLE);
    private boolean dictionaryPays;
    private long pageBytes;
    private long levelCount;
    private long valueCount;
    private long nullRows;

    ColumnChunkWriter(Leaf leaf, PageBuilder builder) {
        this.leaf = leaf;
        this.builder = builder;
        this.bounds = new Bounds(leaf);
        this.dictionary = new Dictionary(leaf.width());
        this.dictionaryPays = leaf.storage() != PhysicalType.BOOLEAN && leaf.storage() != PhysicalType.FIXED;
    }

    @Override
    public Bounds bounds() {
        return bounds;
    }

    @Override
    public long nullRows() {
        return nullRows;
    }

    long heldBytes() {
        return pageBytes + dictionary.heldBytes();
    }

    void addPage(ColumnBuffer column) {
        int levels = column.levelCount();
        int absent = countBelow(column, leaf.nesting().definition());
        int rowDefinition = leaf.tableColumn().definition();
        nullRows += leaf.outerList() == null ? absent : countBelow(column, rowDefinition);
        levelCount += levels;
        valueCount += levels - absent;

        Bytes body = builder.newBody();
        writeLevels(column, Nesting.REPETITION_SHIFT, leaf.nesting().repetition(), body);
        writeLevels(column, 0, leaf.nesting().definition(), body);
        Encoding encoding = writeValues(column.values(), levels - absent, body);
        encodings.add(encoding);
        PageHeader header = new PageHeader()
                .setType(PageType.DATA_PAGE)
                .setData_page_header(new DataPageHeader(levels, encoding, Encoding.RLE, Encoding.RLE));
        Page page = builder.seal(header, body);
        pages.add(page);
        pageBytes += page.storedBytes() + PAGE_OVERHEAD_BYTES;
    }

    @Override
    public ColumnChunk writeTo(OutputStream out, long offset) throws IOException {
        ColumnMetaData meta = new ColumnMetaData()
                .setType(leaf.storage().inFooter)
                .setEncodings(List.copyOf(encodings))
                .setPath_in_schema(leaf.nesting().path())
                .setCodec(CompressionCodec.SNAPPY)
                .setNum_values(levelCount)
                .setData_page_offset(offset)
                .setStatistics(bounds.statistics(levelCount - valueCount));
        if (dictionary.entryCount() > 0) {
            PageHeader header = new PageHeader()
                    .setType(PageType.DICTIONARY_PAGE)
                    .setDictionary_page_header(
                            new DictionaryPageHeader(dictionary.entryCount(), Encoding.PLAIN_DICTIONARY));
            Page page = builder.seal(header, dictionary.entries());
            pages.add(0, page);
            meta.setDictionary_page_offset(offset).setData_page_offset(offset + page.storedBytes());
        }
        long stored = 0;
        long uncompressed = 0;
        for (Page page : pages) {
            builder.write(page, out);
            stored += page.storedBytes();
            uncompressed += page.uncompressedBytes();
        }
        return new ColumnChunk(0)
                .setMeta_data(meta.setTotal_compressed_size(stored).setTotal_uncompressed_size(uncompressed));
    }

    private static int countBelow(ColumnBuffer column, int definition) {
        int[] levels = column.levels();
        int count = 0;
        for (int i = 0; i < column.levelCount(); i++) {
            count += ((levels[i] & Nesting.DEFINITION_MASK) - definition) >>> 31;
        }
        return count;
    }

    private static void writeLevels(ColumnBuffer column, int shift, int largest, Bytes body) {
        if (largest > 0) {
            int lengthAt = body.size();
            body.putInt(0);
            HybridEncoding.write(column.levels(), column.levelCount(), shift, HybridEncoding.bitWidth(largest), body);
            body.setInt(lengthAt, body.size() - lengthAt - Integer.BYTES);
        }
    }

    // Once a page is PLAIN all later ones are, since some readers cannot go back to the dictionary.
    private Encoding writeValues(Bytes values, int count, Bytes body) {
        if (dictionaryPays && (count > 0 || dictionary.entryCount() > 0)) {
            int[] indexes = builder.indexes(count);
            int knownBytes = dictionary.entries().size();
            if (dictionary.encode(values, count, indexes)) {
                bounds.include(dictionary.entries(), knownBytes);
                int width = Math.max(1, HybridEncoding.bitWidth(dictionary.entryCount() - 1));
                body.putByte(width);
                HybridEncoding.write(indexes, count, 0, width, body);
                return Encoding.PLAIN_DICTIONARY;
            }
        }
        dictionaryPays = false;
        bounds.include(values, 0);
        if (leaf.storage() == PhysicalType.BOOLEAN) {
            packBooleans(values.array(), count, body);
        } else {
            body.put(values.array(), 0, values.size());
        }
        return Encoding.PLAIN;
    }

    private static void packBooleans(byte[] values, int count, Bytes body) {
        for (int at = 0; at < count; at += Long.BYTES) {
            // The product gathers the low bit of each of eight bytes in its top byte.
            body.putByte((int) ((Bytes.headAt(values, at, count - at) * 0x0102040810204080L) >>> 56));
        }
    }
}
