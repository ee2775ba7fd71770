package dev.autoload.correct;

import dev.autoload.app.Workspace;
import dev.autoload.archive.FileArchiver;
import dev.autoload.archive.TableHistory;
import dev.autoload.feed.ArchiveFeeds;
import dev.autoload.feed.Feed;
import dev.autoload.intake.Loaded;
import dev.autoload.intake.Rules;
import dev.autoload.ledger.Batch;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.Pipeline;
import dev.autoload.ledger.TableAddress;
import dev.autoload.load.BatchBuilder;
import dev.autoload.load.BatchRecords;
import dev.autoload.load.BatchRunner;
import dev.autoload.load.ExpectationVerdict;
import dev.autoload.load.Loader;
import dev.autoload.load.RereadFile;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.progress.Failures;
import dev.autoload.progress.RunReport;
import dev.autoload.spec.TableId;
import dev.autoload.table.OpenTable;
import dev.autoload.target.Removal;
import dev.autoload.target.TableDefinition;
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
            rebuild(workspace.tables().openToRebuild(id));
            workspace.report().spent(id, Duration.between(start, Instant.now()));
            FileArchiver.settle(workspace);
        } catch (IOException | RuntimeException failure) {
            workspace.report().fail(id, Failures.explain(failure, workspace.application()));
        }
    }

    private void rebuild(OpenTable table) throws IOException {
        Pipeline pipeline = table.pipeline();
        TableHistory known = new TableHistory(workspace, Rules.of(table.document(), Instant.now()));
        List<Loaded> live = known.inOrder();
        List<Loaded> files = pipeline.target() == null && live.isEmpty() ? known.forgottenInOrder() : live;
        refuseIfUnsafe(table, pipeline, files);
        List<ArchiveFeeds.Step> steps = new ArchiveFeeds(workspace, table.spec(), forced).of(files, Map.of());
        List<Feed> feeds = ArchiveFeeds.feedsOf(steps);
        long rowsBefore = table.rowCount();
        Loader.prepareNumbers(workspace);
        try (BatchRunner commit = new BatchRunner(workspace, table, Batch.Kind.REBUILD)) {
            BatchBuilder.Built built = new BatchBuilder(workspace, table, feeds, BatchBuilder.Mode.AFRESH)
                    .build(commit.batch().id(), commit.folder());
            Optional<Problem> failure = RereadFile.failureAmong(steps, built);
            if (failure.isPresent()) {
                throw new AutoloadException(
                        failure.get().code(),
                        failure.get().message()
                                + " Mend the spec, unload the file, or lift the limits on rejected rows with --force.");
            }
            List<RereadFile> redone = RereadFile.of(steps, built);
            TableDefinition definition = built.definition();
            ExpectationVerdict gate = ExpectationVerdict.check(workspace, table, built, Removal.ALL, false);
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
        workspace.log().recovered(table.id());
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

    private void record(
            BatchRecords records, List<RereadFile> redone, List<Loaded> overwritten, ExpectationVerdict gate)
            throws IOException {
        overwritten.forEach(file -> ledger.files()
                .end(file.id(), LedgerFile.Ending.OVERWRITTEN, records.batch().id()));
        for (RereadFile each : redone) {
            each.record(records);
        }
        records.addExpectations(gate);
    }

    private void report(OpenTable table, Pipeline before, List<RereadFile> redone, long rowsBefore) throws IOException {
        RunReport report = workspace.report();
        for (RereadFile each : redone) {
            each.report(workspace, table.id());
        }
        report.removed(table.id(), rowsBefore);
        if (before.target() != null && !before.target().equals(table.target())) {
            report.tell(
                    table.id(),
                    Notice.note("It is now " + table.target() + ". The old "
                            + (before.target().connection().equals(TableAddress.LOCAL) ? "Delta " : "") + "table, "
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
