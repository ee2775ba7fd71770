package dev.autoload.format.parquet;

import static dev.autoload.format.typed.TypedErrors.require;

import dev.autoload.format.FieldBlock;
import dev.autoload.format.Limits;
import dev.autoload.format.RawRecord;
import dev.autoload.format.text.Utf8;
import dev.autoload.format.typed.RecordBuilder;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import dev.autoload.type.PlainValue;
import dev.autoload.type.ValueKind;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/**
 * Reads the row groups of a flat file as blocks, beside the reader of single rows. It judges nothing: at anything unusual
 * it leaves the rest of the row group to that reader.
 */
final class FlatBlocks implements FieldBlock.Typed {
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
    private final List<FlatPages> chunks = new ArrayList<>();
    private byte[] text = new byte[1024];
    private int textSize;
    private long bytesAsText;
    private long rowsRead;
    private boolean gaveUp;

    private FlatBlocks(SchemaTree tree, List<FlatType> types, SeekableByteChannel file, Limits limits) {
        this.file = file;
        this.limits = limits;
        this.names = tree.root().type().names();
        this.leaves = tree.leaves();
        this.types = types;
        this.block = new FieldBlock(names.size(), Integer.MAX_VALUE, this);
        this.stored = new long[block.first(names.size())];
    }

    /** Returns null unless every column is of a {@link FlatType}, and in no list or struct. */
    static @Nullable FlatBlocks of(Footer footer, SeekableByteChannel file, Limits limits) {
        SchemaTree tree = footer.tree();
        List<Field> fields = tree.root().type().fields();
        List<FlatType> types = tree.leaves().stream()
                .flatMap(leaf -> Stream.ofNullable(FlatType.of(leaf.descriptor().getPrimitiveType())))
                .toList();
        boolean isFlat = fields.stream()
                .noneMatch(field -> field.type() instanceof DataType.Struct || field.type() instanceof DataType.ListOf);
        boolean isPlain = types.size() == fields.size() && !footer.julianCalendar() && !tree.convertsDurations();
        return isFlat && isPlain ? new FlatBlocks(tree, types, file, limits) : null;
    }

    void reset() {
        chunks.clear();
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
            int rows = (int) Math.min(Math.min(mostRows, block.capacity()), group.getNum_rows() - firstRow);
            open(group);
            textSize = 0;
            bytesAsText = (long) rows * (names.size() + 1);
            for (int column = 0; column < names.size(); column++) {
                skip(chunks.get(column), firstRow - rowsRead);
                fill(column, rows);
            }
            require(Utf8.skipValid(text, 0, textSize) == textSize, "UTF-8");
            require(
                    textSize + (long) BYTES_PER_VALUE * names.size() < limits.maxRecordBytes(),
                    "records within the limit");
            rowsRead = firstRow + rows;
            block.complete(text, rows, firstLine);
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
        for (int column = chunks.size(); column < names.size(); column++) {
            ChunkPages pages = new ChunkPages(file, group, column, limits);
            require(pages.getTotalValueCount() == group.getNum_rows(), "a value for each row");
            chunks.add(new FlatPages(leaves.get(column).descriptor(), pages));
        }
    }

    private static void skip(FlatPages chunk, long rows) throws IOException {
        for (long row = 0; row < rows; row++) {
            if (chunk.next()) {
                chunk.value();
            }
        }
    }

    private void fill(int column, int rows) throws IOException {
        FlatPages chunk = chunks.get(column);
        boolean isText = types.get(column).form() == FlatType.Form.STRING;
        int first = block.first(column);
        int present = 0;
        for (int index = first; index < first + rows; index++) {
            int start = textSize;
            boolean isPresent = chunk.next();
            if (isPresent && isText) {
                append(chunk.bytes(), chunk.value());
            } else if (isPresent) {
                stored[index] = chunk.value();
                present++;
            }
            block.set(index, start, textSize, isPresent);
        }
        bytesAsText += (long) present * types.get(column).leastTextBytes();
    }

    private void append(byte[] source, long slice) {
        int start = FlatPages.startOf(slice);
        int length = FlatPages.lengthOf(slice);
        // All of the strings are checked as one, in which no character may span two of them.
        require(length == 0 || !Utf8.isContinuation(source[start]), "UTF-8");
        if (length > text.length - textSize) {
            require(length <= MOST_TEXT_BYTES - textSize, "short strings");
            text = Arrays.copyOf(text, 2 * (textSize + length));
        }
        System.arraycopy(source, start, text, textSize, length);
        textSize += length;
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
        FlatType type = types.get(column);
        for (int index = block.first(column); index < block.first(column) + block.rows(); index++) {
            if (block.isBare(index)) {
                shapes[index] = PlainValue.NONE;
            } else {
                type.readPlain(stored[index], shapes, values, index);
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
