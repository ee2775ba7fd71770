package dev.autoload.load;

import dev.autoload.app.Workspace;
import dev.autoload.archive.TableHistory;
import dev.autoload.change.ChangeBatch;
import dev.autoload.convert.ConvertedBatch;
import dev.autoload.feed.ArchiveFeeds;
import dev.autoload.feed.Feed;
import dev.autoload.intake.Loaded;
import dev.autoload.intake.Rules;
import dev.autoload.io.Location;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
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

/** Works out a table of change events from all of its files, as a rebuild does, for a batch that needs more than the table has. */
record ChangeArchive(Workspace workspace, OpenTable table) {
    /**
     * Returns all rows that the archived files and the batch's give, with the memory that goes with them. Returns nothing, with a
     * warning, when the archive does not explain the table.
     */
    Optional<ChangeBatch.Rebuilt> rowsWith(List<Feed> feeds, ConvertedBatch converted, long batchId, Location folder)
            throws IOException {
        if (!converted.document().spec().presql().isEmpty() || table.hasForeignRows()) {
            return giveUp("the table has presql, or rows that came another way");
        }
        try {
            return fromFiles(feeds, converted, batchId, folder);
        } catch (AutoloadException failure) {
            if (failure.code() == ErrorCode.ARCHIVE_INCOMPLETE) {
                return giveUp("the archive lacks some of them. Put them back, and run "
                        + OpenTable.rebuildCommand(table.id()));
            }
            if (failure.code() == ErrorCode.SCRIPT_FAILED || failure.code() == ErrorCode.SPEC_NO_LONGER_FITS) {
                return giveUpOnSpec();
            }
            throw failure;
        }
    }

    private Optional<ChangeBatch.Rebuilt> fromFiles(
            List<Feed> feeds, ConvertedBatch converted, long batchId, Location folder) throws IOException {
        List<ArchiveFeeds.Step> steps = new ArchiveFeeds(
                        workspace, converted.document().spec(), true)
                .of(filesBeside(feeds, converted), Map.of());
        List<Feed> all = new ArrayList<>(ArchiveFeeds.feedsOf(steps));
        IntStream.range(0, feeds.size())
                .filter(i -> converted.files().get(i).failure() == null)
                .forEach(i -> all.add(feeds.get(i)));
        BatchBuilder.Built built = new BatchBuilder(
                        workspace, table, converted.document(), all, BatchBuilder.Mode.AFRESH)
                .build(batchId, folder.resolve("archive"), false);
        boolean fails = built.converted().files().stream().anyMatch(file -> file.failure() != null)
                || RereadFile.of(steps, built).stream().anyMatch(this::hasNewRejects);
        return fails
                ? giveUpOnSpec()
                : Optional.of(new ChangeBatch.Rebuilt(built.parts(), Objects.requireNonNull(built.memory())));
    }

    /**
     * Returns the table's files other than those that the batch corrects, since a replay's feeds have the whole of such
     * a file.
     */
    private List<Loaded> filesBeside(List<Feed> feeds, ConvertedBatch converted) {
        Set<String> corrected =
                feeds.stream().filter(Feed::isCorrection).map(Feed::lineageName).collect(Collectors.toSet());
        return new TableHistory(workspace, Rules.of(converted.document(), Instant.now()))
                .inOrder().stream()
                        .filter(file -> !corrected.contains(file.file().name()))
                        .toList();
    }

    private boolean hasNewRejects(RereadFile file) {
        return file.counts().rejected() > 0
                && !workspace.ledger().rejects().hasOpen(file.file().id());
    }

    private Optional<ChangeBatch.Rebuilt> giveUpOnSpec() {
        return giveUp("they no longer fit the spec. Mend it, and run " + OpenTable.rebuildCommand(table.id()));
    }

    private Optional<ChangeBatch.Rebuilt> giveUp(String reason) {
        workspace
                .log()
                .warn(
                        table.id(),
                        "Some rows may be missing or have wrong values, since their events depend on the earlier files, and "
                                + reason + ".");
        return Optional.empty();
    }
}
