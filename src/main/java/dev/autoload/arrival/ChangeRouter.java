package dev.autoload.arrival;

import dev.autoload.change.memory.ChangeMemory;
import dev.autoload.format.change.ChangeFile;
import dev.autoload.format.change.SourceTable;
import dev.autoload.ledger.Ledger;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Words;
import dev.autoload.progress.RunReport;
import dev.autoload.spec.ChangeKeys;
import dev.autoload.spec.Domain;
import dev.autoload.spec.TableId;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.Wildcard;
import dev.autoload.spec.project.TableDocument;
import dev.autoload.spec.setting.Settings;
import dev.autoload.type.Names;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ObjLongConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Divides a domain's change files among its tables. Two source tables share one only if its spec lists both. */
final class ChangeRouter {
    /** The target is where a table that has no spec yet is to be stored, if not in its domain. */
    private record Destination(TableId table, @Nullable TableId target) {}

    private final Ledger ledger;
    private final RunReport report;
    private final ProjectCache cache;
    private final Domain domain;
    private final Map<SourceTable, Destination> known = new HashMap<>();
    private final Map<TableId, SourceTable> namesTaken = new HashMap<>();
    private final Map<TableId, SourceTable> targetsTaken = new HashMap<>();

    ChangeRouter(Ledger ledger, RunReport report, ProjectCache cache, String domain) {
        this.ledger = ledger;
        this.report = report;
        this.cache = cache;
        this.domain = cache.domain(domain);
    }

    /** Reads the whole file. Throws when it cannot be read, or no table can take some of its events. */
    List<RoutedFile> partsOf(WaitingFile file) throws IOException {
        if (file.isBlank()) {
            return List.of(RoutedFile.empty(file));
        }
        Settings settings = domain.metadata();
        ChangeFile events = ChangeFile.survey(file.input(settings), file.wholePath(), settings, file.isForced());
        tellSkipped(file, events.skipped());
        if (events.tables().isEmpty()) {
            return List.of(RoutedFile.empty(file.part(new ChangeEvents(events, List.of(), null))));
        }
        Map<Destination, List<SourceTable>> sources = new LinkedHashMap<>();
        for (SourceTable source : events.tables()) {
            sources.computeIfAbsent(route(source), unused -> new ArrayList<>()).add(source);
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
            report.note(file.label(), "Skipped " + String.join(", ", counts) + ".");
        }
    }

    private Destination route(SourceTable source) throws IOException {
        Destination destination = known.get(source);
        if (destination == null) {
            Optional<TableId> listing = listing(source);
            destination = listing.isPresent() ? new Destination(listing.get(), null) : byName(source);
            known.put(source, destination);
        }
        return destination;
    }

    /** Returns the table whose spec lists the source. A spec that names it in full beats one with a pattern. */
    private Optional<TableId> listing(SourceTable source) {
        List<TableSpec> matching = domain.tables().stream()
                .filter(table -> table.get(ChangeKeys.SOURCE_TABLES).stream().anyMatch(source::matches))
                .toList();
        List<TableSpec> naming = matching.stream()
                .filter(table -> table.get(ChangeKeys.SOURCE_TABLES).contains(Wildcard.escape(source.toString())))
                .toList();
        List<TableId> tables = (naming.isEmpty() ? matching : naming)
                .stream().map(TableSpec::id).toList();
        if (tables.size() > 1) {
            throw ErrorCode.FILE_NO_TABLE.exception("The `changes.sourceTables` of " + tables + " all take " + source
                    + ". Narrow them so that only one does.");
        }
        return tables.stream().findFirst();
    }

    private Destination byName(SourceTable source) throws IOException {
        Settings settings = domain.metadata();
        String own = nameOf(source.table());
        String qualified = Stream.of(source.database(), source.schema(), source.table())
                .filter(Objects::nonNull)
                .map(ChangeRouter::nameOf)
                .collect(Collectors.joining("_"));
        String prefix = settings.find(ChangeKeys.PREFIX).orElse("");
        TableId table =
                new TableId(domain.name(), prefix + (settings.get(ChangeKeys.QUALIFIED_NAMES) ? qualified : own));
        TableDocument document = cache.document(table);
        if (document.problem().isPresent()) {
            return new Destination(table, null);
        }
        if (!document.exists() && !domain.brokenTables().isEmpty()) {
            throw ErrorCode.SPEC_INVALID.exception(
                    "It holds events of " + source + ", which may be for the broken spec of "
                            + domain.brokenTables().get(0).id() + ".");
        }
        refuseIfTaken(source, document);
        String schema = source.schema() != null ? source.schema() : source.database();
        if (document.exists() || schema == null || !settings.get(ChangeKeys.TARGET_SCHEMAS)) {
            return new Destination(table, null);
        }
        TableId target = new TableId(nameOf(schema), prefix + own);
        refuseIfStored(source, target);
        return new Destination(table, target);
    }

    private static String nameOf(String part) {
        String name = Names.snakeCase(part);
        return name.isEmpty() ? "unnamed" : name;
    }

    private void refuseIfTaken(SourceTable source, TableDocument document) throws IOException {
        TableId table = document.id();
        List<String> others = new ArrayList<>(document.spec().get(ChangeKeys.SOURCE_TABLES));
        long lastBatch = ledger.pipelines().get(table).lastBatch();
        List<SourceTable> loaded = ChangeMemory.of(cache.project().application(), table)
                .asOf(lastBatch)
                .map(ChangeMemory.State::sources)
                .orElse(List.of());
        if (others.isEmpty() && !loaded.contains(source)) {
            loaded.forEach(other -> others.add(other.toString()));
        }
        SourceTable rival = others.isEmpty() ? namesTaken.putIfAbsent(table, source) : null;
        if (rival != null && !rival.equals(source)) {
            others.add(rival.toString());
        }
        if (!others.isEmpty()) {
            boolean namesWouldClash = domain.metadata().get(ChangeKeys.QUALIFIED_NAMES)
                    || others.stream().allMatch(source.toString()::equalsIgnoreCase);
            throw ErrorCode.FILE_NO_TABLE.exception(
                    "The source tables " + String.join(", ", others) + " and " + source + " would both go to " + table
                            + ". To keep them apart, " + (namesWouldClash ? "" : "set `qualifiedNames: true` or ")
                            + "write a spec with `schemaDrift: EVOLVE` whose `changes.sourceTables` names " + source
                            + "; to merge them, list both there.");
        }
    }

    private void refuseIfStored(SourceTable source, TableId target) {
        SourceTable rival = targetsTaken.putIfAbsent(target, source);
        boolean isTaken = (rival != null && !rival.equals(source))
                || cache.project().application().isReservedDomain(target.domain())
                || cache.project().domains().stream()
                        .flatMap(other -> other.tables().stream())
                        .anyMatch(table -> table.target().equals(target));
        if (isTaken) {
            throw ErrorCode.FILE_NO_TABLE.exception("Under `targetSchemas`, " + source + " would be stored as " + target
                    + ", which is taken. Write a spec whose"
                    + " `changes.sourceTables` names it, with a `rename` or a `sink.schema` of its own.");
        }
    }
}
