package dev.autoload.rows.merge;

import dev.autoload.convert.task.Task;
import dev.autoload.io.Location;
import dev.autoload.parquet.Bytes;
import dev.autoload.rows.KeyFilter;
import dev.autoload.rows.PackedRow;
import dev.autoload.rows.RowBuilder;
import dev.autoload.rows.RowCursor;
import dev.autoload.rows.RowJobs;
import dev.autoload.rows.RowOrder;
import dev.autoload.rows.RowTest;
import dev.autoload.rows.sort.Run;
import dev.autoload.rows.sort.Sorter;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads the deciding columns of some sources. It drops the rows that are removed or expired, and sorts the claims of the
 * incoming rows and of the stored rows that may have one of their keys.
 *
 * @param incomingCount the sources with a lower number are incoming, and the others stored
 */
record MarkTask(
        List<NumberedSource> sources,
        int incomingCount,
        RowTest isRemoved,
        RowTest isExpired,
        @Nullable MergeColumns merge,
        KeyFilter incomingKeys,
        Location folder,
        RowJobs.Sizes sizes)
        implements Task<MarkTask.Result> {
    record Result(List<Run> claims, RowEdits.Result edits) implements Serializable {}

    @Override
    public Result run(LongConsumer bytesDone) throws IOException {
        RowEdits edits = new RowEdits(folder, sizes);
        Sorter claims = merge == null
                ? new Sorter(RowOrder.NONE, RowOrder.NONE, folder, sizes)
                : new Sorter(merge.key, merge.precedence, folder, sizes);
        for (NumberedSource source : sources) {
            try (RowCursor rows = source.rows().open()) {
                mark(rows, source.number(), edits, claims);
            }
        }
        return new Result(claims.finish(), edits.finish());
    }

    private void mark(RowCursor rows, int source, RowEdits edits, Sorter claims) throws IOException {
        boolean isStored = source >= incomingCount;
        RowBuilder builder = new RowBuilder();
        Bytes scratch = new Bytes();
        long place = 0;
        for (PackedRow row = rows.next(); row != null; row = rows.next(), place++) {
            // A removal comes before the merge and an expiry after it, so only an expired row still counts for its key.
            boolean isGone = isStored && isRemoved.passes(row);
            if (isGone || isExpired.passes(row)) {
                edits.drop(source, place);
            }
            if (merge != null
                    && !isGone
                    && (!isStored || (merge.isCurrent(row) && incomingKeys.mayHold(row, merge.key, scratch)))) {
                claims.add(merge.claimOf(row, source, place, builder), row);
            }
        }
    }
}
