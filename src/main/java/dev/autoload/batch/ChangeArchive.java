package dev.autoload.batch;

import dev.autoload.archive.TableHistory;
import dev.autoload.change.ChangeBatch;
import dev.autoload.convert.ConvertedBatch;
import dev.autoload.feed.ArchiveFeeds;
import dev.autoload.feed.Feed;
import dev.autoload.intake.Loaded;
import dev.autoload.intake.Rules;
import dev.autoload.ledger.Ledger;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.progress.PipelineLog;
import dev.autoload.spec.TableSpec;
import dev.autoload.table.OpenTable;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOFunction;

/** Works out a table of change events from all of its files, as a rebuild does, for a batch that needs more than the table has. */
public record ChangeArchive(Ledger ledger, ArchiveFeeds.Factory archive, PipelineLog log) {
    /**
     * Returns all rows that the archived files and the batch's give, with the memory that goes with them. When the archive does
     * not explain the table it throws {@code FILE_NEEDS_ARCHIVE}, or returns nothing, with a warning, if the feeds were forced.
     *
     * @param build applies a whole history of feeds to an empty table
     */
    Optional<ChangeBatch.Rebuilt> rebuildWith(
            OpenTable table, List<Feed> feeds, ConvertedBatch converted, IOFunction<List<Feed>, BuiltBatch> build)
            throws IOException {
        TableSpec spec = converted.document().spec();

        if (!spec.presql().isEmpty() || table.hasForeignRows()) {
            return giveUp(table, feeds, "the table has presql, or rows that came another way");
        }
        try {
            List<ArchiveFeeds.Step> steps = archive.under(spec, true).of(filesBeside(feeds, converted), Map.of());
            List<Feed> all = new ArrayList<>(ArchiveFeeds.feedsOf(steps));
            IntStream.range(0, feeds.size())
                    .filter(i -> converted.files().get(i).failure() == null)
                    .forEach(i -> all.add(feeds.get(i)));
            BuiltBatch built = build.apply(all);
            if (built.converted().files().stream().allMatch(file -> file.failure() == null)
                    && RereadFile.of(steps, built).stream().noneMatch(this::hasNewRejects)) {
                return Optional.of(new ChangeBatch.Rebuilt(built.parts(), Objects.requireNonNull(built.memory())));
            }
        } catch (AutoloadException failure) {
            if (failure.code() == ErrorCode.ARCHIVE_INCOMPLETE) {
                return giveUp(table, feeds, "the archive lacks some of them");
            }
            if (failure.code() != ErrorCode.SCRIPT_FAILED && failure.code() != ErrorCode.SPEC_NO_LONGER_FITS) {
                throw failure;
            }
        }
        return giveUp(table, feeds, "they no longer fit the spec");
    }

    /** Returns the table's files other than those that the batch corrects, since a replay's feeds have the whole of such a file. */
    private List<Loaded> filesBeside(List<Feed> feeds, ConvertedBatch converted) {
        Set<String> corrected =
                feeds.stream().filter(Feed::isCorrection).map(Feed::lineageName).collect(Collectors.toSet());
        List<Loaded> files = new TableHistory(ledger, Rules.of(converted.document(), Instant.now())).inOrder();
        return files.stream()
                .filter(file -> !corrected.contains(file.file().name()))
                .toList();
    }

    private boolean hasNewRejects(RereadFile file) {
        return file.counts().rejected() > 0
                && !ledger.rejects().hasOpen(file.file().id());
    }

    private Optional<ChangeBatch.Rebuilt> giveUp(OpenTable table, List<Feed> feeds, String reason) {
        String cause = "depend on the table's earlier files, and " + reason + ".";
        if (!feeds.stream().allMatch(Feed::forced)) {
            throw ErrorCode.FILE_NEEDS_ARCHIVE.exception("Some of its events " + cause);
        }
        log.warn(
                table.id(),
                "Some rows may be missing or have wrong values, since their events " + cause
                        + " Once that is mended, run " + OpenTable.rebuildCommand(table.id()) + ".");
        return Optional.empty();
    }
}
