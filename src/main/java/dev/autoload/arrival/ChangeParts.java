package dev.autoload.arrival;

import dev.autoload.format.change.ChangeFile;
import dev.autoload.format.change.SourceTable;
import dev.autoload.ledger.Ledger;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Words;
import dev.autoload.progress.RunReport;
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
    private final Ledger ledger;
    private final RunReport report;
    private final ProjectCache cache;
    private final Map<String, ChangeRouter> byDomain = new HashMap<>();

    ChangeParts(Ledger ledger, RunReport report, ProjectCache cache) {
        this.ledger = ledger;
        this.report = report;
        this.cache = cache;
    }

    /** Reads the whole file. Throws when it cannot be read, or no table can take some of its events. */
    List<RoutedFile> of(WaitingFile file) throws IOException {
        if (file.isBlank()) {
            return List.of(RoutedFile.empty(file));
        }
        Domain domain = cache.domain(file.domain());
        ChangeFile events = ChangeFile.survey(
                file.input(domain.metadata()),
                file.wholePath(),
                domain.metadata(),
                file.arrival().isForced());
        tellSkipped(file, events.skipped());
        if (events.tables().isEmpty()) {
            return List.of(RoutedFile.empty(file.part(new ChangeEvents(events, List.of(), null))));
        }
        ChangeRouter router =
                byDomain.computeIfAbsent(domain.name(), unused -> new ChangeRouter(ledger, cache, domain));
        Map<ChangeRouter.Destination, List<SourceTable>> sources = new LinkedHashMap<>();
        for (SourceTable source : events.tables()) {
            sources.computeIfAbsent(router.route(source), unused -> new ArrayList<>())
                    .add(source);
        }
        List<RoutedFile> parts = new ArrayList<>();
        sources.forEach((place, tables) ->
                parts.add(RoutedFile.to(place.table(), file.part(new ChangeEvents(events, tables, place.target())))));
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
            report.tell(file.label(), Notice.note("Skipped " + String.join(", ", counts) + "."));
        }
    }
}
