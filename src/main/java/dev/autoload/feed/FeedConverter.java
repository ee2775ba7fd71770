package dev.autoload.feed;

import dev.autoload.convert.BatchConverter;
import dev.autoload.convert.BatchFile;
import dev.autoload.convert.ConversionRequest;
import dev.autoload.convert.ConvertedBatch;
import dev.autoload.convert.PartShape;
import dev.autoload.io.Location;
import dev.autoload.progress.RunListener;
import dev.autoload.spark.LineFilter;
import dev.autoload.spark.SparkEngine;
import dev.autoload.spark.SparkRunner;
import dev.autoload.spec.FileFormat;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.TableSpec;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Converts feeds and shows the progress. It gives up when the run is asked to stop. */
public record FeedConverter(SparkEngine engine, RunListener listener) {
    /** Reads and checks every row, and writes nothing. */
    public ConvertedBatch check(FeedBatch batch) throws IOException {
        return convert(batch, 0, null, PartShape.FINAL);
    }

    public ConvertedBatch convert(FeedBatch batch, long batchId, @Nullable Location folder, PartShape shape)
            throws IOException {
        TableSpec spec = batch.document().spec();
        BatchFile.RawTextFilter filter = spec.filter() != null && spec.get(MetadataKeys.FORMAT) == FileFormat.POSITION
                ? LineFilter.of(engine, spec.id(), spec.filter())
                : null;
        ConversionRequest request = batch.request(engine.application(), filter, batchId, folder, shape);
        long total = batch.feeds().stream().mapToLong(Feed::dataBytes).sum();
        AtomicLong done = new AtomicLong();
        ConvertedBatch converted;
        try {
            converted = new BatchConverter(SparkRunner.of(engine, bytes -> {
                        listener.checkNotStopped();
                        listener.progress(spec.id(), done.addAndGet(bytes), total);
                    }))
                    .convert(request);
        } finally {
            listener.progressEnded(spec.id());
        }
        // Whatever a stop made of the conversion, it is no verdict on a file.
        listener.checkNotStopped();
        return converted;
    }
}
