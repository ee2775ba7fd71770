package dev.autoload.format.parquet;

import static dev.autoload.format.typed.TypedErrors.require;

import dev.autoload.format.text.Utf8;
import dev.autoload.parquet.Bytes;
import dev.autoload.parquet.HybridEncoding;
import dev.autoload.parquet.StoredPage;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** Decodes a column that is in no list or struct, a page at a time. It throws at all but the commonest encodings. */
final class FlatPages {
    private static final int MOST_PAGE_ROWS = 1 << 20;

    private final PageBuffer buffer = PageBuffer.reused();
    private final PrimitiveTypeName storage;
    private final int fixedBytes;
    private final boolean isOptional;
    private @Nullable ChunkPages pages;
    private boolean isTidy;
    private long[] entries = new long[0];
    private byte[] entryBytes = new byte[0];
    private boolean entriesAreText;
    private ByteBuffer content = ByteBuffer.allocate(0);
    private boolean usesDictionary;
    /** Is true when the page has no null, and then {@link #levels} is not filled. */
    private boolean isDense;

    private int[] levels = new int[0];
    private int[] indexes = new int[0];
    private int rows;
    private int row;
    private int nextValue;

    FlatPages(ColumnDescriptor column) {
        this.storage = column.getPrimitiveType().getPrimitiveTypeName();
        this.fixedBytes = column.getPrimitiveType().getTypeLength();
        this.isOptional = column.getMaxDefinitionLevel() > 0;
    }

    /** Returns the buffer into which the pages of {@link #open} must be decompressed. */
    PageBuffer buffer() {
        return buffer;
    }

    /** Starts the column's next chunk. */
    void open(ChunkPages chunk) {
        pages = chunk;
        rows = 0;
        row = 0;
        isTidy = true;
        entries = new long[0];
        DictionaryPage dictionary = chunk.readDictionaryPage();
        if (dictionary != null) {
            Encoding encoding = dictionary.getEncoding();
            require(dictionary.getDictionarySize() <= MOST_PAGE_ROWS, "a dictionary of a usual size");
            require(encoding == Encoding.PLAIN || encoding.name().equals("PLAIN_DICTIONARY"), "a plain dictionary");
            int size = dictionary.getUncompressedSize();
            entryBytes = Arrays.copyOf(buffer.current(), size + PageBuffer.SLACK_BYTES);
            entries = new long[dictionary.getDictionarySize()];
            content = littleEndian(entryBytes, size);
            nextValue = 0;
            readPlain(entries, 0, entries.length);
            entriesAreText = storage != PrimitiveTypeName.BINARY || isEachText(entryBytes, entries, 0, entries.length);
            isTidy = !content.hasRemaining() && entriesAreText;
        }
    }

    /**
     * Returns the chunk's pages so far, or null if they have anything that this reader passed over and another might
     * not: spare bytes, missing ones, or a dictionary entry that is no text.
     */
    @Nullable
    List<StoredPage> tidyPages() {
        return isTidy ? Objects.requireNonNull(pages).pagesRead() : null;
    }

    /** Returns whether the slices that one call of {@link #takeValues} has just given are UTF-8. */
    boolean areText(long[] slices, int from, int to) {
        if (from == to || (usesDictionary && entriesAreText)) {
            return true;
        }
        long allBits = 0;
        for (int i = from; i < to; i++) {
            allBits |= slices[i];
        }
        if (usesDictionary || lengthOf(allBits) > Byte.MAX_VALUE) {
            return isEachText(bytes(), slices, from, to);
        }
        // The lengths between short strings read as ASCII, so the page can be checked in one go.
        int end = startOf(slices[to - 1]) + lengthOf(slices[to - 1]);
        return Utf8.skipValid(bytes(), startOf(slices[from]), end) == end;
    }

    private static boolean isEachText(byte[] bytes, long[] slices, int from, int to) {
        for (int i = from; i < to; i++) {
            int end = startOf(slices[i]) + lengthOf(slices[i]);
            if (Utf8.skipValid(bytes, startOf(slices[i]), end) < end) {
                return false;
            }
        }
        return true;
    }

    /** Returns how many rows the page has left, after reading the next one if it has none. */
    int rowsInPage() {
        if (row == rows) {
            readPage();
        }
        return rows - row;
    }

    /** Passes the nulls that come next, but no more than so many rows of the page. Returns how many it passed. */
    int takeNulls(int most) {
        int first = row;
        while (!isDense && row < first + most && levels[row] == 0) {
            row++;
        }
        noteEndOfPage();
        return row - first;
    }

    /**
     * Takes values up to the next null, but no more than so many rows of the page. Each is a number, a double's bits, or
     * a slice of {@link #bytes}. Returns how many it took.
     */
    int takeValues(int most, long[] target, int start) {
        int count = isDense ? most : 0;
        while (count < most && levels[row + count] != 0) {
            count++;
        }
        if (usesDictionary) {
            for (int i = 0; i < count; i++) {
                target[start + i] = entries[indexes[nextValue + i]];
            }
        } else {
            readPlain(target, start, count);
        }
        nextValue += count;
        row += count;
        noteEndOfPage();
        return count;
    }

    private void noteEndOfPage() {
        isTidy &= row < rows || usesDictionary || !content.hasRemaining();
    }

    /** Returns an array that has {@link PageBuffer#SLACK_BYTES} after its last slice. */
    byte[] bytes() {
        return usesDictionary ? entryBytes : content.array();
    }

    static int startOf(long slice) {
        return (int) (slice >>> Integer.SIZE);
    }

    static int lengthOf(long slice) {
        return (int) slice;
    }

    private void readPage() {
        DataPage found = Objects.requireNonNull(pages).readPage();
        require(found instanceof DataPageV1 && found.getValueCount() <= MOST_PAGE_ROWS, "a usual page");
        DataPageV1 page = (DataPageV1) found;
        content = littleEndian(buffer.current(), page.getUncompressedSize());
        rows = page.getValueCount();
        row = 0;
        nextValue = 0;
        int count = isOptional ? readLevels(page) : rows;
        isDense = count == rows;
        usesDictionary = page.getValueEncoding().usesDictionary();
        if (usesDictionary) {
            readIndexes(count);
        } else {
            require(page.getValueEncoding() == Encoding.PLAIN, "a usual encoding");
        }
    }

    /** Moves to where the values start, and returns how many there are. */
    private int readLevels(DataPageV1 page) {
        int end = Math.addExact(Integer.BYTES, content.getInt());
        require(page.getDlEncoding() == Encoding.RLE && end <= content.limit(), "usual levels");
        content.position(end);
        if (HybridEncoding.isOneRun(content.array(), Integer.BYTES, end, rows, 1)) {
            return rows;
        }
        levels = levels.length < rows ? new int[rows] : levels;
        require(HybridEncoding.read(content.array(), Integer.BYTES, end, 1, levels) >= rows, "a level for each row");
        int count = 0;
        for (int i = 0; i < rows; i++) {
            count += levels[i];
        }
        return count;
    }

    private void readIndexes(int count) {
        indexes = indexes.length < count ? new int[rows] : indexes;
        int bits = content.hasRemaining() ? content.get() : -1;
        int found = bits >= 0 && bits < Integer.SIZE
                ? HybridEncoding.read(content.array(), content.position(), content.limit(), bits, indexes)
                : -1;
        require(count == 0 || found >= count, "enough indexes");
        isTidy &= found >= 0;
    }

    /** Reads on in the content. Moving the buffer's position first proves that the values are inside it. */
    private void readPlain(long[] target, int start, int count) {
        byte[] page = content.array();
        int from = content.position();
        switch (storage) {
            case INT64, DOUBLE -> {
                content.position(from + count * Long.BYTES);
                for (int i = 0; i < count; i++) {
                    target[start + i] = Bytes.longAt(page, from + i * Long.BYTES);
                }
            }
            case INT32 -> {
                content.position(from + count * Integer.BYTES);
                for (int i = 0; i < count; i++) {
                    target[start + i] = Bytes.intAt(page, from + i * Integer.BYTES);
                }
            }
            case BOOLEAN -> {
                int first = from - bytesOfBits(nextValue);
                content.position(first + bytesOfBits(nextValue + count));
                for (int i = 0, bit = nextValue; i < count; i++, bit++) {
                    target[start + i] = page[first + bit / Byte.SIZE] >> (bit % Byte.SIZE) & 1;
                }
            }
            case BINARY -> readSlices(target, start, count);
            case FIXED_LEN_BYTE_ARRAY -> readDecimals(target, start, count);
            case FLOAT, INT96 -> require(false, "a usual type");
        }
    }

    private static int bytesOfBits(int bits) {
        return (bits + Byte.SIZE - 1) / Byte.SIZE;
    }

    private void readSlices(long[] target, int start, int count) {
        byte[] page = content.array();
        int limit = content.limit();
        int at = content.position();
        for (int i = start; i < start + count; i++) {
            int length = Bytes.intAt(page, at);
            at += Integer.BYTES;
            require(length >= 0 && length <= limit - at, "a value inside its page");
            target[i] = (long) at << Integer.SIZE | length;
            at += length;
        }
        content.position(at);
    }

    private void readDecimals(long[] target, int start, int count) {
        byte[] page = content.array();
        int at = content.position();
        content.position(Math.addExact(at, Math.multiplyExact(count, fixedBytes)));
        for (int i = start; i < start + count; i++) {
            long value = page[at];
            for (int end = at + fixedBytes; ++at < end; ) {
                value = Math.multiplyExact(value, 1 << Byte.SIZE) | (page[at] & 0xFF);
            }
            target[i] = value;
        }
    }

    private static ByteBuffer littleEndian(byte[] content, int size) {
        return ByteBuffer.wrap(content, 0, size).order(ByteOrder.LITTLE_ENDIAN);
    }
}
