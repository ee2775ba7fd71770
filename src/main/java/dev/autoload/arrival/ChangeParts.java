package dev.autoload.arrival;

import dev.autoload.app.Workspace;
import dev.autoload.format.Input;
import dev.autoload.format.change.ChangeFile;
import dev.autoload.format.change.SourceTable;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Words;
import dev.autoload.spec.Domain;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjLongConsumer;

/** Divides files of change events among the tables that take them. */
final class ChangeParts {
    private final Workspace workspace;
    private final Routers routers;
    private final Map<String, ChangeRouter> byDomain = new HashMap<>();

    ChangeParts(Workspace workspace, Routers routers) {
        this.workspace = workspace;
        this.routers = routers;
    }

    /** Reads the whole file. Throws when it cannot be read, or no table can take some of its events. */
    List<ContainerFiles.Routed> of(WaitingFile file, Input input) throws IOException {
        if (file.isBlank()) {
            return List.of(new ContainerFiles.Routed(file, null, null));
        }
        Domain domain = routers.domain(file.arrival().landed().domain());
        ChangeFile events = ChangeFile.survey(
                input, file.wholePath(), domain.metadata(), file.arrival().isForced());
        tellSkipped(file, events.skipped());
        if (events.tables().isEmpty()) {
            return List.of(new ContainerFiles.Routed(file.as(new ChangeEvents(events, List.of(), null)), null, null));
        }
        ChangeRouter router =
                byDomain.computeIfAbsent(domain.name(), unused -> new ChangeRouter(workspace, routers, domain));
        Map<ChangeRouter.Destination, List<SourceTable>> sources = new LinkedHashMap<>();
        for (SourceTable source : events.tables()) {
            sources.computeIfAbsent(router.route(source), unused -> new ArrayList<>())
                    .add(source);
        }
        List<ContainerFiles.Routed> parts = new ArrayList<>();
        sources.forEach((place, tables) -> parts.add(new ContainerFiles.Routed(
                file.as(new ChangeEvents(events, tables, place.target())), place.table(), null)));
        return parts;
    }

    private void tellSkipped(WaitingFile file, ChangeFile.Skipped skipped) {
        List<String> counts = new ArrayList<>();
        ObjLongConsumer<String> add =
                (noun, count) -> counts.addAll(count == 0 ? List.of() : List.of(Words.count(count, noun)));
        add.accept("tombstone", skipped.tombstones());
        add.accept("heartbeat", skipped.heartbeats());
        add.accept("DDL event", skipped.ddl());
        add.accept("other message", skipped.other());
        if (!counts.isEmpty() && file.arrival().earlier() == null) {
            workspace.report().tell(file.label(), Notice.note("Skipped " + String.join(", ", counts) + "."));
        }
    }
}
