package dev.autoload.batch;

import dev.autoload.convert.FileResult;
import dev.autoload.feed.ArchiveFeeds;
import dev.autoload.feed.Feed;
import dev.autoload.intake.Loaded;
import dev.autoload.ledger.RowCounts;
import dev.autoload.problem.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** An archived file that was read again, with the results of its own feed and then those of its replayed lines. */
public record RereadFile(Loaded file, Feed ownFeed, List<FileResult> results, RowCounts counts) {
    /** Returns one for each of the steps, whose feeds must be the first of the batch. */
    public static List<RereadFile> of(List<ArchiveFeeds.Step> steps, BuiltBatch built) {
        List<RereadFile> all = new ArrayList<>();
        int index = 0;
        for (ArchiveFeeds.Step step : steps) {
            int end = index + step.feeds().size();
            List<FileResult> results = built.converted().files().subList(index, end);
            RowCounts counts = built.counts().subList(index, end).stream().reduce(RowCounts.NONE, RowCounts::plus);
            all.add(new RereadFile(step.file(), step.feeds().get(0), results, counts));
            index = end;
        }
        return all;
    }

    public static Optional<Problem> failureAmong(List<ArchiveFeeds.Step> steps, BuiltBatch built) {
        return of(steps, built).stream()
                .flatMap(each -> each.results.stream()
                        .flatMap(result -> Stream.ofNullable(result.failure()))
                        .map(failure -> new Problem(
                                failure.code(),
                                "Nothing was changed: " + each.ownFeed.lineageName() + " fails under today's spec. "
                                        + failure.message())))
                .findFirst();
    }
}
