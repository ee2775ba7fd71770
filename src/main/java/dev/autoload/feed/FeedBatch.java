package dev.autoload.feed;

import dev.autoload.change.memory.ChangeRules;
import dev.autoload.convert.BatchFile;
import dev.autoload.convert.ConversionRequest;
import dev.autoload.convert.PartShape;
import dev.autoload.convert.TargetLimits;
import dev.autoload.infer.StoredValues;
import dev.autoload.io.Location;
import dev.autoload.spec.Application;
import dev.autoload.spec.WriteStrategy;
import dev.autoload.spec.project.TableDocument;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Feeds that are read together under one spec.
 *
 * @param mayEvolve whether the feeds may change the spec
 * @param rules null unless some of the feeds hold change events
 */
public record FeedBatch(
        TableDocument document,
        List<Feed> feeds,
        boolean mayEvolve,
        StoredValues stored,
        TargetLimits limits,
        @Nullable ChangeRules rules) {
    /** With no folder, the request is to check and count the rows, and to write nothing. */
    public ConversionRequest request(
            Application application,
            BatchFile.@Nullable RawTextFilter filter,
            long batchId,
            @Nullable Location folder,
            PartShape shape) {
        List<BatchFile> files = feeds.stream()
                .map(feed -> feed.toBatchFile(application, document.spec(), filter, rules))
                .toList();
        return new ConversionRequest(
                document, files, batchId, folder, shape, mayEvolve, WriteStrategy.Type.BY_SUFFIX, stored, limits);
    }
}
