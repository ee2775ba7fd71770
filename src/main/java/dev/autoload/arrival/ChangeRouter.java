package dev.autoload.arrival;

import dev.autoload.change.memory.ChangeMemory;
import dev.autoload.format.change.SourceTable;
import dev.autoload.ledger.Ledger;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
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
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells which of a domain's tables takes each source table's events. Two never share one, unless its spec lists both.
 */
final class ChangeRouter {
    /** The target is where a table that has no spec yet is to be stored, if not in its domain. */
    record Destination(TableId table, @Nullable TableId target) {}

    private final Ledger ledger;
    private final ProjectCache cache;
    private final Domain domain;
    private final Map<SourceTable, Destination> known = new HashMap<>();
    private final Map<TableId, SourceTable> namesTaken = new HashMap<>();
    private final Map<TableId, SourceTable> targetsTaken = new HashMap<>();

    ChangeRouter(Ledger ledger, ProjectCache cache, Domain domain) {
        this.ledger = ledger;
        this.cache = cache;
        this.domain = domain;
    }

    /** Throws the reason when no table can take the events. */
    Destination route(SourceTable source) throws IOException {
        Destination destination = known.get(source);
        if (destination == null) {
            Optional<TableId> listing = listing(source);
            destination = listing.isPresent() ? new Destination(listing.get(), null) : byName(source);
            known.put(source, destination);
        }
        return destination;
    }

    /**
     * Returns the table whose spec lists the source. A spec that names it in full beats those with a pattern for it.
     */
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
            throw new AutoloadException(
                    ErrorCode.FILE_NO_TABLE,
                    "The `changes.sourceTables` of " + tables + " all take " + source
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
            throw new AutoloadException(
                    ErrorCode.SPEC_INVALID,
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
            throw new AutoloadException(
                    ErrorCode.FILE_NO_TABLE,
                    ("The source tables %s and %s would both go to %s. To keep them apart, %swrite a spec with `schemaDrift: EVOLVE` whose"
                                    + " `changes.sourceTables` names %s; to merge them, list both there.")
                            .formatted(
                                    String.join(", ", others),
                                    source,
                                    table,
                                    domain.metadata().get(ChangeKeys.QUALIFIED_NAMES)
                                                    || others.stream().allMatch(source.toString()::equalsIgnoreCase)
                                            ? ""
                                            : "set `qualifiedNames: true` or ",
                                    source));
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
            throw new AutoloadException(
                    ErrorCode.FILE_NO_TABLE,
                    "Under `targetSchemas`, " + source + " would be stored as " + target
                            + ", which is taken. Write a spec whose"
                            + " `changes.sourceTables` names it, with a `rename` or a `sink.schema` of its own.");
        }
    }
}
