package dev.autoload.format.parquet;

import static dev.autoload.format.typed.TypedErrors.require;

import dev.autoload.format.FieldBlock;
import dev.autoload.format.Limits;
import dev.autoload.format.RawRecord;
import dev.autoload.format.StoredGroup;
import dev.autoload.format.typed.RecordBuilder;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import dev.autoload.type.PlainValue;
import dev.autoload.type.ValueKind;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/**
 * Reads the row groups of a flat file as blocks, beside the reader of single rows. It judges nothing: at anything unusual
 * it leaves the rest of the row group to that reader.
 */
final class FlatBlocks implements FieldBlock.Encoded {
    private static final int MOST_TEXT_BYTES = 4 << 20;
    /** No value but a string adds this much to a record. */
    private static final int BYTES_PER_VALUE = 64;

    private final SeekableByteChannel file;
    private final Limits limits;
    private final List<String> names;
    private final List<SchemaNode.Leaf> leaves;
    private final List<FlatType> types;
    private final FieldBlock block;
    private final long[] stored;
    private final RecordBuilder speller = new RecordBuilder(Limits.DEFAULT, false);
    private final SchemaTree tree;
    private final boolean isLocal;
    private final PageBuffer compressedPage = PageBuffer.reused();
    private final List<FlatPages> chunks = new ArrayList<>();
    private @Nullable RowGroup openGroup;
    private @Nullable CopyableGroup copyable;
    private long textSize;
    private long bytesAsText;
    private long rowsRead;
    private boolean gaveUp;
    /** Rows that have passed the limits on size once must be read again, however they then fall into blocks. */
    private boolean isRereading;

    private FlatBlocks(
            SchemaTree tree, List<FlatType> types, SeekableByteChannel file, boolean isLocal, Limits limits) {
        this.tree = tree;
        this.isLocal = isLocal;
        this.file = file;
        this.limits = limits;
        this.names = tree.root().type().names();
        this.leaves = tree.leaves();
        this.types = types;
        this.block = new FieldBlock(names.size(), Integer.MAX_VALUE, this);
        this.stored = new long[block.first(names.size())];
    }

    /** Returns null unless every column is of a {@link FlatType}, and in no list or struct. */
    static @Nullable FlatBlocks of(Footer footer, SeekableByteChannel file, boolean isLocal, Limits limits) {
        SchemaTree tree = footer.tree();
        List<Field> fields = tree.root().type().fields();
        List<FlatType> types = tree.leaves().stream()
                .flatMap(leaf -> Stream.ofNullable(FlatType.of(leaf.descriptor().getPrimitiveType())))
                .toList();
        boolean isFlat = fields.stream()
                .noneMatch(field -> field.type() instanceof DataType.Struct || field.type() instanceof DataType.ListOf);
        boolean isPlain = types.size() == fields.size() && !footer.julianCalendar() && !tree.convertsDurations();
        return isFlat && isPlain ? new FlatBlocks(tree, types, file, isLocal, limits) : null;
    }

    /** Returns a second reader of the same file, whose blocks leave this one's alone. */
    FlatBlocks another() {
        FlatBlocks again = new FlatBlocks(tree, types, file, false, limits);
        again.isRereading = true;
        return again;
    }

    void reset() {
        openGroup = null;
        rowsRead = 0;
        gaveUp = false;
    }

    /** Returns the next block, or null when these rows must be read one by one. */
    @Nullable
    FieldBlock read(RowGroup group, long firstRow, int mostRows, long firstLine) {
        if (gaveUp || firstRow < rowsRead) {
            return null;
        }
        try {
            open(group);
            int rows = moveTo(
                    firstRow, (int) Math.min(Math.min(mostRows, block.capacity()), group.getNum_rows() - firstRow));
            textSize = 0;
            bytesAsText = (long) rows * (names.size() + 1);
            for (int column = 0; column < names.size(); column++) {
                fill(column, rows);
            }
            require(isRereading || textSize <= MOST_TEXT_BYTES, "short strings");
            require(
                    isRereading || textSize + (long) BYTES_PER_VALUE * names.size() < limits.maxRecordBytes(),
                    "records within the limit");
            rowsRead = firstRow + rows;
            block.complete(rows, firstLine);
            return block;
        } catch (IOException | RuntimeException forTheOtherReaderToJudge) {
            gaveUp = true;
            chunks.clear();
            return null;
        }
    }

    int rows() {
        return block.rows();
    }

    long bytesAsText() {
        return bytesAsText + textSize;
    }

    private void open(RowGroup group) throws IOException {
        if (openGroup != null) {
            return;
        }
        for (int column = 0; column < names.size(); column++) {
            if (column == chunks.size()) {
                chunks.add(new FlatPages(leaves.get(column).descriptor()));
            }
            FlatPages chunk = chunks.get(column);
            ChunkPages pages = new ChunkPages(file, group, column, limits, compressedPage, chunk.buffer());
            require(pages.getTotalValueCount() == group.getNum_rows(), "a value for each row");
            chunk.open(pages);
        }
        openGroup = group;
        // Copying reads the pages a second time, which over a network would cost more than it saves.
        copyable = isLocal && CopyableGroup.isLargeEnough(group)
                ? new CopyableGroup(this, group, leaves, chunks, file)
                : null;
    }

    long rowsRead() {
        return rowsRead;
    }

    @Override
    public @Nullable StoredGroup group() {
        return copyable;
    }

    @Override
    public long[] storedValues() {
        return stored;
    }

    /**
     * Moves each column to the block's first row, and returns how many rows the block can have. Strings are not copied out
     * of their page, so a block ends where a page of strings does.
     */
    private int moveTo(long firstRow, int mostRows) {
        int rows = mostRows;
        for (int column = 0; column < names.size(); column++) {
            skip(column, firstRow - rowsRead);
            if (types.get(column).form() == FlatType.Form.STRING) {
                rows = Math.min(rows, chunks.get(column).rowsInPage());
            }
        }
        return rows;
    }

    private void skip(int column, long rows) {
        FlatPages chunk = chunks.get(column);
        for (long left = rows; left > 0; ) {
            int most = (int) Math.min(Math.min(left, block.capacity()), chunk.rowsInPage());
            int nulls = chunk.takeNulls(most);
            left -= nulls > 0 ? nulls : chunk.takeValues(most, stored, block.first(column));
        }
    }

    private void fill(int column, int rows) {
        FlatPages chunk = chunks.get(column);
        FlatType type = types.get(column);
        int end = block.first(column) + rows;
        for (int index = block.first(column); index < end; ) {
            int most = Math.min(end - index, chunk.rowsInPage());
            int nulls = chunk.takeNulls(most);
            for (int i = 0; i < nulls; i++) {
                block.set(index++, 0, 0, false);
            }
            int count = chunk.takeValues(most - nulls, stored, index);
            if (type.form() == FlatType.Form.STRING) {
                require(chunk.areText(stored, index, index + count), "UTF-8");
                setStrings(index, index + count);
            } else {
                block.setEncoded(index, index + count);
                bytesAsText += (long) count * type.leastTextBytes();
            }
            index += count;
        }
    }

    private void setStrings(int from, int to) {
        long size = 0;
        for (int index = from; index < to; index++) {
            int start = FlatPages.startOf(stored[index]);
            int length = FlatPages.lengthOf(stored[index]);
            block.set(index, start, start + length, true);
            size += length;
        }
        textSize += size;
    }

    @Override
    public byte[] bytes(int column) {
        return chunks.get(column).bytes();
    }

    @Override
    public List<String> names() {
        return names;
    }

    @Override
    public ValueKind kindOf(int column) {
        return types.get(column).form().kind;
    }

    @Override
    public void readPlain(int column, int[] shapes, long[] values) {
        int end = block.first(column) + block.rows();
        for (int from = block.first(column); from < end; ) {
            int to = block.nextBare(from, end);
            types.get(column).readPlain(stored, shapes, values, from, to);
            for (from = to; from < end && block.isBare(from); from++) {
                shapes[from] = PlainValue.NONE;
            }
        }
    }

    @Override
    public RawRecord spell(int column, int row) {
        speller.clear();
        types.get(column).spell(stored[block.first(column) + row], speller.at(RawRecord.ROOT, ""));
        return speller.record();
    }
}
