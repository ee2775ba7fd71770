package dev.autoload.rows.merge;

import dev.autoload.convert.task.Task;
import dev.autoload.io.Location;
import dev.autoload.rows.ChosenRows;
import dev.autoload.rows.KeyFilter;
import dev.autoload.rows.PackedRow;
import dev.autoload.rows.RowBuilder;
import dev.autoload.rows.RowJobs;
import dev.autoload.rows.RowOrder;
import dev.autoload.rows.RowTest;
import dev.autoload.rows.sort.Run;
import dev.autoload.rows.sort.Sorter;
import dev.autoload.type.DataType;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads the deciding columns of some sources. It drops the rows that are removed or expired, and sorts the claims of the
 * rows that may share their key with an incoming one.
 *
 * @param incomingCount the sources with a lower number are incoming, and the others stored
 * @param incoming passes the incoming rows that have to be looked at, as {@code stored} does the stored ones
 */
record MarkTask(
        List<NumberedSource> sources,
        DataType.Struct schema,
        int incomingCount,
        RowTest isRemoved,
        RowTest isExpired,
        @Nullable MergeColumns merge,
        KeyFilter incoming,
        KeyFilter stored,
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
        RowBuilder builder = new RowBuilder();
        for (NumberedSource source : sources) {
            boolean isStored = source.number() >= incomingCount;
            try (ChosenRows rows = (isStored ? stored : incoming).open(source.rows(), schema)) {
                for (PackedRow row = rows.next(); row != null; row = rows.next()) {
                    // A removal comes before the merge and an expiry after it, so only an expired row still counts for
                    // its key.
                    boolean isGone = isStored && isRemoved.passes(row);
                    if (isGone || isExpired.passes(row)) {
                        edits.drop(source.number(), rows.place());
                    }
                    if (merge != null && !isGone && (!isStored || merge.isCurrent(row))) {
                        claims.add(merge.claimOf(row, source.number(), rows.place(), builder), row);
                    }
                }
            }
        }
        return new Result(claims.finish(), edits.finish());
    }
}
