package dev.autoload.feed;

import dev.autoload.app.Workspace;
import dev.autoload.change.memory.ChangeRules;
import dev.autoload.convert.BatchConverter;
import dev.autoload.convert.BatchFile;
import dev.autoload.convert.ConversionRequest;
import dev.autoload.convert.ConvertedBatch;
import dev.autoload.convert.PartShape;
import dev.autoload.convert.TargetLimits;
import dev.autoload.format.detect.Containers;
import dev.autoload.infer.StoredValues;
import dev.autoload.io.Location;
import dev.autoload.landing.DeliveryFolder;
import dev.autoload.spark.LineFilter;
import dev.autoload.spark.SparkRunner;
import dev.autoload.spec.Application.Area;
import dev.autoload.spec.FileFormat;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.WriteStrategy;
import dev.autoload.spec.project.TableDocument;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Reads feeds under a spec, with progress. It gives up when the run is asked to stop. */
public record FeedConverter(
        Workspace workspace,
        TableDocument document,
        List<Feed> feeds,
        boolean mayEvolve,
        StoredValues stored,
        TargetLimits limits,
        @Nullable ChangeRules rules) {
    /** Reads and checks every row, and writes nothing. */
    public ConvertedBatch check() throws IOException {
        return run(0, null, PartShape.FINAL);
    }

    public ConvertedBatch run(long batchId, @Nullable Location folder, PartShape shape) throws IOException {
        TableSpec spec = document.spec();
        BatchFile.RawTextFilter filter = spec.filter() != null && spec.get(MetadataKeys.FORMAT) == FileFormat.POSITION
                ? LineFilter.of(workspace.engine(), spec.id(), spec.filter())
                : null;
        ConversionRequest request = new ConversionRequest(
                document,
                feeds.stream()
                        .map(feed -> feed.toBatchFile(spec, filter, rules)
                                .landedAs(retryName(feed), feed.source().modified()))
                        .toList(),
                batchId,
                folder,
                shape,
                mayEvolve,
                WriteStrategy.Type.BY_SUFFIX,
                stored,
                limits);
        long total = feeds.stream().mapToLong(feed -> feed.source().dataBytes()).sum();
        AtomicLong done = new AtomicLong();
        ConvertedBatch converted;
        try {
            converted = new BatchConverter(SparkRunner.of(workspace.engine(), bytes -> {
                        workspace.listener().checkNotStopped();
                        workspace.listener().progress(spec.id(), done.addAndGet(bytes), total);
                    }))
                    .convert(request);
        } finally {
            workspace.listener().progressEnded(spec.id());
        }
        // Whatever a stop made of the conversion, it is no verdict on a file.
        workspace.listener().checkNotStopped();
        return converted;
    }

    /** The file's path from its domain on. A member is unpacked elsewhere, and goes by the name of its archive. */
    private String retryName(Feed feed) {
        for (Area area : List.of(Area.INGESTING, Area.STAGE, Area.UNRESOLVED)) {
            Optional<String> path =
                    feed.source().content().relativeTo(workspace.application().area(area));
            if (path.isPresent()) {
                return DeliveryFolder.isManifest(path.get()) ? DeliveryFolder.folderOf(path.get()) : path.get();
            }
        }
        String name = feed.lineageName();
        for (int slash = name.indexOf('/'); slash >= 0; slash = name.indexOf('/', slash + 1)) {
            if (Containers.isContainer(name.substring(0, slash))) {
                return name.substring(0, slash);
            }
        }
        return name;
    }
}
