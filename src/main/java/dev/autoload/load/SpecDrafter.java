package dev.autoload.load;

import dev.autoload.arrival.ChangeQueue;
import dev.autoload.arrival.FileRouter;
import dev.autoload.arrival.RoundLimits;
import dev.autoload.arrival.Stager;
import dev.autoload.arrival.TablePlanner;
import dev.autoload.arrival.UnroutedFile;
import dev.autoload.arrival.WaitingFile;
import dev.autoload.convert.ConvertedBatch;
import dev.autoload.convert.FileResult;
import dev.autoload.directory.SpecStore;
import dev.autoload.intake.Hold;
import dev.autoload.intake.PrivacyGuard;
import dev.autoload.io.Location;
import dev.autoload.landing.Areas;
import dev.autoload.landing.Landed;
import dev.autoload.problem.Problem;
import dev.autoload.progress.Failures;
import dev.autoload.progress.RunReport;
import dev.autoload.spec.Application.Area;
import dev.autoload.spec.Scope;
import dev.autoload.spec.TableId;
import dev.autoload.spec.project.TableDocument;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Drafts specs for the files that wait, for {@code autoload infer}. It loads nothing. */
public record SpecDrafter(SpecStore specs, Areas areas, FileRouter router, SpecInference inference, RunReport report) {
    /** What to do about a table that has a spec. */
    public enum Existing {
        KEEP,
        INFER_AGAIN
    }

    /** Returns the drafts, and reports what stands in the way of any. */
    public List<RunReport.SpecLine> draft(Scope scope, Existing existing) throws IOException {
        Stager stager = new Stager(specs.project(), report, scope, RoundLimits.TO_THE_END);
        List<Landed> files = new ArrayList<>(stager.ready());
        areas.list(Area.STAGE).stream().filter(stager::isInScope).forEach(files::add);
        ChangeQueue changeQueue = router.newChangeQueue(scope);
        FileRouter.Sorted sorted = router.sort(files, changeQueue, FileRouter.NewTables.INFER, false);
        changeQueue.report();
        for (UnroutedFile unrouted : sorted.unrouted()) {
            if (unrouted.problem() != null) {
                report.fail(unrouted.file().label(), unrouted.problem());
            }
        }
        List<RunReport.SpecLine> drafts = new ArrayList<>();
        sorted.queues().forEach((table, queue) -> {
            try {
                if (scope.has(table)) {
                    draft(table, queue, existing).ifPresent(drafts::add);
                }
            } catch (IOException | RuntimeException failure) {
                report.fail(table, Failures.explain(failure, specs.application()));
            }
        });
        return drafts;
    }

    private Optional<RunReport.SpecLine> draft(TableId table, List<WaitingFile> files, Existing existing)
            throws IOException {
        Location file = specs.project().table(table).location();
        String before = SpecStore.textOf(file);
        TableDocument blank = specs.project().blankTable(table);
        if (!before.isEmpty() && (existing == Existing.KEEP || !file.equals(blank.location()))) {
            report.note(
                    table,
                    "Its spec is kept."
                            + (existing == Existing.KEEP ? " `autoload infer --clean` infers it again." : ""));
            return Optional.empty();
        }
        files.sort(TablePlanner.orderOf(blank.spec(), files));
        ConvertedBatch inferred = inference.of(blank, files);
        Optional<Hold> exposure =
                before.isEmpty() && files.stream().anyMatch(each -> !each.kind().isSelfDescribed())
                        ? PrivacyGuard.by(
                                inferred.document().spec(),
                                specs.project().domain(table.domain()).tables())
                        : Optional.empty();
        if (exposure.isPresent()) {
            String message =
                    exposure.get().doubt() + " No spec is written. A run holds its files, and says what you can do.";
            report.fail(table, new Problem(exposure.get().code(), message));
            return Optional.empty();
        }
        for (int i = 0; i < files.size(); i++) {
            FileResult result = inferred.files().get(i);
            String label = files.get(i).label();
            result.notices().forEach(notice -> report.tell(label, notice));
            if (result.failure() != null) {
                report.fail(label, result.failure());
            }
        }
        return Optional.of(inferred.document())
                .filter(TableDocument::exists)
                .map(after ->
                        new RunReport.SpecLine(table, specs.application().displayPath(file), before, after.text()));
    }

    /** Writes a draft, keeps the spec that it replaces as a backup, and reports both. */
    public void write(RunReport.SpecLine draft) {
        try {
            if (!draft.after().equals(draft.before())) {
                Location file = specs.project().table(draft.table()).location();
                specs.writeSupportFiles(draft.table().domain());
                if (!draft.before().isEmpty()) {
                    report.note(
                            draft.table(),
                            "The spec as it was is in " + specs.application().displayPath(backUp(file)) + ".");
                }
                file.replace(Location.Content.of(draft.after()));
            }
            report.add(draft);
        } catch (IOException | RuntimeException failure) {
            report.fail(draft.table(), Failures.explain(failure, specs.application()));
        }
    }

    private static Location backUp(Location file) throws IOException {
        Location backup = file.parent().resolve(file.name() + ".bak");
        for (int number = 2; backup.exists(); number++) {
            backup = file.parent().resolve(file.name() + "." + number + ".bak");
        }
        byte[] kept = file.readBytes();
        backup.publish(out -> out.write(kept));
        return backup;
    }
}
