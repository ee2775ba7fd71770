package dev.autoload.feed;

import dev.autoload.convert.FileResult;
import dev.autoload.convert.event.EventTally;
import dev.autoload.format.delivery.Manifest;
import dev.autoload.io.Location;
import dev.autoload.problem.ErrorCode;
import dev.autoload.rows.RowJobs;
import dev.autoload.rows.RowTest;
import dev.autoload.rows.Rows;
import dev.autoload.rows.change.StoredRows;
import dev.autoload.rows.merge.Rewrite;
import dev.autoload.spec.Attribute;
import dev.autoload.spec.Privacy;
import dev.autoload.spec.SourceNames;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.WriteStrategy;
import dev.autoload.target.Merge;
import dev.autoload.target.MergeRule;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.Removal;
import dev.autoload.target.StoredFiles;
import dev.autoload.target.TableDefinition;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tells how each of a batch's feeds acts on the rows before it, and what they all make of an empty table. */
public record FeedMerges(
        RowJobs jobs,
        List<Feed> feeds,
        List<FileResult> results,
        TableSpec spec,
        TableDefinition definition,
        @Nullable EventApplier changes,
        Location folder) {
    /** Applies change events to a table's rows. */
    public interface EventApplier {
        /** With no merge the parts are added to the table or, with {@code replacesAll}, take the place of its rows. */
        record Applied(ParquetFiles parts, @Nullable Merge merge, boolean replacesAll) {}

        /** The events are those of the feeds from {@code first} up to but not including {@code end}. */
        Applied applyRange(Rows events, FeedMerges merges, int first, int end, StoredRows stored) throws IOException;
    }

    public static EventTally eventsOf(List<FileResult> files) {
        return files.stream()
                .filter(file -> file.failure() == null)
                .map(FileResult::events)
                .reduce(EventTally.NONE, EventTally::plus);
    }

    /** Returns the rows that an empty table holds after all feeds. Neighbours that are alike are applied together. */
    public ParquetFiles intoEmptyTable(ParquetFiles converted) throws IOException {
        ParquetFiles result = new ParquetFiles(definition.schema(), List.of());
        for (int first = 0, end = 1; first < feeds.size(); first = end++) {
            while (end < feeds.size() && areAlike(feeds.get(end - 1), feeds.get(end))) {
                end++;
            }
            Rows all = Rows.of(converted);
            Rows batch = end - first == feeds.size() ? all : all.where(RowTest.isOfFiles(first, end, all.schema()));
            Merge merge = null;
            if (changes != null && feeds.get(first).holdsChanges()) {
                EventApplier.Applied applied =
                        changes.applyRange(batch, this, first, end, StoredRows.of(jobs, result, converted, folder));
                if (applied.replacesAll() || result.rowCount() == 0) {
                    result = applied.parts();
                    continue;
                }
                batch = Rows.of(applied.parts());
                merge = applied.merge();
            } else if (feeds.get(first).strategy().merges()) {
                merge = mergeOf(first);
            } else if (feeds.get(first).strategy() == WriteStrategy.Type.SYNC) {
                // As in an upsert, the last row of a repeated key wins.
                merge = Merge.byKey(
                        WriteStrategy.Type.UPSERT_BY_KEY, spec.writeStrategy().key());
            }
            TableDefinition shape = end == feeds.size() ? definition : definition.with(definition.schema(), List.of());
            result = new Rewrite(jobs, StoredFiles.of(result), shape, folder)
                    .with(batch, merge)
                    .expiring(expiryOf(end - 1))
                    .writeAll();
        }
        return result;
    }

    private static boolean areAlike(Feed feed, Feed next) {
        return feed.strategy() == next.strategy()
                && feed.expiry() == null
                && (feed.holdsChanges() || feed.kind().key().equals(next.kind().key()));
    }

    public Merge mergeOf(int feed) {
        MergeRule rule = MergeRule.of(feeds.get(feed).strategy());
        WriteStrategy strategy = spec.writeStrategy();
        List<String> key =
                strategy.key().isEmpty() ? finalKey(spec, feeds.get(feed).kind().key()) : strategy.key();
        return new Merge(
                rule,
                rule.key() == MergeRule.Key.PARTITION ? spec.partition() : key,
                strategy.timestamp(),
                strategy.startTs(),
                strategy.endTs(),
                feeds.stream().map(Feed::loadTime).toList(),
                rule.keepsAbsentValues() ? new AbsentColumns(spec, definition, key).of(feeds, results) : Map.of(),
                List.of());
    }

    /** Returns null for a feed that failed, and when the table lacks the column, so that no row has a version. */
    public Removal.@Nullable Expiry expiryOf(int feed) {
        Manifest.Expiry expiry = feeds.get(feed).expiry();
        if (expiry == null || results.get(feed).failure() != null) {
            return null;
        }
        return SourceNames.find(spec.columns(), expiry.column())
                .filter(attribute -> !attribute.ignore() && attribute.dataType().isWhole())
                .map(attribute -> new Removal.Expiry(attribute.finalName(), expiry.below()))
                .orElse(null);
    }

    /** Returns the final names of a key's columns. Throws unless the table stores each as one value. */
    public static List<String> finalKey(TableSpec spec, List<String> columns) {
        return columns.stream().map(column -> keyName(spec, column)).distinct().toList();
    }

    private static String keyName(TableSpec spec, String column) {
        Attribute attribute = SourceNames.find(spec.columns(), column).orElse(null);
        if (attribute == null || attribute.ignore() || attribute.isStruct() || attribute.isArray()) {
            String stored = String.join(", ", spec.schema().names());
            throw ErrorCode.SPEC_INVALID.exception(
                    "Its key names '" + column + "', which is not among its plain, stored columns: " + stored
                            + ". Correct the key, or the attribute.");
        }
        Privacy privacy = attribute.privacy();
        if (privacy.equals(Privacy.NONE) || privacy instanceof Privacy.Digest || privacy instanceof Privacy.Email) {
            return attribute.finalName();
        }
        throw ErrorCode.SPEC_INVALID.exception("The `privacy` of '" + attribute.finalName()
                + "' does not keep its values apart, and it is part of the key."
                + " Use a digest, such as SHA256.");
    }
}
