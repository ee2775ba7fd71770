package dev.autoload.run;

import dev.autoload.convert.ConvertedBatch;
import dev.autoload.engine.Parts;
import dev.autoload.intake.Loaded;
import dev.autoload.intake.Rules;
import dev.autoload.io.Location;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Works out a table of change events from all of its files, as a rebuild does, for a batch that needs more than the table has. */
record ChangeArchive(Workspace workspace, OpenTable table) {
    /**
     * Returns all rows that the archived files and the batch's give, and writes the batch's memory. Returns nothing, with a
     * warning, when the archive does not explain the table.
     */
    Optional<Parts> rowsWith(List<Feed> feeds, ConvertedBatch converted, long batchId, Location folder)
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

    private Optional<Parts> fromFiles(List<Feed> feeds, ConvertedBatch converted, long batchId, Location folder)
            throws IOException {
        List<History.Step> steps =
                new History(workspace, converted.document().spec(), true).of(filesBeside(feeds, converted), Map.of());
        List<Feed> all = new ArrayList<>(History.feedsOf(steps));
        IntStream.range(0, feeds.size())
                .filter(i -> converted.files().get(i).failure() == null)
                .forEach(i -> all.add(feeds.get(i)));
        BatchBuilder.Built built = new BatchBuilder(
                        workspace, table, converted.document(), all, BatchBuilder.Mode.AFRESH)
                .build(batchId, folder.resolve("archive"));
        boolean fails = built.converted().files().stream().anyMatch(file -> file.failure() != null)
                || Reread.of(steps, built).stream().anyMatch(this::hasNewRejects);
        return fails ? giveUpOnSpec() : Optional.of(built.parts());
    }

    /**
     * Returns the table's files other than those that the batch corrects, since a replay's feeds have the whole of such
     * a file.
     */
    private List<Loaded> filesBeside(List<Feed> feeds, ConvertedBatch converted) {
        Set<String> corrected =
                feeds.stream().filter(Feed::isCorrection).map(Feed::lineageName).collect(Collectors.toSet());
        return new TableFiles(workspace, Rules.of(converted.document(), Instant.now()))
                .inOrder().stream()
                        .filter(file -> !corrected.contains(file.file().name()))
                        .toList();
    }

    private boolean hasNewRejects(Reread file) {
        return file.counts().rejected() > 0
                && !workspace.ledger().rejects().hasOpen(file.file().id());
    }

    private Optional<Parts> giveUpOnSpec() {
        return giveUp("they no longer fit the spec. Mend it, and run " + OpenTable.rebuildCommand(table.id()));
    }

    private Optional<Parts> giveUp(String reason) {
        workspace.warn(
                table.id(),
                "Some rows may be missing or have wrong values, since their events depend on the earlier files, and "
                        + reason + ".");
        return Optional.empty();
    }
}
