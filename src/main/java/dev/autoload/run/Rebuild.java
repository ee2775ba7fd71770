package dev.autoload.run;

import dev.autoload.engine.Removal;
import dev.autoload.intake.Loaded;
import dev.autoload.intake.Rules;
import dev.autoload.ledger.Batch;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.Pipeline;
import dev.autoload.ledger.Target;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.sink.TableDefinition;
import dev.autoload.spec.TableId;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Loads a table anew from the archive under today's spec, in one commit. If any file fails, nothing changes. */
public final class Rebuild {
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
            rebuild(OpenTable.toRebuild(workspace, id));
            workspace.report().spent(id, Duration.between(start, Instant.now()));
            Settlement.settle(workspace);
        } catch (IOException | RuntimeException failure) {
            workspace.report().fail(id, workspace.explain(failure));
        }
    }

    private void rebuild(OpenTable table) throws IOException {
        Pipeline pipeline = table.pipeline();
        TableFiles known = new TableFiles(workspace, Rules.of(table.document(), Instant.now()));
        List<Loaded> live = known.inOrder();
        List<Loaded> files = pipeline.target() == null && live.isEmpty() ? known.forgottenInOrder() : live;
        refuseIfUnsafe(table, pipeline, files);
        List<History.Step> steps = new History(workspace, table.spec(), forced).of(files, Map.of());
        List<Feed> feeds = History.feedsOf(steps);
        long rowsBefore = table.rowCount();
        Loader.prepareNumbers(workspace);
        try (Commit commit = new Commit(workspace, table, Batch.Kind.REBUILD)) {
            BatchBuilder.Built built = new BatchBuilder(workspace, table, feeds, BatchBuilder.Mode.AFRESH)
                    .build(commit.batch().id(), commit.folder());
            Optional<Problem> failure = Reread.failureAmong(steps, built);
            if (failure.isPresent()) {
                throw new AutoloadException(
                        failure.get().code(),
                        failure.get().message()
                                + " Mend the spec, unload the file, or lift the limits on rejected rows with --force.");
            }
            List<Reread> redone = Reread.of(steps, built);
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
                    () -> record(records, redone, files.subList(0, files.size() - steps.size()), gate),
                    commit.write(definition, Removal.ALL, built.parts(), null, List.of()),
                    built.converted().document());
            gate.warnings().forEach(warning -> workspace.report().tell(table.id(), warning));
            report(table, pipeline, redone, rowsBefore);
        }
        PipelineLoad.recordRecovery(workspace, table.id());
    }

    private void refuseIfUnsafe(OpenTable table, Pipeline pipeline, List<Loaded> files) throws IOException {
        if (pipeline.target() == null && files.isEmpty()) {
            throw new AutoloadException(
                    ErrorCode.USAGE, "Nothing was ever loaded into it. `autoload status` lists the tables.");
        }
        table.checkNotAhead();
        if (!forced && table.hasForeignRows()) {
            throw new AutoloadException(
                    ErrorCode.ARCHIVE_INCOMPLETE,
                    "Nothing was changed: " + table.target()
                            + " holds rows that came another way, which the"
                            + " archive cannot restore. `autoload rebuild --force` gives them up.");
        }
    }

    private static AutoloadException unchanged(Problem problem) {
        return new AutoloadException(problem.code(), "Nothing was changed: " + problem.message());
    }

    private void record(BatchRecords records, List<Reread> redone, List<Loaded> overwritten, Gate gate)
            throws IOException {
        overwritten.forEach(file -> ledger.files()
                .end(file.id(), LedgerFile.Ending.OVERWRITTEN, records.batch().id()));
        for (Reread each : redone) {
            each.record(records);
        }
        records.addExpectations(gate);
    }

    private void report(OpenTable table, Pipeline before, List<Reread> redone, long rowsBefore) throws IOException {
        RunReport report = workspace.report();
        for (Reread each : redone) {
            each.report(workspace, table.id());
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
