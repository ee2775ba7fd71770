package dev.autoload.feed;

import dev.autoload.spark.Rows;
import dev.autoload.spark.change.StoredRows;
import dev.autoload.target.Merge;
import dev.autoload.target.ParquetFiles;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Applies change events to a table's rows. */
@FunctionalInterface
public interface EventApplier {
    /** With no merge the parts are added to the table or, with {@code replacesAll}, take the place of its rows. */
    record Applied(ParquetFiles parts, @Nullable Merge merge, boolean replacesAll) {}

    /** The events are those of the feeds from {@code first} up to but not including {@code end}. */
    Applied applyRange(Rows events, FeedMerges merges, int first, int end, StoredRows stored) throws IOException;
}
