package dev.autoload.load;

import dev.autoload.arrival.PlannedFile;
import dev.autoload.batch.BatchBuilder;
import dev.autoload.batch.BatchPlan;
import dev.autoload.batch.BuiltBatch;
import dev.autoload.batch.ExpectationVerdict;
import dev.autoload.batch.HistoryRewrite;
import dev.autoload.batch.OpenBatch;
import dev.autoload.batch.PreparedBatch;
import dev.autoload.batch.TableUpdate;
import dev.autoload.feed.Feed;
import dev.autoload.feed.ReadPurpose;
import dev.autoload.intake.Hold;
import dev.autoload.intake.Loaded;
import dev.autoload.landing.Areas;
import dev.autoload.ledger.Batch;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.spec.write.SpecChange;
import dev.autoload.target.TableChange;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Plans the batch that takes new files into their table. */
public record LoadPlanner(
        BatchBuilder builder, BatchGuards guards, HistoryRewrite.Factory rewrites, Areas areas, LoadReporter reporter) {
    BatchPlan plan(LoadBatch load) {
        List<PlannedFile> files = load.items.stream().map(item -> item.planned).toList();
        return new BatchPlan(load.table, Batch.Kind.LOAD, files, batch -> prepare(load, batch));
    }

    private Optional<PreparedBatch> prepare(LoadBatch load, OpenBatch batch) throws IOException {
        for (int i = 0; i < load.items.size(); i++) {
            LoadItem item = load.items.get(i);
            item.fileId = batch.fileIds().get(i);
            Hold hold = item.planned.hold();
            if (hold != null) {
                item.hold(hold, areas);
            }
        }
        TableUpdate update = load.read.isEmpty() ? null : updateOf(load, batch);
        if (load.replacement == null) {
            load.replacement = load.filesBeforeStop().orElse(null);
        }
        if (load.replacement != null) {
            return Optional.empty();
        }
        TableChange change = update == null ? null : update.change();
        long rowsBefore = change != null && change.removal().all() ? load.table.rowCount() : 0;
        return Optional.of(new PreparedBatch(
                update,
                records -> new LoadRecorder(load, records).record(),
                growth -> reporter.tell(load, change, growth, rowsBefore)));
    }

    /** Reads the files, and returns null if none of them goes into the table. */
    private @Nullable TableUpdate updateOf(LoadBatch load, OpenBatch batch) throws IOException {
        List<Feed> feeds = new ArrayList<>();
        for (LoadItem item : load.read) {
            feeds.add(Feed.of(areas, item.planned.file(), item.planned.strategy(), batch.started(), feeds.size()));
        }
        BuiltBatch built;
        try {
            built = builder.build(batch, feeds, ReadPurpose.LOAD);
        } catch (AutoloadException failure) {
            if (failure.code() != ErrorCode.FILE_NEEDS_ARCHIVE) {
                throw failure;
            }
            Hold hold = new Hold(
                    failure.code(),
                    failure.problem().message(),
                    "To load it without the values of those files",
                    "To have those values, mend that");
            for (LoadItem item : load.read) {
                item.hold(hold, areas);
            }
            return null;
        }
        for (int i = 0; i < feeds.size(); i++) {
            load.read.get(i).takeResult(built.result(i), built.counts().get(i), built.definition() != null);
        }
        applyGuards(load, feeds, built, batch);
        List<LoadItem> loaded = load.loaded();
        if (loaded.isEmpty() || load.replacement != null) {
            return null;
        }

        TableUpdate update =
                batch.update(built, load.removal(), load.table.spec().presql());
        load.verdict = ExpectationVerdict.check(builder.engine(), load.table, update, loaded.size() == 1);
        loaded.get(0).notices.addAll(load.verdict.warnings());
        Problem problem = load.verdict.problem();
        if (problem != null) {
            loaded.forEach(item -> item.fail(problem));
            return null;
        }

        if (batch.need() == OpenBatch.Need.COUNTS) {
            load.specChanges = built.converted().changes();
            return update;
        }
        List<SpecChange.Retype> moves =
                Reshaping.movesAmong(load.table.spec(), built.converted().changes());
        if (!moves.isEmpty()) {
            update = reloaded(load, batch, feeds, update, moves);
        } else if (loaded.get(0).planned.needsHistoryRewrite(load.rules)) {
            update = placedAmongEarlierFiles(load, batch, feeds, update);
        }
        load.specChanges = update == null ? List.of() : built.converted().changes();
        return update;
    }

    /** Holds the files that the guards stop. Their rows are among the built ones, so any others must be read again. */
    private void applyGuards(LoadBatch load, List<Feed> feeds, BuiltBatch built, OpenBatch batch) throws IOException {
        Map<LoadItem, Hold> holds =
                new HashMap<>(guards.holdsOf(load, built.converted().document().spec()));
        if (holds.isEmpty() && built.isSnapshotByKey()) {
            new SyncGuard(builder, batch)
                    .holdOf(load.loaded(), feeds, built)
                    .ifPresent(hold -> load.loaded().forEach(item -> holds.put(item, hold)));
        }
        for (Map.Entry<LoadItem, Hold> held : holds.entrySet()) {
            held.getKey().hold(held.getValue(), areas);
        }
        if (!holds.isEmpty() && !load.loaded().isEmpty()) {
            load.replacement = load.items.stream()
                    .map(item -> Optional.ofNullable(holds.get(item))
                            .map(item.planned::held)
                            .orElse(item.planned))
                    .toList();
        }
    }

    /**
     * Returns the update that puts late or resent files in their place in the table's history. When the archive lacks a
     * file for that, they are held, unless they were forced and can be merged as if they were the last.
     */
    private @Nullable TableUpdate placedAmongEarlierFiles(
            LoadBatch load, OpenBatch batch, List<Feed> feeds, TableUpdate asLast) throws IOException {
        try {
            return rewrites.of(batch, asLast.document())
                    .apply(editOf(load, feeds), load.table.spec().presql())
                    .update();
        } catch (AutoloadException failure) {
            if (failure.code() != ErrorCode.ARCHIVE_INCOMPLETE) {
                throw failure;
            }
            List<LoadItem> loaded = load.loaded();
            boolean canBeLast = loaded.get(0).planned.strategy().merges();
            if (canBeLast && loaded.stream().allMatch(item -> item.arrival().isForced())) {
                loaded.forEach(item -> item.notices.add(
                        Notice.warning("It is merged as if it were the newest file, as you forced it.")));
                return asLast;
            }
            Hold hold = new Hold(
                    ErrorCode.FILE_NEEDS_ARCHIVE,
                    "To take its place among the table's files, those must be read again. " + failure.getMessage(),
                    canBeLast ? "To merge it as if it were the newest file" : "",
                    "");
            for (LoadItem item : loaded) {
                item.hold(hold, areas);
            }
            return null;
        }
    }

    /**
     * Returns the update that loads the table anew from the archive, with these files, since their change of the spec moves stored
     * values to other columns or tables. When the archive lacks a file for that they are held, unless only nulls would move.
     */
    private @Nullable TableUpdate reloaded(
            LoadBatch load, OpenBatch batch, List<Feed> feeds, TableUpdate asLast, List<SpecChange.Retype> moves)
            throws IOException {
        try {
            return rewrites.of(batch, asLast.document())
                    .reload(editOf(load, feeds), load.table.spec().presql())
                    .update();
        } catch (AutoloadException failure) {
            if (failure.code() != ErrorCode.ARCHIVE_INCOMPLETE) {
                throw failure;
            }
            if (Reshaping.moveOnlyNulls(load.table.spec(), moves)
                    && !load.loaded().get(0).planned.needsHistoryRewrite(load.rules)) {
                return asLast;
            }
            String doubt = "It has " + moves.get(0).describe()
                    + ". Under `nested` that moves the stored values, so the table's files must be read again. "
                    + failure.getMessage();
            for (LoadItem item : load.loaded()) {
                item.hold(new Hold(ErrorCode.FILE_NEEDS_ARCHIVE, doubt, "", ""), areas);
            }
            return null;
        }
    }

    private static HistoryRewrite.Edit editOf(LoadBatch load, List<Feed> feeds) {
        List<Loaded> added = new ArrayList<>();
        Map<Long, List<Feed>> given = new HashMap<>();
        for (LoadItem item : load.loaded()) {
            Loaded file = new Loaded(
                    Loaded.FIRST_PLANNED + added.size(),
                    item.planned.facts(),
                    item.planned.strategy(),
                    Loaded.State.LIVE);
            added.add(file);
            given.put(file.id(), List.of(feeds.get(load.read.indexOf(item))));
        }
        Loaded.State ending = added.get(0).strategy().overwrites() ? Loaded.State.OVERWRITTEN : Loaded.State.REPLACED;
        return new HistoryRewrite.Edit(
                added,
                load.replacedFiles().stream().map(file -> file.as(ending)).toList(),
                given);
    }
}
