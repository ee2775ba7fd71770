package dev.autoload.batch;

import dev.autoload.convert.ConvertedBatch;
import dev.autoload.convert.FileResult;
import dev.autoload.convert.event.EventTally;
import dev.autoload.feed.Feed;
import dev.autoload.ledger.RowCounts;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Counts the rows of each feed of a batch. */
final class FeedCounts {
    private FeedCounts() {}

    static List<RowCounts> of(List<Feed> feeds, ConvertedBatch converted) {
        return IntStream.range(0, feeds.size())
                .mapToObj(i -> of(feeds.get(i), converted.files().get(i)))
                .toList();
    }

    private static RowCounts of(Feed feed, FileResult file) {
        EventTally events = file.events();
        long skipped = feed.kind().skippedMessages();
        RowCounts.Changes changes = feed.holdsChanges()
                ? new RowCounts.Changes(events.inserts(), events.updates(), events.deletes(), skipped)
                : null;
        return new RowCounts(file.read(), file.accepted(), file.rejected(), file.filtered(), changes);
    }

    /**
     * Returns the counts once the spec's filter has kept so many rows of each feed, by its index. A file and its
     * corrections share one index, so what the filter dropped of them counts against the file.
     */
    static List<RowCounts> afterFilter(List<Feed> feeds, ConvertedBatch converted, Map<Integer, Long> kept) {
        List<RowCounts> before = of(feeds, converted);
        long[] dropped = new long[feeds.size()];
        int owner = -1;
        for (int i = 0; i < feeds.size(); i++) {
            owner = feeds.get(i).isCorrection() ? owner : i;
            if (converted.files().get(i).failure() == null) {
                dropped[owner < 0 ? i : owner] += before.get(i).accepted();
            }
            dropped[i] -= kept.getOrDefault(i, 0L);
        }
        return IntStream.range(0, feeds.size())
                .mapToObj(i -> before.get(i).plus(new RowCounts(0, -dropped[i], 0, dropped[i])))
                .toList();
    }
}
