package dev.autoload.load;

import dev.autoload.arrival.WaitingFile;
import dev.autoload.change.ChangeBatch;
import dev.autoload.convert.ConvertedBatch;
import dev.autoload.convert.TargetLimits;
import dev.autoload.feed.Feed;
import dev.autoload.feed.FeedBatch;
import dev.autoload.feed.FeedConverter;
import dev.autoload.infer.StoredValues;
import dev.autoload.io.Location;
import dev.autoload.landing.Areas;
import dev.autoload.spec.project.TableDocument;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;

/** Infers the spec of a new table from the files that wait for it. It writes nothing. */
public record SpecInference(FeedConverter converter, Areas areas) {
    /** Reads the files in this order, and returns the spec that they give along with each file's result. */
    ConvertedBatch of(TableDocument blank, List<WaitingFile> files) throws IOException {
        List<Feed> feeds = new ArrayList<>();
        for (WaitingFile file : files) {
            feeds.add(Feed.toInfer(areas, file, blank.spec()));
        }
        return converter.check(new FeedBatch(
                blank,
                feeds,
                true,
                StoredValues.NONE,
                TargetLimits.NONE,
                ChangeBatch.firstRules(blank.spec(), feeds),
                List::of));
    }

    /** Another table that loads meanwhile may move a shared file to ingesting, where this then reads it again. */
    TableDocument documentOf(TableDocument blank, List<WaitingFile> files) throws IOException {
        while (true) {
            List<Location> places = placesOf(files);
            try {
                TableDocument document = of(blank, files).document();
                if (places.equals(placesOf(files))) {
                    return document;
                }
            } catch (NoSuchFileException missing) {
                if (places.equals(placesOf(files))) {
                    throw missing;
                }
            }
        }
    }

    private static List<Location> placesOf(List<WaitingFile> files) {
        return files.stream().map(WaitingFile::content).toList();
    }
}
