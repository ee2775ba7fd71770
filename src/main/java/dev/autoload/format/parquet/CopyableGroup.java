package dev.autoload.format.parquet;

import dev.autoload.format.FieldBlock;
import dev.autoload.format.StoredGroup;
import dev.autoload.parquet.StoredPage;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.List;
import org.apache.commons.io.function.IOConsumer;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Tells which column chunks of the row group that {@link FlatBlocks} reads are stored as a table would store them. */
record CopyableGroup(
        FlatBlocks blocks,
        RowGroup group,
        List<SchemaNode.Leaf> leaves,
        List<FlatPages> chunks,
        SeekableByteChannel file)
        implements StoredGroup {
    /** A smaller row group is better encoded again, together with its neighbours. */
    private static final long LEAST_BYTES = 1 << 20;
    /** Whoever reads the table holds a page of each column in memory. */
    private static final int MOST_PAGE_BYTES = 16 << 20;

    static boolean isLargeEnough(RowGroup group) {
        long bytes = group.getColumns().stream()
                .mapToLong(chunk -> chunk.getMeta_data().getTotal_compressed_size())
                .sum();
        return bytes >= LEAST_BYTES;
    }

    @Override
    public long rows() {
        return group.getNum_rows();
    }

    @Override
    public long rowsRead() {
        return blocks.rowsRead();
    }

    @Override
    public @Nullable Type storageOf(int column) {
        ColumnMetaData chunk = group.getColumns().get(column).getMeta_data();
        ColumnDescriptor descriptor = leaves.get(column).descriptor();
        // A table's columns are all optional, and the pages of a required one have no levels.
        if (chunk.getCodec() != CompressionCodec.SNAPPY || descriptor.getMaxDefinitionLevel() != 1) {
            return null;
        }
        return switch (descriptor.getPrimitiveType().getPrimitiveTypeName()) {
            case BOOLEAN -> Type.BOOLEAN;
            case INT32 -> Type.INT32;
            case INT64 -> Type.INT64;
            case DOUBLE -> Type.DOUBLE;
            case BINARY -> Type.BYTE_ARRAY;
            case FLOAT, INT96, FIXED_LEN_BYTE_ARRAY -> null;
        };
    }

    @Override
    public @Nullable List<StoredPage> pagesOf(int column) {
        List<StoredPage> pages = chunks.get(column).tidyPages();
        if (pages == null || pages.size() == ChunkPages.MOST_LISTED_PAGES) {
            return null;
        }
        boolean hasDictionary = pages.get(0).header().getType() == PageType.DICTIONARY_PAGE;
        boolean mayUseDictionary = hasDictionary && storageOf(column) != Type.BOOLEAN;
        for (int i = hasDictionary ? 1 : 0; i < pages.size(); i++) {
            PageHeader header = pages.get(i).header();
            if (header.getType() != PageType.DATA_PAGE
                    || header.getData_page_header().getNum_values() == 0) {
                return null;
            }
            boolean isPlain = header.getData_page_header().getEncoding() == Encoding.PLAIN;
            if (!isPlain && !mayUseDictionary) {
                return null;
            }
            // Some readers cannot go back to the dictionary after a plain page.
            mayUseDictionary &= !isPlain;
        }
        boolean areSmall = pages.stream()
                .map(page -> page.header().getUncompressed_page_size())
                .allMatch(size -> size > 0 && size <= MOST_PAGE_BYTES);
        return areSmall ? pages : null;
    }

    @Override
    public void readAgain(long rows, long firstLine, IOConsumer<FieldBlock> action) throws IOException {
        FlatBlocks again = blocks.another();
        for (long row = 0; row < rows; row += again.rows()) {
            FieldBlock block = again.read(group, row, (int) Math.min(rows - row, Integer.MAX_VALUE), firstLine + row);
            if (block == null) {
                throw new IOException("Rows of a Parquet file that were read once could not be read again");
            }
            action.accept(block);
        }
    }
}
