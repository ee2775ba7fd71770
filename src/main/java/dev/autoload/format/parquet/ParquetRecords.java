package dev.autoload.format.parquet;

import static dev.autoload.format.typed.TypedErrors.require;

import dev.autoload.format.FieldBlock;
import dev.autoload.format.Input;
import dev.autoload.format.RawRecord;
import dev.autoload.format.Split;
import dev.autoload.format.typed.RecordBuilder;
import dev.autoload.format.typed.TypedErrors;
import dev.autoload.format.typed.TypedReader;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.List;
import java.util.Objects;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** The rows of the row groups that start in a split. One page of each column is in memory at a time. */
final class ParquetRecords extends TypedReader {
    private static final long NOT_OPEN = -1;

    private final Footer footer;
    private final List<SchemaNode.Leaf> leaves;
    private final long[] offsets;
    private final long end;
    private final SeekableByteChannel file;
    private final int firstGroup;
    private final @Nullable FlatBlocks blocks;
    private int nextGroup;
    private long rowsLeft;
    private long rowsLeftInLeaves;

    ParquetRecords(Input input, Footer footer, Split split) throws IOException {
        super(ParquetFormat.NAME, input.limits(), footer.julianCalendar());
        this.footer = footer;
        this.leaves = footer.tree().leaves();
        this.offsets = footer.groupOffsets();
        this.end = split.end();
        while (nextGroup < footer.groups().size() && offsets[nextGroup] < split.start()) {
            nextGroup++;
        }
        this.firstGroup = nextGroup;
        this.file = input.location().openChannel();
        this.blocks = FlatBlocks.of(footer, file, input.location().localPath().isPresent(), limits);
    }

    @Override
    protected boolean readRecord(RecordBuilder out) throws IOException {
        if (!hasRow()) {
            return false;
        }
        if (rowsLeftInLeaves == NOT_OPEN) {
            openLeaves();
        }
        // The leaves pass over the rows that were taken as blocks.
        for (; rowsLeftInLeaves > rowsLeft; rowsLeftInLeaves--) {
            footer.tree().root().readFields(out, RawRecord.ROOT, 0);
            out.clear();
        }
        footer.tree().root().readFields(out, RawRecord.ROOT, 0);
        rowsLeftInLeaves = --rowsLeft;
        if (rowsLeft == 0) {
            require(leaves.stream().allMatch(SchemaNode.Leaf::isExhausted), "no values after a row group's last row");
        }
        return true;
    }

    @Override
    public @Nullable FieldBlock peekBlock(int mostRecords) throws IOException {
        if (blocks == null || !TypedErrors.decode(ParquetFormat.NAME, this::hasRow)) {
            return null;
        }
        return blocks.read(group(), group().getNum_rows() - rowsLeft, mostRecords, line() + 1);
    }

    @Override
    public void skipBlock() {
        FlatBlocks read = Objects.requireNonNull(blocks);
        rowsLeft -= read.rows();
        count(read.rows(), read.bytesAsText());
    }

    /** Moves on to a row group that has rows left. */
    private boolean hasRow() {
        while (rowsLeft == 0) {
            if (nextGroup == footer.groups().size() || offsets[nextGroup] >= end) {
                return false;
            }
            nextGroup++;
            rowsLeft = group().getNum_rows();
            rowsLeftInLeaves = NOT_OPEN;
            require(rowsLeft > 0 || (rowsLeft == 0 && hasNoValues(group())), "no values in a row group of no rows");
            if (blocks != null) {
                blocks.reset();
            }
        }
        return true;
    }

    private static boolean hasNoValues(RowGroup group) {
        return group.getColumns().stream()
                .allMatch(chunk -> chunk.getMeta_data().getNum_values() == 0);
    }

    private RowGroup group() {
        return footer.groups().get(nextGroup - 1);
    }

    private void openLeaves() throws IOException {
        rowsLeftInLeaves = group().getNum_rows();
        for (int i = 0; i < leaves.size(); i++) {
            leaves.get(i).open(new ChunkPages(file, group(), i, limits), footer.writer());
        }
    }

    @Override
    protected long nextOffset() {
        return offsets[nextGroup];
    }

    @Override
    public long storedBytesRead() {
        long opened = offsets[nextGroup] - offsets[firstGroup];
        if (rowsLeft == 0) {
            return opened;
        }
        double unread = (double) rowsLeft / group().getNum_rows();
        return opened - (long) (unread * (double) (offsets[nextGroup] - offsets[nextGroup - 1]));
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
