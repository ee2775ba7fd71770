package dev.autoload.run;

import dev.autoload.convert.FileResult;
import dev.autoload.convert.Reject;
import dev.autoload.engine.Removal;
import dev.autoload.ledger.Batch;
import dev.autoload.ledger.Entry;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.Outcome;
import dev.autoload.ledger.Pipeline;
import dev.autoload.ledger.RowCounts;
import dev.autoload.ledger.Target;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.sink.StoredTable;
import dev.autoload.sink.TableDefinition;
import dev.autoload.spec.TableId;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Loads a table anew from the archive under today's spec, in one commit. If any file fails, nothing changes. */
public final class Rebuild {
    /** One file's results, with those of its replayed lines. */
    private record Redone(LedgerFile file, Feed own, List<FileResult> results, RowCounts counts) {}

    private final Workspace workspace;
    private final Ledger ledger;
    private final boolean forced;

    /** {@code forced} lifts {@code maxRejected}, and gives up rows that no file in the archive holds. */
    public Rebuild(Workspace workspace, boolean forced) {
        this.workspace = workspace;
        this.ledger = workspace.ledger();
        this.forced = forced;
    }

    public void all() {
        for (Pipeline pipeline : ledger.pipelines().all()) {
            if (pipeline.target() != null
                    || !ledger.files().forgotten(pipeline.id()).isEmpty()) {
                table(pipeline.id());
            }
        }
    }

    public void table(TableId id) {
        Instant start = Instant.now();
        try {
            rebuild(OpenTable.toRebuild(workspace, id), List.of());
            workspace.report().spent(id, Duration.between(start, Instant.now()));
            Settlement.settle(workspace);
        } catch (IOException | RuntimeException failure) {
            workspace.report().fail(id, workspace.explain(failure));
        }
    }

    /** Without the given files, which are unloaded by it. */
    void rebuild(OpenTable table, List<LedgerFile> unloaded) throws IOException {
        Pipeline pipeline = table.pipeline();
        List<LedgerFile> files = new ArrayList<>(ledger.files().live(table.id()));
        if (pipeline.target() == null && files.isEmpty()) {
            files.addAll(ledger.files().forgotten(table.id()));
        }
        refuseIfUnsafe(table, pipeline, files);
        files.removeAll(unloaded);
        List<History.Step> steps = new History(workspace, table.spec(), forced).of(files);
        List<Feed> feeds = steps.stream().flatMap(step -> step.feeds().stream()).toList();
        long rowsBefore = table.rowCount();
        Loader.prepareNumbers(workspace);
        try (Commit commit = new Commit(workspace, table, Batch.Kind.REBUILD)) {
            BatchBuilder.Built built = new BatchBuilder(workspace, table, feeds, BatchBuilder.Mode.AFRESH)
                    .build(commit.batch().id(), commit.folder());
            List<Redone> redone = resultsOf(steps, built);
            TableDefinition definition = built.definition();
            Gate gate = Gate.check(workspace, table, built, Removal.ALL, false);
            if (gate.problem() != null || definition == null) {
                throw unchanged(
                        gate.problem() != null
                                ? gate.problem()
                                : new Problem(
                                        ErrorCode.SPEC_INVALID, "It has no spec, and no file to infer one from."));
            }
            BatchRecords records = new BatchRecords(ledger, commit.batch(), table.spec());
            commit.complete(
                    () -> record(records, redone, unloaded, gate),
                    commit.write(definition, Removal.ALL, built.parts(), null, List.of()),
                    built.converted().document());
            gate.warnings().forEach(warning -> workspace.report().tell(table.id(), warning));
            report(table, pipeline, redone, rowsBefore);
        }
        PipelineLoad.recordRecovery(workspace, table.id());
    }

    private void refuseIfUnsafe(OpenTable table, Pipeline pipeline, List<LedgerFile> files) throws IOException {
        if (pipeline.target() == null && files.isEmpty()) {
            throw new AutoloadException(
                    ErrorCode.USAGE, "Nothing was ever loaded into it. `autoload status` lists the tables.");
        }
        table.checkNotAhead();
        StoredTable stored = table.stored();
        boolean isForeign = stored != null
                && (stored.lastNumber() == 0
                        || (pipeline.hasForeignRows() && table.target().equals(pipeline.target())));
        if (isForeign && !forced && table.rowCount() > 0) {
            throw new AutoloadException(
                    ErrorCode.ARCHIVE_INCOMPLETE,
                    "Nothing was changed: " + table.target()
                            + " holds rows from before Autoload's first load, which the"
                            + " archive cannot restore. `autoload rebuild --force` gives them up.");
        }
    }

    private List<Redone> resultsOf(List<History.Step> steps, BatchBuilder.Built built) {
        List<Redone> redone = new ArrayList<>();
        int index = 0;
        for (History.Step step : steps) {
            List<FileResult> results = new ArrayList<>();
            RowCounts counts = RowCounts.NONE;
            for (int end = index + step.feeds().size(); index < end; index++) {
                Problem failure = built.result(index).failure();
                if (failure != null) {
                    throw unchanged(
                            new Problem(
                                    failure.code(),
                                    step.file().name() + " fails under today's spec. " + failure.message()
                                            + " Mend the spec, unload the file, or lift the limits on rejected rows with --force."));
                }
                results.add(built.result(index));
                counts = counts.plus(built.counts().get(index));
            }
            redone.add(new Redone(step.file(), step.feeds().get(0), results, counts));
        }
        return redone;
    }

    private static AutoloadException unchanged(Problem problem) {
        return new AutoloadException(problem.code(), "Nothing was changed: " + problem.message());
    }

    private void record(BatchRecords records, List<Redone> redone, List<LedgerFile> unloaded, Gate gate)
            throws IOException {
        Batch batch = records.batch();
        unloaded.forEach(file -> Unload.record(ledger, batch, file));
        if (!redone.isEmpty()) {
            ledger.files()
                    .endBefore(batch.pipeline(), redone.get(0).file().id(), LedgerFile.Ending.OVERWRITTEN, batch.id());
        }
        for (Redone each : redone) {
            long fileId = each.file().id();
            ledger.rejects().closeAll(batch.id(), fileId);
            for (FileResult result : each.results()) {
                records.addRejectsAndSplits(fileId, result);
            }
            String form = each.counts().rejected() == 0
                    ? null
                    : ReplayFiles.textOf(each.results().get(0).replayForm());
            ledger.entries()
                    .add(new Entry(
                            batch.id(),
                            fileId,
                            batch.started(),
                            Outcome.LOADED,
                            each.counts(),
                            null,
                            "success",
                            form,
                            null));
        }
        records.addExpectations(gate);
    }

    private void report(OpenTable table, Pipeline before, List<Redone> redone, long rowsBefore) throws IOException {
        RunReport report = workspace.report();
        for (Redone each : redone) {
            String label = table.id().domain() + "/" + each.file().name();
            report.add(new RunReport.FileLine(
                    table.id(),
                    each.file().name(),
                    Outcome.LOADED,
                    each.own().strategy().name(),
                    each.counts(),
                    null));
            List<Reject> first = new ArrayList<>();
            for (FileResult result : each.results()) {
                result.notices().stream()
                        .filter(notice -> notice.level() == Notice.Level.WARNING)
                        .forEach(notice -> report.tell(label, notice));
                first.addAll(result.rejects().first(first.isEmpty() ? 1 : 0));
            }
            if (each.counts().rejected() > 0) {
                new ReplayFiles(workspace)
                        .tellRejects(label, each.file().id(), each.counts().rejected(), first);
            }
        }
        report.removed(table.id(), rowsBefore);
        if (before.target() != null && !before.target().equals(table.target())) {
            report.tell(
                    table.id(),
                    Notice.note("It is now " + table.target() + ". The old "
                            + (before.target().connection().equals(Target.LOCAL) ? "Delta " : "") + "table, "
                            + before.target() + ", is left as it was."));
        }
        if (!table.spec().presql().isEmpty()) {
            report.tell(
                    table.id(),
                    Notice.warning(
                            "A rebuild does not run presql, so what that did between the files is not repeated."));
        }
    }
}
