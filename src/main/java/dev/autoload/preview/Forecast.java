package dev.autoload.preview;

import dev.autoload.app.Workspace;
import dev.autoload.arrival.ChangeQueue;
import dev.autoload.arrival.FileRouter;
import dev.autoload.arrival.PlannedFile;
import dev.autoload.arrival.Stager;
import dev.autoload.arrival.TablePlanner;
import dev.autoload.arrival.UnroutedFile;
import dev.autoload.arrival.WaitingFile;
import dev.autoload.intake.FileFacts;
import dev.autoload.intake.PlaceBounds;
import dev.autoload.intake.Rules;
import dev.autoload.landing.Landed;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.progress.RunListener;
import dev.autoload.spec.Scope;
import dev.autoload.spec.TableId;
import dev.autoload.spec.project.Project;
import dev.autoload.spec.project.TableDocument;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a run would do with a file in incoming, from its name, its bytes and its table's history. Writes nothing. */
public final class Forecast {
    /** For the file itself, or a member or sheet of it. The table is null where none takes it. */
    public record Line(
            @Nullable String member,
            @Nullable String sheet,
            @Nullable TableId table,
            String lineageName,
            Notice notice) {}

    private Forecast() {}

    /** Of the others in incoming, only those that could clash with the file are read. */
    public static List<Line> of(Project project, Landed file, Collection<Landed> incoming) throws IOException {
        try (Workspace workspace = Workspace.forDryRun(() -> project, RunListener.NONE)) {
            Stager stager = new Stager(workspace, Scope.ALL);
            List<Landed> together = incoming.stream()
                    .filter(other -> other.equals(file)
                            || (placeOf(other).equals(placeOf(file))
                                    && stager.tableOf(other).equals(stager.tableOf(file))))
                    .toList();
            FileRouter.Sorted sorted = workspace
                    .router()
                    .sort(together, new ChangeQueue(workspace, Scope.ALL), FileRouter.NewTables.INFER, false);
            List<Line> lines = new ArrayList<>();
            for (UnroutedFile refusal : sorted.unrouted()) {
                Problem problem = refusal.problem();
                if (problem != null && refusal.file().arrival().landed().equals(file)) {
                    lines.add(lineOf(
                            refusal.file(), null, Notice.warning("A run would not load it. " + problem.message())));
                }
            }
            for (Map.Entry<TableId, List<WaitingFile>> queue : sorted.queues().entrySet()) {
                TableDocument document = project.table(queue.getKey());
                if (document.problem().isPresent()) {
                    queue.getValue()
                            .forEach(each -> lines.add(lineOf(
                                    each, queue.getKey(), Notice.warning("It waits until the spec is mended."))));
                    continue;
                }
                new TablePlanner(workspace, queue.getKey())
                        .of(queue.getValue(), Rules.of(document, Instant.now())).stream()
                                .filter(planned ->
                                        planned.file().arrival().landed().equals(file))
                                .forEach(planned ->
                                        lines.add(lineOf(planned.file(), queue.getKey(), noticeOf(planned))));
            }
            return lines;
        }
    }

    private static String placeOf(Landed file) {
        return PlaceBounds.earliest(new FileFacts(0, file.path(), file.path(), null, null, "", 0, Instant.EPOCH), "");
    }

    private static Notice noticeOf(PlannedFile planned) {
        String reason = planned.verdict().reason();
        return planned.loads()
                ? Notice.note(reason)
                : Notice.warning(
                        (planned.hold() == null ? "A run would not load it. " : "A run would hold it. ") + reason);
    }

    private static Line lineOf(WaitingFile file, @Nullable TableId table, Notice notice) {
        return new Line(
                file.member() == null ? null : file.member().path(), file.sheet(), table, file.lineageName(), notice);
    }
}
