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
    private final Workspace workspace;
    private final Ledger ledger;
    private final OpenTable table;
    private final List<LoadItem> items;
    private final List<LoadItem> read;

    /** Settled at the start, since the batch may write the spec that says it. */
    private final boolean stopsOnError;

    private Gate gate = Gate.OPEN;
    private List<ConvertedBatch.Change> changes = List.of();

    LoadBatch(Workspace workspace, OpenTable table, List<Admission> files) {
        this.workspace = workspace;
        this.ledger = workspace.ledger();
        this.table = table;
        this.items = files.stream().map(LoadItem::new).toList();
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
            new LoadReport(workspace, table.id(), items).tell(changes, write, growth, rowsBefore);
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
            for (LoadItem item : items) {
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
        for (LoadItem item : read) {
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
        List<LoadItem> loaded =
                read.stream().filter(item -> item.outcome == Outcome.LOADED).toList();
        TableDefinition definition = built.definition();
        if (loaded.isEmpty() || definition == null) {
            return null;
        }
        LoadItem first = loaded.get(0);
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

    private void settle(LoadItem item, FileResult result, RowCounts counts, boolean hasColumns) throws IOException {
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

    private Removal removalFor(List<LoadItem> loaded) {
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

    private @Nullable Problem shrinkage(LoadItem item) throws IOException {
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
        for (LoadItem item : items) {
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
            new MendedParts(ledger, table.id()).record(item, batchId);
        }
        records.addExpectations(gate);
        changes.forEach(change -> records.addSchemaChange(
                read.get(change.fileIndex()).name(), change.change().describe()));
    }

    private void supersede(LoadItem item, long batchId) {
        if (item.admission.strategy() == Type.OVERWRITE || (table.startsOver() && item.admission.isLogSnapshot())) {
            ledger.files().endBefore(table.id(), item.fileId, LedgerFile.Ending.OVERWRITTEN, batchId);
        }
        item.admission.replaces().forEach(old -> ledger.files().end(old.id(), LedgerFile.Ending.REPLACED, batchId));
    }
}
