package dev.autoload.parquet;

import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import io.airlift.compress.snappy.SnappyDecompressor;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.util.Arrays;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** Reads one leaf of a part, a page at a time. It shows the value that was taken last, without making an object of it. */
public final class PartColumn {
    private final DataType type;
    private final PhysicalType storage;
    private final int width;
    private final int definition;
    private final int repetition;
    private final SnappyDecompressor snappy = new SnappyDecompressor();
    private byte[] stored = new byte[0];
    private byte[] page = new byte[0];
    private byte[] dictionary = new byte[0];
    private int[] entryStarts = new int[0];
    private int[] definitions = new int[0];
    private int[] repetitions = new int[0];
    private int[] indexes = new int[0];
    private boolean usesDictionary;
    private long nextPageAt;
    private int levelCount;
    private int level;
    private int valueIndex;
    private int plainAt;
    private boolean isNull;
    private byte[] bytes = page;
    private int start;
    private int end;

    PartColumn(DataType type, int definition, int repetition) {
        this.type = type;
        this.storage = PhysicalType.of(type);
        this.width = PhysicalType.widthOf(type);
        this.definition = definition;
        this.repetition = repetition;
    }

    public boolean isNull() {
        return isNull;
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
        return storage == PhysicalType.BOOLEAN
                ? page[plainAt + (valueIndex - 1) / Byte.SIZE] >> ((valueIndex - 1) % Byte.SIZE) & 1
                : Bytes.wholeNumberAt(bytes, start, width);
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
        return type == Scalar.BINARY ? value : Leaf.of(type, Nesting.ROW).decode(value);
    }

    void startChunk(ColumnMetaData chunk) {
        nextPageAt =
                chunk.isSetDictionary_page_offset() ? chunk.getDictionary_page_offset() : chunk.getData_page_offset();
    }

    /** Pages end where rows do. */
    void startRow(SeekableByteChannel file) throws IOException {
        while (level == levelCount) {
            readPage(file);
        }
    }

    int nextDefinition() {
        return definitions[level];
    }

    int nextRepetition() {
        return level == levelCount ? 0 : repetitions[level];
    }

    void take() {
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

    private int endOf(byte[] values, int at) {
        return storage == PhysicalType.BYTES ? at + Integer.BYTES + Bytes.intAt(values, at) : at + width;
    }

    private void readPage(SeekableByteChannel file) throws IOException {
        PageHeader header = Util.readPageHeader(Channels.newInputStream(file.position(nextPageAt)));
        int storedSize = header.getCompressed_page_size();
        int size = header.getUncompressed_page_size();
        stored = stored.length < storedSize ? new byte[storedSize] : stored;
        page = page.length < size ? new byte[size] : page;
        int found = Channels.newInputStream(file).readNBytes(stored, 0, storedSize);
        nextPageAt = file.position();
        CRC32 checksum = new CRC32();
        checksum.update(stored, 0, found);
        if (found < storedSize || (int) checksum.getValue() != header.getCrc()) {
            throw new IOException("A work file is damaged");
        }
        snappy.decompress(stored, 0, storedSize, page, 0, size);
        if (header.getType() == PageType.DICTIONARY_PAGE) {
            dictionary = Arrays.copyOf(page, size);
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
        usesDictionary = header.getData_page_header().getEncoding() != Encoding.PLAIN;
        if (usesDictionary) {
            HybridEncoding.read(page, plainAt + 1, size, page[plainAt], indexes);
        }
    }

    private int readLevels(int at, int largest, int[] levels) {
        int after = at + Integer.BYTES + Bytes.intAt(page, at);
        HybridEncoding.read(page, at + Integer.BYTES, after, HybridEncoding.bitWidth(largest), levels);
        return after;
    }
}
