package dev.autoload.load;

import dev.autoload.app.Workspace;
import dev.autoload.arrival.ChangeQueue;
import dev.autoload.arrival.FileRouter;
import dev.autoload.arrival.Stager;
import dev.autoload.arrival.TablePlanner;
import dev.autoload.arrival.UnroutedFile;
import dev.autoload.arrival.WaitingFile;
import dev.autoload.change.ChangeBatch;
import dev.autoload.convert.ConvertedBatch;
import dev.autoload.convert.FileResult;
import dev.autoload.convert.TargetLimits;
import dev.autoload.directory.SpecStore;
import dev.autoload.feed.Feed;
import dev.autoload.feed.FeedBatch;
import dev.autoload.infer.StoredValues;
import dev.autoload.intake.Hold;
import dev.autoload.intake.PrivacyGuard;
import dev.autoload.io.Location;
import dev.autoload.landing.Landed;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.progress.Failures;
import dev.autoload.progress.RunReport;
import dev.autoload.spec.Application.Area;
import dev.autoload.spec.Scope;
import dev.autoload.spec.TableId;
import dev.autoload.spec.WriteStrategy;
import dev.autoload.spec.project.TableDocument;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Writes specs for the files that wait, and loads nothing. It needs a workspace that changes nothing else. */
public record SpecInference(Workspace workspace, Scope scope, Existing existing, boolean writes) {
    /** What to do about a table that has a spec. */
    public enum Existing {
        KEEP,
        INFER_AGAIN
    }

    public void run() throws IOException {
        Stager stager = new Stager(workspace, scope);
        List<Landed> files = new ArrayList<>(stager.ready());
        workspace.areas().list(Area.STAGE).stream().filter(stager::isInScope).forEach(files::add);
        ChangeQueue changeQueue = new ChangeQueue(workspace, scope);
        FileRouter.Sorted sorted = workspace.router().sort(files, changeQueue, FileRouter.NewTables.INFER, false);
        changeQueue.report();
        for (UnroutedFile refusal : sorted.unrouted()) {
            if (refusal.problem() != null) {
                workspace.report().fail(refusal.file().label(), refusal.problem());
            }
        }
        for (Map.Entry<TableId, List<WaitingFile>> queue : sorted.queues().entrySet()) {
            try {
                if (scope.has(queue.getKey())) {
                    infer(queue.getKey(), queue.getValue());
                }
            } catch (IOException | RuntimeException failure) {
                workspace.report().fail(queue.getKey(), Failures.explain(failure, workspace.application()));
            }
        }
    }

    /** The spec that the files, in this order, give a table that has none. */
    static ConvertedBatch of(Workspace workspace, TableDocument blank, List<WaitingFile> files) throws IOException {
        List<Feed> feeds = new ArrayList<>();
        for (WaitingFile file : files) {
            WriteStrategy.Type strategy = file.described() == null
                    ? WriteStrategy.Type.BY_SUFFIX.forFile(file.isOneOfMany())
                    : file.described().strategyUnder(blank.spec());
            feeds.add(Feed.of(workspace, file, strategy, Instant.EPOCH));
        }
        return workspace
                .converter()
                .check(new FeedBatch(
                        blank,
                        feeds,
                        true,
                        StoredValues.NONE,
                        TargetLimits.NONE,
                        ChangeBatch.firstRules(blank.spec(), feeds)));
    }

    private void infer(TableId table, List<WaitingFile> files) throws IOException {
        RunReport report = workspace.report();
        Location file = workspace.specs().project().table(table).location();
        String before = SpecStore.textOf(file);
        TableDocument blank = workspace.specs().project().blankTable(table);
        if (!before.isEmpty() && (existing == Existing.KEEP || !file.equals(blank.location()))) {
            report.tell(
                    table,
                    Notice.note("Its spec is kept."
                            + (existing == Existing.KEEP ? " `autoload infer --clean` infers it again." : "")));
            return;
        }
        files.sort(TablePlanner.orderOf(blank.spec(), files));
        ConvertedBatch inferred = of(workspace, blank, files);
        Optional<Hold> exposure = before.isEmpty() && files.stream().anyMatch(each -> each.described() == null)
                ? PrivacyGuard.by(
                        inferred.document().spec(),
                        workspace.specs().project().domain(table.domain()).tables())
                : Optional.empty();
        if (exposure.isPresent()) {
            report.fail(
                    table,
                    new Problem(
                            exposure.get().code(),
                            exposure.get().doubt()
                                    + " No spec is written. A run holds its files, and says what you can do."));
            return;
        }
        for (int i = 0; i < files.size(); i++) {
            FileResult result = inferred.files().get(i);
            String label = files.get(i).label();
            result.notices().forEach(notice -> report.tell(label, notice));
            if (result.failure() != null) {
                report.fail(label, result.failure());
            }
        }
        if (inferred.document().exists()) {
            String after = inferred.document().text();
            if (writes && !after.equals(before)) {
                write(table, file, before, after);
            }
            report.add(new RunReport.SpecLine(table, workspace.application().displayPath(file), before, after));
        }
    }

    private void write(TableId table, Location file, String before, String after) throws IOException {
        workspace.specs().writeSupportFiles(table.domain());
        if (!before.isEmpty()) {
            Location backup = file.parent().resolve(file.name() + ".bak");
            for (int number = 2; backup.exists(); number++) {
                backup = file.parent().resolve(file.name() + "." + number + ".bak");
            }
            byte[] kept = file.readBytes();
            backup.publish(out -> out.write(kept));
            workspace
                    .report()
                    .tell(
                            table,
                            Notice.note("The spec as it was is in "
                                    + workspace.application().displayPath(backup) + "."));
        }
        file.replace(Location.Content.of(after));
    }
}
