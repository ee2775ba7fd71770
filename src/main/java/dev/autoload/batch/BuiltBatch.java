package dev.autoload.batch;

import dev.autoload.change.MemoryUpdate;
import dev.autoload.convert.ConvertedBatch;
import dev.autoload.convert.FileResult;
import dev.autoload.ledger.RowCounts;
import dev.autoload.target.Merge;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.Removal;
import dev.autoload.target.TableDefinition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The checked rows of a batch's feeds, and how they act on the table.
 *
 * @param definition null when a new table's files showed no column
 * @param counts the rows of each feed, after the spec's filter
 * @param removal what the files' content asks for: all rows after a truncate, or those that a manifest expires
 * @param memory null unless the feeds hold change events
 * @param isSnapshotByKey whether the feeds are all under {@code SYNC}, so that the parts have one row for each key
 */
public record BuiltBatch(
        ConvertedBatch converted,
        @Nullable TableDefinition definition,
        ParquetFiles parts,
        @Nullable Merge merge,
        List<RowCounts> counts,
        Removal removal,
        @Nullable MemoryUpdate memory,
        boolean isSnapshotByKey) {
    /** Returns all that the commit takes out, given what the files' names and strategy ask for. */
    Removal removalWith(Removal asked) {
        return removal.all() ? removal : asked.then(removal.expiry());
    }

    public FileResult result(int feed) {
        return converted.files().get(feed);
    }

    /** Returns the batch with other rows, which need no removal of their own. */
    BuiltBatch with(ParquetFiles otherParts, @Nullable Merge otherMerge) {
        return new BuiltBatch(
                converted, definition, otherParts, otherMerge, counts, Removal.NONE, memory, isSnapshotByKey);
    }
}
