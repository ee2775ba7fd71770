package dev.autoload.preview;

import dev.autoload.app.Workspace;
import dev.autoload.arrival.ChangeEvents;
import dev.autoload.arrival.ChangeRouter;
import dev.autoload.arrival.Routers;
import dev.autoload.change.memory.ChangeMemory;
import dev.autoload.change.memory.ChangeRules;
import dev.autoload.convert.SelfDescription;
import dev.autoload.format.Input;
import dev.autoload.format.change.ChangeFile;
import dev.autoload.format.change.SourceTable;
import dev.autoload.landing.Landed;
import dev.autoload.problem.Notice;
import dev.autoload.progress.RunListener;
import dev.autoload.spec.ChangeKeys;
import dev.autoload.spec.Domain;
import dev.autoload.spec.TableId;
import dev.autoload.spec.project.Project;
import dev.autoload.spec.project.TableDocument;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What a run would make of a file of change events: one table's part after the other. Writes nothing. */
public final class ChangePreview {
    private ChangePreview() {}

    /** @param notices how the table would take the events */
    public record Part(String sourceTables, TableDocument table, SelfDescription reading, List<Notice> notices) {}

    /** Whether a run would read the file as change events. */
    public static boolean appliesTo(Landed file, Project project) {
        return new Routers(project).holdsChanges(file);
    }

    /** None when the file has no events of a row. Throws why a run would refuse it. The path is under the domain's folder. */
    public static List<Part> partsOf(Project project, String domainName, Input input, String path) throws IOException {
        Routers routers = new Routers(project);
        Domain domain = routers.domain(domainName);
        ChangeFile file = ChangeFile.survey(input, path, domain.metadata(), false);
        try (Workspace workspace = Workspace.forDryRun(() -> project, RunListener.NONE)) {
            ChangeRouter router = new ChangeRouter(workspace.ledger(), routers, domain);
            Map<TableId, List<SourceTable>> byTable = new LinkedHashMap<>();
            for (SourceTable source : file.tables()) {
                byTable.computeIfAbsent(router.route(source).table(), unused -> new ArrayList<>())
                        .add(source);
            }
            List<Part> parts = new ArrayList<>();
            for (Map.Entry<TableId, List<SourceTable>> table : byTable.entrySet()) {
                parts.add(part(
                        workspace,
                        routers.document(table.getKey()),
                        new ChangeEvents(file, table.getValue(), null),
                        path));
            }
            return parts;
        }
    }

    private static Part part(Workspace workspace, TableDocument table, ChangeEvents events, String path)
            throws IOException {
        List<String> loadedBy = ChangeMemory.of(workspace, table.id())
                .asOf(workspace.ledger().pipelines().get(table.id()).lastBatch())
                .map(ChangeMemory.State::key)
                .orElse(List.of());
        ChangeRules rules = ChangeRules.of(table.spec(), events.sourceTables(), List.of(loadedBy, events.key()));
        Notice mode = rules.mode() != table.spec().get(ChangeKeys.MODE)
                ? Notice.warning(
                        "No key is known, so the table would be a CHANGE_LOG. For a copy, name its key under `changes.keys`.")
                : Notice.note("The mode is " + rules.mode()
                        + (rules.requiredKey().isEmpty() ? "" : ", by the key " + String.join(", ", rules.key()))
                        + ".");
        String names = events.sourceTables().stream().map(SourceTable::toString).collect(Collectors.joining(", "));
        return new Part(names, table, events.reading(table.spec(), path, rules, false), List.of(mode));
    }
}
