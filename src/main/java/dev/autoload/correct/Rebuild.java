package dev.autoload.correct;

import dev.autoload.archive.TableHistory;
import dev.autoload.batch.BatchBuilder;
import dev.autoload.batch.BatchExecutor;
import dev.autoload.batch.BatchPlan;
import dev.autoload.batch.BatchReporter;
import dev.autoload.batch.BuiltBatch;
import dev.autoload.batch.ExpectationVerdict;
import dev.autoload.batch.OpenBatch;
import dev.autoload.batch.PreparedBatch;
import dev.autoload.batch.RereadFile;
import dev.autoload.batch.TableUpdate;
import dev.autoload.feed.ArchiveFeeds;
import dev.autoload.feed.ReadPurpose;
import dev.autoload.intake.Loaded;
import dev.autoload.intake.Rules;
import dev.autoload.ledger.Batch;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.Pipeline;
import dev.autoload.ledger.TableAddress;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.progress.Failures;
import dev.autoload.progress.PipelineLog;
import dev.autoload.progress.RunReport;
import dev.autoload.spec.ChangeKeys;
import dev.autoload.spec.TableId;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.Unpivot;
import dev.autoload.spec.project.TableDocument;
import dev.autoload.table.OpenTable;
import dev.autoload.table.TableOpener;
import dev.autoload.target.Removal;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Loads a table anew from the archive under today's spec, in one commit. If any file fails, nothing changes. */
public record Rebuild(
        TableOpener tables,
        Ledger ledger,
        ArchiveFeeds.Factory archive,
        BatchBuilder builder,
        BatchExecutor executor,
        BatchReporter reporter,
        RunReport report,
        PipelineLog log) {
    /** Whether the spec's columns stay as they are. */
    public enum Columns {
        AS_STATED,
        INFER_ANEW
    }

    public void all(boolean forced, Columns columns) {
        for (Pipeline pipeline : ledger.pipelines().all()) {
            if (pipeline.target() != null
                    || !ledger.files().forgotten(pipeline.id()).isEmpty()) {
                table(pipeline.id(), forced, columns);
            }
        }
    }

    /** Forcing lifts {@code maxRejected}, and gives up rows that no file in the archive holds. */
    public void table(TableId id, boolean forced, Columns columns) {
        Instant start = Instant.now();
        try {
            executor.execute(plan(tables.openToRebuild(id), forced, columns));
            log.recovered(id);
            report.spent(id, Duration.between(start, Instant.now()));
            executor.auditAndArchive();
        } catch (IOException | RuntimeException failure) {
            report.fail(id, Failures.explain(failure, reporter.application()));
        }
    }

    private BatchPlan plan(OpenTable table, boolean forced, Columns columns) throws IOException {
        if (columns == Columns.INFER_ANEW && ChangeKeys.areIn(table.spec().metadata())) {
            throw ErrorCode.USAGE.exception(
                    "Change events have the columns of their source, so --infer does not apply. Rebuild the table without it.");
        }
        TableDocument document =
                columns == Columns.INFER_ANEW ? table.document().toInferAnew() : table.document();
        TableAddress addressBefore = table.pipeline().target();
        TableHistory history = new TableHistory(ledger, Rules.of(table.document(), Instant.now()));
        List<Loaded> live = history.inOrder();
        List<Loaded> files = addressBefore == null && live.isEmpty() ? history.forgottenInOrder() : live;
        if (addressBefore == null && files.isEmpty()) {
            throw ErrorCode.USAGE.exception("Nothing was ever loaded into it. `autoload status` lists the tables.");
        }
        table.checkNotAhead();
        if (!forced) {
            table.checkNoForeignRows();
        }
        List<ArchiveFeeds.Step> steps = archive.under(table.spec(), forced).of(files, Map.of());
        List<Loaded> overwritten = files.subList(0, files.size() - steps.size());
        return new BatchPlan(
                table,
                Batch.Kind.REBUILD,
                batch -> Optional.of(prepare(batch, document, steps, overwritten, addressBefore)));
    }

    private PreparedBatch prepare(
            OpenBatch batch,
            TableDocument document,
            List<ArchiveFeeds.Step> steps,
            List<Loaded> overwritten,
            @Nullable TableAddress addressBefore)
            throws IOException {
        OpenTable table = batch.table();
        long rowsBefore = table.rowCount();
        BuiltBatch built = builder.build(batch, document, ArchiveFeeds.feedsOf(steps), ReadPurpose.AFRESH);
        RereadFile.failureAmong(steps, built).ifPresent(failure -> {
            if (failure.code() == ErrorCode.FILE_WRONG_TABLE
                    && !document.isInferredAnew()
                    && lacksUnpivotedColumns(table.spec())) {
                throw unchanged(
                        failure.code()
                                .problem(
                                        "`unpivot` gives other columns than the spec lists. Add --infer to have them inferred anew."));
            }
            throw failure.code()
                    .exception(failure.message() + " Mend the spec"
                            + (document.isInferredAnew() ? "" : " or have its columns inferred anew with --infer")
                            + ", unload the file, or lift the limits on rejected rows with --force.");
        });
        if (built.definition() == null) {
            throw unchanged(ErrorCode.SPEC_INVALID.problem("It has no spec, and no file to infer one from."));
        }
        TableUpdate update = batch.update(built, Removal.ALL, List.of()).withoutSync();
        ExpectationVerdict verdict = ExpectationVerdict.check(builder.engine(), table, update, false);
        if (verdict.problem() != null) {
            throw unchanged(verdict.problem());
        }
        List<RereadFile> reread = RereadFile.of(steps, built);
        List<String> changes = built.converted().changes().stream()
                .map(change -> change.change().describe())
                .toList();
        return new PreparedBatch(
                update,
                records -> {
                    overwritten.forEach(
                            file -> ledger.files().end(file.id(), LedgerFile.Ending.OVERWRITTEN, batch.id()));
                    records.addReread(reread);
                    records.addExpectations(verdict);
                    changes.forEach(change ->
                            records.addSchemaChange(reread.get(0).ownFeed().lineageName(), change));
                },
                growth -> {
                    verdict.warnings().forEach(warning -> report.tell(table.id(), warning));
                    reporter.tellReread(table.id(), reread);
                    if (!changes.isEmpty()) {
                        report.note(table.id(), "Inference " + String.join("; ", changes) + ".");
                    }
                    report.removed(table.id(), rowsBefore);
                    tellWhatIsLeft(table, addressBefore);
                });
    }

    private static boolean lacksUnpivotedColumns(TableSpec spec) {
        return Unpivot.of(spec)
                .filter(unpivot -> spec.attributes().stream()
                        .noneMatch(attribute -> attribute.name().equals(unpivot.value())))
                .isPresent();
    }

    private static AutoloadException unchanged(Problem problem) {
        return problem.code().exception("Nothing was changed: " + problem.message());
    }

    private void tellWhatIsLeft(OpenTable table, @Nullable TableAddress before) {
        if (before != null && !before.equals(table.address())) {
            String kind = before.connection().equals(TableAddress.LOCAL) ? "Delta table" : "table";
            report.note(
                    table.id(),
                    "It is now %s. The old %s, %s, is left as it was.".formatted(table.address(), kind, before));
        }
        if (!table.spec().presql().isEmpty()) {
            report.warn(
                    table.id(), "A rebuild does not run presql, so what that did between the files is not repeated.");
        }
    }
}
