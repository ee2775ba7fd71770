package dev.autoload.format.parquet;

import static dev.autoload.format.typed.TypedErrors.require;

import dev.autoload.parquet.HybridEncoding;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** Decodes a column that is in no list or struct, a page at a time. It throws at all but the commonest encodings. */
final class FlatPages {
    private static final int MOST_PAGE_ROWS = 1 << 20;

    private final PageReader pages;
    private final PrimitiveTypeName storage;
    private final int fixedBytes;
    private final boolean isOptional;
    private long[] entries = new long[0];
    private byte[] entryBytes = new byte[0];
    private byte[] bytes = new byte[0];
    private int[] levels = new int[0];
    private int[] indexes = new int[0];
    private long[] values = new long[0];
    private int rows;
    private int row;
    private int nextValue;

    FlatPages(ColumnDescriptor column, PageReader pages) throws IOException {
        this.pages = pages;
        this.storage = column.getPrimitiveType().getPrimitiveTypeName();
        this.fixedBytes = column.getPrimitiveType().getTypeLength();
        this.isOptional = column.getMaxDefinitionLevel() > 0;
        DictionaryPage dictionary = pages.readDictionaryPage();
        if (dictionary != null) {
            Encoding encoding = dictionary.getEncoding();
            require(dictionary.getDictionarySize() <= MOST_PAGE_ROWS, "a dictionary of a usual size");
            require(encoding == Encoding.PLAIN || encoding.name().equals("PLAIN_DICTIONARY"), "a plain dictionary");
            entryBytes = dictionary.getBytes().toInputStream().readAllBytes();
            entries = new long[dictionary.getDictionarySize()];
        }
        readPlain(entryBytes, 0, entries, entries.length);
    }

    /** Moves to the next row. Returns false when it is null. */
    boolean next() throws IOException {
        if (row == rows) {
            readPage();
        }
        return levels[row++] != 0;
    }

    /** Takes the value of a row that is not null: a number, a double's bits, or a slice of {@link #bytes}. */
    long value() {
        return values[nextValue++];
    }

    byte[] bytes() {
        return bytes;
    }

    static int startOf(long slice) {
        return (int) (slice >>> Integer.SIZE);
    }

    static int lengthOf(long slice) {
        return (int) slice;
    }

    private void readPage() throws IOException {
        DataPage found = pages.readPage();
        require(found instanceof DataPageV1 && found.getValueCount() <= MOST_PAGE_ROWS, "a usual page");
        DataPageV1 page = (DataPageV1) found;
        byte[] content = new byte[(int) page.getBytes().size()];
        page.getBytes().toInputStream().readNBytes(content, 0, content.length);
        rows = page.getValueCount();
        row = 0;
        nextValue = 0;
        if (levels.length < rows) {
            levels = new int[rows];
            indexes = new int[rows];
            values = new long[rows];
        }
        int at = readLevels(page, content);
        int count = 0;
        for (int i = 0; i < rows; i++) {
            count += levels[i];
        }
        if (page.getValueEncoding().usesDictionary()) {
            readIndexes(content, at, count);
        } else {
            require(page.getValueEncoding() == Encoding.PLAIN, "a usual encoding");
            readPlain(content, at, values, count);
            bytes = content;
        }
    }

    /** Returns where the values start. */
    private int readLevels(DataPageV1 page, byte[] content) {
        if (!isOptional) {
            Arrays.fill(levels, 1);
            return 0;
        }
        int end = Math.addExact(Integer.BYTES, littleEndian(content).getInt());
        require(page.getDlEncoding() == Encoding.RLE && end <= content.length, "usual levels");
        require(HybridEncoding.read(content, Integer.BYTES, end, 1, levels) >= rows, "a level for each row");
        return end;
    }

    private void readIndexes(byte[] content, int at, int count) {
        if (count > 0) {
            int bits = content[at];
            require(bits >= 0 && bits < Integer.SIZE, "indexes that fit an int");
            require(HybridEncoding.read(content, at + 1, content.length, bits, indexes) >= count, "enough indexes");
        }
        for (int i = 0; i < count; i++) {
            values[i] = entries[indexes[i]];
        }
        bytes = entryBytes;
    }

    private void readPlain(byte[] content, int start, long[] target, int count) {
        ByteBuffer in = littleEndian(content).position(start);
        switch (storage) {
            case INT64, DOUBLE -> in.asLongBuffer().get(target, 0, count);
            case INT32 -> {
                for (int i = 0; i < count; i++) {
                    target[i] = in.getInt();
                }
            }
            case BOOLEAN -> {
                for (int i = 0; i < count; i++) {
                    target[i] = content[start + i / Byte.SIZE] >> (i % Byte.SIZE) & 1;
                }
            }
            case BINARY -> readSlices(in, target, count);
            case FIXED_LEN_BYTE_ARRAY -> readDecimals(content, start, target, count);
            case FLOAT, INT96 -> require(false, "a usual type");
        }
    }

    private static void readSlices(ByteBuffer in, long[] target, int count) {
        int at = in.position();
        for (int i = 0; i < count; i++) {
            int length = in.getInt(at);
            at += Integer.BYTES;
            require(length >= 0 && length <= in.limit() - at, "a value inside its page");
            target[i] = (long) at << Integer.SIZE | length;
            at += length;
        }
    }

    private void readDecimals(byte[] content, int start, long[] target, int count) {
        for (int i = 0; i < count; i++) {
            int at = start + i * fixedBytes;
            long value = content[at];
            for (int end = at + fixedBytes; ++at < end; ) {
                value = Math.multiplyExact(value, 1 << Byte.SIZE) | (content[at] & 0xFF);
            }
            target[i] = value;
        }
    }

    private static ByteBuffer littleEndian(byte[] content) {
        return ByteBuffer.wrap(content).order(ByteOrder.LITTLE_ENDIAN);
    }
}
