package dev.autoload.run;

import dev.autoload.convert.ConvertedBatch;
import dev.autoload.convert.FileResult;
import dev.autoload.engine.Removal;
import dev.autoload.ledger.Batch;
import dev.autoload.ledger.Entry;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.Outcome;
import dev.autoload.ledger.Pipeline;
import dev.autoload.ledger.RowCounts;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.problem.Words;
import dev.autoload.run.Observer.Step;
import dev.autoload.sink.TableDefinition;
import dev.autoload.sink.Write;
import dev.autoload.spec.MaxShrink;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.TableDocument;
import dev.autoload.spec.WriteStrategy.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Carries one batch of new files from stage into their table. */
final class LoadBatch {
    /** One file's part in the batch. It changes as the batch goes. */
    private static final class Item {
        final Admission admission;
        final List<Notice> notices;
        long fileId;
        Outcome outcome;
        RowCounts counts = RowCounts.NONE;

        @Nullable
        Problem problem;

        @Nullable
        FileResult result;

        Item(Admission admission) {
            this.admission = admission;
            this.notices = new ArrayList<>(admission.notices());
            this.outcome = admission.verdict();
            this.problem = admission.problem();
        }

        String name() {
            return admission.identity().name();
        }

        void fail(Problem why) {
            outcome = Outcome.FAILED;
            problem = why;
        }
    }

    private final Workspace workspace;
    private final Ledger ledger;
    private final OpenTable table;
    private final List<Item> items;
    private final List<Item> read;

    /** Settled at the start, since the batch may write the spec that says it. */
    private final boolean stopsOnError;

    private Gate gate = Gate.OPEN;
    private List<ConvertedBatch.Change> changes = List.of();

    LoadBatch(Workspace workspace, OpenTable table, List<Admission> files) {
        this.workspace = workspace;
        this.ledger = workspace.ledger();
        this.table = table;
        this.items = files.stream().map(Item::new).toList();
        this.read = items.stream().filter(item -> item.admission.loads()).toList();
        boolean isStream = files.stream().anyMatch(file -> file.file().described() != null);
        this.stopsOnError = table.spec()
                .metadata()
                .find(MetadataKeys.ON_ERROR)
                .map(MetadataKeys.OnError.STOP::equals)
                .orElse(isStream);
    }

    /**
     * Returns the index of the first file that failed, or -1. Under {@code onError: STOP} a failure before the last
     * file commits nothing, and the caller tries again with the files up to it.
     */
    int run() throws IOException {
        try (Commit commit = new Commit(workspace, table, Batch.Kind.LOAD)) {
            claim(commit.batch());
            TableDocument document = table.document();
            Write write = null;
            if (!read.isEmpty()) {
                BatchBuilder.Built built = convert(commit);
                document = built.converted().document();
                write = judge(commit, built);
            }
            int firstFailed = items.stream().map(item -> item.outcome).toList().indexOf(Outcome.FAILED);
            if (stopsOnError() && firstFailed >= 0 && firstFailed < items.size() - 1) {
                return firstFailed;
            }
            long rowsBefore = write != null && write.removal().all() ? table.rowCount() : 0;
            BatchRecords records = new BatchRecords(ledger, commit.batch(), table.spec());
            OptionalLong growth = commit.complete(() -> record(records), write, document);
            report(write, growth, rowsBefore);
            return firstFailed;
        }
    }

    boolean stopsOnError() {
        return stopsOnError;
    }

    private void claim(Batch batch) throws IOException {
        if (workspace.isDryRun()) {
            return;
        }
        ledger.transaction(
                () -> items.forEach(item -> item.admission.file().arrival().register(workspace)));
        ledger.transaction(() -> {
            for (Item item : items) {
                long delivery = item.admission.file().arrival().register(workspace);
                item.fileId = ledger.files().add(delivery, batch.id(), table.id(), item.admission.identity());
            }
        });
        workspace.observer().reached(Step.BATCH_OPENED);
        workspace
                .areas()
                .requests()
                .forEach(items, item -> item.admission.file().arrival().claim(workspace));
        workspace.observer().reached(Step.FILES_CLAIMED);
    }

    private BatchBuilder.Built convert(Commit commit) throws IOException {
        List<Feed> feeds = new ArrayList<>();
        for (Item item : read) {
            feeds.add(Feed.of(
                    workspace,
                    item.admission.file(),
                    item.admission.strategy(),
                    Feed.loadTime(commit.batch().started(), feeds.size())));
        }
        return new BatchBuilder(workspace, table, feeds, BatchBuilder.Mode.LOAD)
                .build(commit.batch().id(), commit.folder());
    }

    /** Settles each file's outcome. Null when none of them changes the table. */
    private @Nullable Write judge(Commit commit, BatchBuilder.Built built) throws IOException {
        for (int i = 0; i < read.size(); i++) {
            settle(read.get(i), built.result(i), built.counts().get(i), built.definition() != null);
        }
        List<Item> loaded =
                read.stream().filter(item -> item.outcome == Outcome.LOADED).toList();
        TableDefinition definition = built.definition();
        if (loaded.isEmpty() || definition == null) {
            return null;
        }
        Item first = loaded.get(0);
        Removal removal = built.removalWith(removalFor(loaded));
        Problem problem = first.admission.strategy() == Type.OVERWRITE
                        && !first.admission.file().arrival().isForced()
                ? OtherFeeders.lossBy(workspace, table.id(), first.admission.file())
                        .orElse(shrinkage(first))
                : null;
        if (problem == null) {
            gate = Gate.check(workspace, table, built, removal, true);
            first.notices.addAll(gate.warnings());
            problem = gate.problem();
        }
        // Overwrites, and the files of a table with expectations, are batches of their own.
        if (problem != null) {
            first.fail(problem);
            return null;
        }
        changes = built.converted().changes();
        return commit.write(
                definition, removal, built.parts(), built.merge(), table.spec().presql());
    }

    private void settle(Item item, FileResult result, RowCounts counts, boolean hasColumns) throws IOException {
        if (!item.admission.file().arrival().isUnchanged()) {
            throw item.admission.file().changed().toException();
        }
        item.result = result;
        item.counts = counts;
        item.notices.addAll(result.notices());
        if (result.failure() != null) {
            item.fail(result.failure());
        } else if (result.noBytes()
                || !hasColumns
                || (result.read() == 0 && item.admission.file().isBlank())) {
            item.outcome = Outcome.NO_DATA;
            item.notices.add(Notice.note("It holds no data: archived, and the table is untouched."));
        } else {
            item.outcome = Outcome.LOADED;
        }
    }

    private Removal removalFor(List<Item> loaded) {
        Type strategy = loaded.get(0).admission.strategy();
        if (strategy == Type.OVERWRITE) {
            return Removal.ALL;
        }
        // Taking a version out of an SCD2 table would leave the one before it closed.
        return strategy == Type.SCD2 || table.stored() == null
                ? Removal.NONE
                : Removal.ofFiles(loaded.stream()
                        .flatMap(item -> item.admission.replaces().stream())
                        .map(LedgerFile::name)
                        .distinct()
                        .toList());
    }

    private @Nullable Problem shrinkage(Item item) throws IOException {
        MaxShrink limit = table.spec().get(MetadataKeys.MAX_SHRINK);
        long before = limit.equals(MaxShrink.NO_LIMIT) ? 0 : table.rowCount();
        return limit.allows(before, item.counts.accepted())
                ? null
                : new Problem(
                        ErrorCode.FILE_SHRINKS_TABLE,
                        "It would shrink the table from %s to %s, which is past maxShrink (%s). If that is right, retry it with --force."
                                .formatted(
                                        Words.count(before, "row"), Words.count(item.counts.accepted(), "row"), limit));
    }

    private void record(BatchRecords records) throws IOException {
        long batchId = records.batch().id();
        for (Item item : items) {
            boolean isLoaded = item.outcome == Outcome.LOADED;
            Problem problem = item.problem;
            FileResult result = item.result;
            ledger.files()
                    .setOutcome(
                            item.fileId,
                            item.outcome,
                            isLoaded ? item.admission.strategy().name() : null);
            ledger.entries()
                    .add(new Entry(
                            batchId,
                            item.fileId,
                            records.batch().started(),
                            item.outcome,
                            isLoaded ? item.counts : new RowCounts(item.counts.read(), 0, item.counts.rejected(), 0),
                            problem == null ? null : problem.code(),
                            problem == null ? "success" : problem.message(),
                            ReplayFiles.formOf(result),
                            null));
            if (result != null) {
                records.addRejectsAndSplits(item.fileId, result);
            }
            records.addWarnings(item.name(), item.notices);
            if (problem != null) {
                records.addError(item.name(), problem);
                if (stopsOnError()) {
                    ledger.pipelines().setState(table.id(), Pipeline.State.HALTED, problem);
                }
            }
            if (isLoaded) {
                supersede(item, batchId);
            }
        }
        records.addExpectations(gate);
        changes.forEach(change -> records.addSchemaChange(
                read.get(change.fileIndex()).name(), change.change().describe()));
    }

    private void supersede(Item item, long batchId) {
        if (item.admission.strategy() == Type.OVERWRITE) {
            ledger.files().endBefore(table.id(), item.fileId, LedgerFile.Ending.OVERWRITTEN, batchId);
        }
        item.admission.replaces().forEach(old -> ledger.files().end(old.id(), LedgerFile.Ending.REPLACED, batchId));
    }

    private void report(@Nullable Write write, OptionalLong growth, long rowsBefore) throws IOException {
        RunReport report = workspace.report();
        for (Item item : items) {
            String label = item.admission.file().label();
            boolean isLoaded = item.outcome == Outcome.LOADED;
            report.add(new RunReport.FileLine(
                    table.id(),
                    item.name(),
                    item.outcome,
                    isLoaded ? item.admission.strategy().name() : null,
                    item.counts,
                    item.problem));
            item.notices.forEach(notice -> report.tell(label, notice));
            if (item.problem != null) {
                report.fail(label, Settlement.withAdvice(workspace, item.problem));
            } else if (item.result != null && item.counts.rejected() > 0) {
                new ReplayFiles(workspace)
                        .tellRejects(
                                label,
                                item.fileId,
                                item.counts.rejected(),
                                item.result.rejects().first(1));
            }
        }
        for (ConvertedBatch.Change change : changes) {
            report.tell(
                    table.id(),
                    Notice.note(read.get(change.fileIndex()).name() + " "
                            + change.change().describe()));
        }
        if (write != null && write.removal().all()) {
            report.removed(table.id(), rowsBefore);
        }
        reportResends(write, growth);
    }

    private void reportResends(@Nullable Write write, OptionalLong growth) {
        List<Item> resent = items.stream()
                .filter(item -> item.outcome == Outcome.LOADED
                        && !item.admission.replaces().isEmpty())
                .toList();
        if (write == null || resent.isEmpty()) {
            return;
        }
        String message = "Sent again with other bytes, so its rows replace those of the earlier file.";
        if (BatchBuilder.isMerge(resent.get(0).admission.strategy())) {
            message += " To bring back what the earlier file had merged over, run "
                    + OpenTable.rebuildCommand(table.id()) + ".";
        } else if (growth.isPresent()) {
            workspace.report().removed(table.id(), write.incoming().rowCount() - growth.getAsLong());
        }
        for (Item item : resent) {
            workspace.report().tell(item.admission.file().label(), Notice.note(message));
        }
    }
}
