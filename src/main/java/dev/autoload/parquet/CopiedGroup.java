package dev.autoload.parquet;

import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * A row group in which some columns are copied from another program's file, while the others are written as usual, a
 * block at a time. Its writer takes no other rows until it is finished or abandoned.
 */
public final class CopiedGroup {
    private final PartWriter writer;
    private final PartSeries series;
    private final Bytes scratch;
    private final Map<Integer, CopiedChunk> byColumn = new HashMap<>();

    CopiedGroup(PartWriter writer, PartSeries series, Bytes scratch) {
        this.writer = writer;
        this.series = series;
        this.scratch = scratch;
    }

    /** Has a column copied, before any row is written. Returns null unless the writer stores it as that type too. */
    public @Nullable CopiedChunk copy(int column, Type storedAs) {
        if (!(writer.column(column) instanceof ScalarWriter scalar)) {
            return null;
        }
        Leaf leaf = scalar.column().leaf();
        if (leaf.storage().inFooter != storedAs || leaf.storage() == PhysicalType.FIXED) {
            return null;
        }
        CopiedChunk chunk = new CopiedChunk(leaf, scratch);
        byColumn.put(column, chunk);
        series.leaveOut(writer.firstLeafOf(column));
        return chunk;
    }

    /** Notes that the copied columns have so many more rows. Call it before {@link PartWriter#endRows}. */
    public void passRows(int count) {
        for (int column : byColumn.keySet()) {
            writer.column(column).endedValues = count;
        }
    }

    /** Returns whether the columns that are not copied take too much memory for the group to go on. */
    public boolean isOverfull() {
        return series.heldBytes() > 2 * writer.rowGroupBytes();
    }

    /** Writes the group. The function gives the pages of each copied column, which must hold what it was shown. */
    public void finish(SeekableByteChannel file, IntFunction<List<StoredPage>> pagesOfColumn) throws IOException {
        Map<Integer, FinishedChunk> byLeaf = new HashMap<>();
        byColumn.forEach((column, chunk) ->
                byLeaf.put(writer.firstLeafOf(column), chunk.finish(file, pagesOfColumn.apply(column))));
        series.endHeldGroup(byLeaf);
    }

    /** Takes back all rows of the group. */
    public void abandon() {
        writer.abandonRow();
        series.dropHeldGroup();
    }
}
