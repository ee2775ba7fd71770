package dev.autoload.parquet;

import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.util.Arrays;
import java.util.zip.CRC32;
import org.apache.commons.io.IOUtils;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/** Reads one leaf of a part, a page at a time. It shows the value that was taken last, without making an object of it. */
public final class PartColumn {
    private static final int HEADER_BYTES = 128;

    private final Leaf leaf;
    private final PhysicalType storage;
    private final int width;
    private final int definition;
    private final int repetition;
    private final SeekableByteChannel file;
    private final SnappyCodec snappy;
    private ColumnMetaData chunk = new ColumnMetaData();
    private byte[] stored = new byte[0];
    private byte[] page = new byte[0];
    private byte[] dictionary = new byte[0];
    private int[] entryStarts = new int[0];
    private int[] definitions = new int[0];
    private int[] repetitions = new int[0];
    private int[] indexes = new int[0];
    private boolean usesDictionary;
    private boolean isDense;
    private long nextPageAt;
    private int levelCount;
    private int level;
    private int pageRowsLeft;
    private int valueIndex;
    private int plainAt;
    private boolean isNull;
    private byte[] bytes = page;
    private int start;
    private int end;

    PartColumn(DataType type, int definition, int repetition, SeekableByteChannel file, SnappyCodec snappy) {
        this.leaf = Leaf.of(type, Nesting.ROW);
        this.storage = leaf.storage();
        this.width = leaf.width();
        this.definition = definition;
        this.repetition = repetition;
        this.file = file;
        this.snappy = snappy;
    }

    public boolean isNull() {
        return isNull;
    }

    /** Tells whether a value is in {@link #bytes}, as text, binary and decimals of over 18 digits are, or in {@link #bits}. */
    public boolean holdsBytes() {
        return storage == PhysicalType.BYTES || storage == PhysicalType.FIXED;
    }

    /** Returns the array that holds a text or binary value, which is valid until the next row. */
    public byte[] bytes() {
        return bytes;
    }

    public int start() {
        return start;
    }

    public int end() {
        return end;
    }

    /** Returns a whole number, days, microseconds, the bits of a float or a double, or a boolean as 0 or 1. */
    public long bits() {
        return storage == PhysicalType.BOOLEAN ? booleanAt(valueIndex - 1) : Bytes.wholeNumberAt(bytes, start, width);
    }

    private int booleanAt(int index) {
        return page[plainAt + index / Byte.SIZE] >> (index % Byte.SIZE) & 1;
    }

    /** Returns the value as {@link PartWriter#writeRow} takes it. */
    @Nullable
    Object value() {
        if (isNull) {
            return null;
        }
        if (storage == PhysicalType.BOOLEAN) {
            return bits() == 1;
        }
        byte[] value = Arrays.copyOfRange(bytes, start, end);
        return leaf.type() == Scalar.BINARY ? value : leaf.decode(value);
    }

    void startChunk(ColumnMetaData next) {
        chunk = next;
        nextPageAt = chunkStart();
        pageRowsLeft = 0;
    }

    ColumnMetaData chunk() {
        return chunk;
    }

    long chunkStart() {
        return chunk.isSetDictionary_page_offset() ? chunk.getDictionary_page_offset() : chunk.getData_page_offset();
    }

    /** Writes the chunk's pages as they are stored, with their checksums. */
    void copyChunkTo(OutputStream out) throws IOException {
        InputStream in = Channels.newInputStream(file.position(chunkStart()));
        long size = chunk.getTotal_compressed_size();
        if (IOUtils.copyLarge(in, out, 0, size, new byte[1 << 17]) < size) {
            throw new EOFException("A Parquet file is cut short");
        }
    }

    /** Reads a chunk from its start, and counts its entries that are below this definition level. */
    long countBelow(int bound) throws IOException {
        long count = 0;
        for (long left = chunk.getNum_values(); left > 0; left -= levelCount) {
            pageRowsLeft = 0;
            rowsInPage();
            for (int i = 0; i < levelCount; i++) {
                count += definitions[i] < bound ? 1 : 0;
            }
        }
        return count;
    }

    /** Returns how many rows the page has left, after reading the next one if it has none. Pages end where rows do. */
    int rowsInPage() throws IOException {
        while (pageRowsLeft == 0) {
            readPage();
        }
        return pageRowsLeft;
    }

    void startRow() throws IOException {
        pageRowsLeft = rowsInPage() - 1;
    }

    int nextDefinition() {
        return definitions[level];
    }

    int nextRepetition() {
        return level == levelCount ? 0 : repetitions[level];
    }

    /** Counts so many rows of a block as read. The caller then takes the value of each, in a column that is in no list. */
    public void startRows(int rows) {
        pageRowsLeft -= rows;
    }

    public void take() {
        isNull = definitions[level++] < definition;
        if (isNull) {
            return;
        }
        bytes = usesDictionary ? dictionary : page;
        start = usesDictionary ? entryStarts[indexes[valueIndex]] : plainAt;
        valueIndex++;
        if (storage == PhysicalType.BOOLEAN) {
            return;
        }
        end = endOf(bytes, start);
        start += storage == PhysicalType.BYTES ? Integer.BYTES : 0;
        plainAt = end;
    }

    void skip(long rows) throws IOException {
        for (long left = rows; left > 0; ) {
            int inPage = (int) Math.min(left, rowsInPage());
            passValues(passLevels(inPage));
            left -= inPage;
        }
    }

    /** Copies rows that are all in this page. */
    void copy(int rows, ColumnBuffer out) {
        int firstLevel = level;
        int count = passLevels(rows);
        out.addLevels(definitions, repetition == 0 ? null : repetitions, firstLevel, level);
        int firstValue = valueIndex;
        int firstByte = plainAt;
        passValues(count);
        Bytes values = out.values();
        if (storage == PhysicalType.BOOLEAN) {
            for (int i = firstValue; i < valueIndex; i++) {
                values.putByte(booleanAt(i));
            }
        } else if (usesDictionary && entryStarts.length == 1 && count > 0) {
            int start = values.size();
            values.put(dictionary, 0, endOf(dictionary, 0));
            values.repeatFrom(start, count);
        } else if (usesDictionary) {
            copyEntries(firstValue, values);
        } else {
            values.put(page, firstByte, plainAt - firstByte);
        }
    }

    private void copyEntries(int firstValue, Bytes values) {
        for (int i = firstValue; i < valueIndex; i++) {
            int at = entryStarts[indexes[i]];
            if (storage == PhysicalType.BYTES) {
                values.putSized(dictionary, at + Integer.BYTES, Bytes.intAt(dictionary, at));
            } else if (width == Long.BYTES) {
                values.putLong(Bytes.longAt(dictionary, at));
            } else {
                values.putInt(Bytes.intAt(dictionary, at));
            }
        }
    }

    /** Moves past the levels of rows that are all in this page, and returns how many values they have. */
    private int passLevels(int rows) {
        int first = level;
        for (int row = 0; repetition > 0 && row < rows; row++) {
            do {
                level++;
            } while (nextRepetition() > 0);
        }
        level += repetition == 0 ? rows : 0;
        pageRowsLeft -= rows;
        return isDense ? level - first : countValues(first, level);
    }

    private int countValues(int firstLevel, int endLevel) {
        int absent = 0;
        for (int i = firstLevel; i < endLevel; i++) {
            absent += (definitions[i] - definition) >>> 31;
        }
        return endLevel - firstLevel - absent;
    }

    private void passValues(int count) {
        valueIndex += count;
        if (usesDictionary || storage == PhysicalType.BOOLEAN) {
            return;
        }
        int at = plainAt + count * width;
        for (int i = 0; width == 0 && i < count; i++) {
            at += Integer.BYTES + Bytes.intAt(page, at);
        }
        plainAt = at;
    }

    private int endOf(byte[] values, int at) {
        return storage == PhysicalType.BYTES ? at + Integer.BYTES + Bytes.intAt(values, at) : at + width;
    }

    private void readPage() throws IOException {
        InputStream in = new BufferedInputStream(Channels.newInputStream(file.position(nextPageAt)), HEADER_BYTES);
        PageHeader header = new PageHeader();
        nextPageAt += Thrift.read(header, in);
        int storedSize = header.getCompressed_page_size();
        int size = header.getUncompressed_page_size();
        nextPageAt += storedSize;
        stored = stored.length < storedSize ? new byte[storedSize + storedSize / 8] : stored;
        page = page.length < size ? new byte[size + size / 8] : page;
        int found = in.readNBytes(stored, 0, storedSize);
        CRC32 checksum = new CRC32();
        checksum.update(stored, 0, found);
        if (found < storedSize || (int) checksum.getValue() != header.getCrc()) {
            throw new IOException("A Parquet file is damaged: a page does not match its checksum");
        }
        snappy.decompress(stored, storedSize, page, size);
        if (header.getType() == PageType.DICTIONARY_PAGE) {
            dictionary = Arrays.copyOf(page, size + 2 * Long.BYTES);
            entryStarts = new int[header.getDictionary_page_header().getNum_values()];
            for (int i = 1; i < entryStarts.length; i++) {
                entryStarts[i] = endOf(dictionary, entryStarts[i - 1]);
            }
        } else {
            startPage(header, size);
        }
    }

    private void startPage(PageHeader header, int size) {
        levelCount = header.getData_page_header().getNum_values();
        if (definitions.length < levelCount) {
            definitions = new int[levelCount];
            repetitions = new int[repetition == 0 ? 0 : levelCount];
            indexes = new int[levelCount];
        }
        level = 0;
        valueIndex = 0;
        plainAt = readLevels(repetition == 0 ? 0 : readLevels(0, repetition, repetitions), definition, definitions);
        isDense = chunk.getStatistics().getNull_count() == 0;
        pageRowsLeft = levelCount;
        for (int i = 0; repetition > 0 && i < levelCount; i++) {
            pageRowsLeft -= repetitions[i] > 0 ? 1 : 0;
        }
        usesDictionary = header.getData_page_header().getEncoding() != Encoding.PLAIN;
        // A page of nothing but nulls may lack the width of its indexes.
        if (usesDictionary && plainAt < size) {
            HybridEncoding.read(page, plainAt + 1, size, page[plainAt], indexes);
        }
    }

    private int readLevels(int at, int largest, int[] levels) {
        int after = at + Integer.BYTES + Bytes.intAt(page, at);
        HybridEncoding.read(page, at + Integer.BYTES, after, HybridEncoding.bitWidth(largest), levels);
        return after;
    }
}
