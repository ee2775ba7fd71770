package dev.autoload.feed;

import dev.autoload.change.memory.ChangeRules;
import dev.autoload.convert.BatchFile;
import dev.autoload.convert.ConversionRequest;
import dev.autoload.convert.GivenValues;
import dev.autoload.convert.PartShape;
import dev.autoload.convert.TargetLimits;
import dev.autoload.infer.StoredValues;
import dev.autoload.intake.FileFacts;
import dev.autoload.io.Location;
import dev.autoload.spec.Application;
import dev.autoload.spec.WriteStrategy;
import dev.autoload.spec.project.TableDocument;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Feeds that are read together under one spec.
 *
 * @param mayEvolve whether the feeds may change the spec
 * @param rules null unless some of the feeds hold change events
 * @param tableFiles the names of the table's other files, loaded or waiting
 */
public record FeedBatch(
        TableDocument document,
        List<Feed> feeds,
        boolean mayEvolve,
        StoredValues stored,
        TargetLimits limits,
        @Nullable ChangeRules rules,
        Supplier<List<FileFacts>> tableFiles) {
    /** With no folder, the request is to check and count the rows, and to write nothing. */
    public ConversionRequest request(
            Application application,
            BatchFile.@Nullable RawTextFilter filter,
            long batchId,
            @Nullable Location folder,
            PartShape shape)
            throws IOException {
        List<GivenValues> given = new FileValues(document.spec(), tableFiles).of(feeds);
        List<BatchFile> files = IntStream.range(0, feeds.size())
                .mapToObj(i -> feeds.get(i).toBatchFile(application, document.spec(), filter, rules, given.get(i)))
                .toList();
        return new ConversionRequest(
                document, files, batchId, folder, shape, mayEvolve, WriteStrategy.Type.BY_SUFFIX, stored, limits);
    }
}
