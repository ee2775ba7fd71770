package dev.autoload.format.parquet;

import static dev.autoload.format.typed.TypedErrors.require;

import dev.autoload.format.Input;
import dev.autoload.format.Limits;
import dev.autoload.format.RawRecord;
import dev.autoload.format.Split;
import dev.autoload.format.typed.RecordBuilder;
import dev.autoload.format.typed.TypedReader;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.List;
import org.apache.parquet.format.RowGroup;

/** The rows of the row groups that start in a split. One page of each column is in memory at a time. */
final class ParquetRecords extends TypedReader {
    private final Footer footer;
    private final List<Node.Leaf> leaves;
    private final Limits limits;
    private final long[] offsets;
    private final long end;
    private final SeekableByteChannel file;
    private final int firstGroup;
    private int nextGroup;
    private long rowsLeft;

    ParquetRecords(Input input, Footer footer, Split split) throws IOException {
        super(ParquetFormat.NAME, input.limits(), footer.julianCalendar());
        this.footer = footer;
        this.leaves = footer.tree().leaves();
        this.limits = input.limits();
        this.offsets = footer.groupOffsets();
        this.end = split.end();
        while (nextGroup < footer.groups().size() && offsets[nextGroup] < split.start()) {
            nextGroup++;
        }
        this.firstGroup = nextGroup;
        this.file = input.location().openChannel();
    }

    @Override
    protected boolean readRecord(RecordBuilder out) throws IOException {
        while (rowsLeft == 0) {
            if (nextGroup == footer.groups().size() || offsets[nextGroup] >= end) {
                return false;
            }
            open(footer.groups().get(nextGroup++));
        }
        footer.tree().root().readFields(out, RawRecord.ROOT, 0);
        if (--rowsLeft == 0) {
            require(leaves.stream().allMatch(Node.Leaf::isExhausted), "no values after a row group's last row");
        }
        return true;
    }

    private void open(RowGroup group) throws IOException {
        rowsLeft = group.getNum_rows();
        for (int i = 0; i < leaves.size(); i++) {
            var chunk = group.getColumns().get(i).getMeta_data();
            if (rowsLeft > 0) {
                leaves.get(i).open(new ChunkPages(file, chunk, limits), footer.writer());
            } else {
                require(chunk.getNum_values() == 0, "no values in a row group of no rows");
            }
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
        double unread = (double) rowsLeft / footer.groups().get(nextGroup - 1).getNum_rows();
        return opened - (long) (unread * (double) (offsets[nextGroup] - offsets[nextGroup - 1]));
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
