package dev.autoload.load;

import dev.autoload.arrival.Arrival;
import dev.autoload.arrival.WaitingFile;
import dev.autoload.directory.SpecStore;
import dev.autoload.directory.Targets;
import dev.autoload.format.detect.Containers;
import dev.autoload.problem.AutoloadException;
import dev.autoload.spec.Connection;
import dev.autoload.spec.TableId;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.WriteStrategy;
import dev.autoload.spec.project.TableDocument;
import dev.autoload.target.JointCommits;
import dev.autoload.target.ParentsFirst;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Finds the tables that must load together. In a database those are the ones that foreign keys link, or that one archive feeds.
 * Elsewhere they are the ones that one archive feeds, if it is a whole export for one of them.
 */
public record RelatedTables(SpecStore specs, Targets targets) {
    /** Returns a group for every table that has files. */
    List<TableGroup> groupsOf(Map<TableId, List<WaitingFile>> queues) {
        Map<Connection, List<TableId>> byConnection = new LinkedHashMap<>();
        queues.keySet()
                .forEach(table -> byConnection
                        .computeIfAbsent(connectionOf(table), unused -> new ArrayList<>())
                        .add(table));
        List<TableGroup> groups = new ArrayList<>();
        byConnection.forEach((connection, tables) -> groups.addAll(groupsAmong(tables, connection, queues)));
        return groups;
    }

    private Optional<TableSpec> specOf(TableId table) {
        TableDocument document = specs.project().table(table);
        return document.problem().isEmpty() ? Optional.of(document.spec()) : Optional.empty();
    }

    /** A table whose spec is broken is taken to be where its domain's tables are. */
    private Connection connectionOf(TableId table) {
        try {
            Connection connection = specOf(table)
                    .map(specs.application()::connectionOf)
                    .orElseGet(() -> specs.application()
                            .connectionOfNewTable(specs.project().domain(table.domain())));
            return connection.isLocalDelta() ? Connection.LOCAL : connection;
        } catch (AutoloadException toldWhenOpened) {
            return Connection.LOCAL;
        }
    }

    private List<TableGroup> groupsAmong(
            List<TableId> tables, Connection connection, Map<TableId, List<WaitingFile>> queues) {
        Map<Arrival, Set<TableId>> fed = new LinkedHashMap<>();
        for (TableId table : tables) {
            queues.getOrDefault(table, List.of()).stream()
                    .filter(RelatedTables::isOfArchive)
                    .forEach(file -> fed.computeIfAbsent(file.arrival(), unused -> new TreeSet<>())
                            .add(table));
        }
        Optional<JointCommits> database = databaseOf(connection);
        fed.values()
                .removeIf(some ->
                        database.isEmpty() && (some.size() == 1 || some.stream().noneMatch(this::syncs)));
        Map<TableId, Set<TableId>> parents = database.filter(unused -> tables.size() > 1)
                .map(target -> parentsOf(tables, target))
                .orElse(Map.of());

        Map<TableId, Set<TableId>> related = new HashMap<>();
        tables.forEach(table -> related.put(table, Set.of(table)));
        fed.values().forEach(some -> join(some, related));
        parents.forEach((child, its) -> its.forEach(parent -> join(Set.of(child, parent), related)));
        return tables.stream()
                .map(related::get)
                .distinct()
                .map(group -> {
                    Map<TableId, List<WaitingFile>> own = new LinkedHashMap<>();
                    ParentsFirst.order(new TreeSet<>(group), parents)
                            .forEach(table -> own.put(table, new ArrayList<>(queues.get(table))));
                    return new TableGroup(
                            own,
                            fed.keySet().stream()
                                    .filter(archive -> group.containsAll(fed.get(archive)))
                                    .collect(Collectors.toSet()));
                })
                .toList();
    }

    private static boolean isOfArchive(WaitingFile file) {
        return !file.kind().isSelfDescribed()
                && (file.member() != null
                        || (file.isGap() && Containers.isContainer(file.landed().path())));
    }

    private boolean syncs(TableId table) {
        return specOf(table)
                .filter(spec -> spec.writeStrategy().possibleTypes().contains(WriteStrategy.Type.SYNC))
                .isPresent();
    }

    private Optional<JointCommits> databaseOf(Connection connection) {
        try {
            return !connection.isLocalDelta() && targets.of(connection) instanceof JointCommits database
                    ? Optional.of(database)
                    : Optional.empty();
        } catch (AutoloadException toldWhenOpened) {
            return Optional.empty();
        }
    }

    private Map<TableId, Set<TableId>> parentsOf(List<TableId> tables, JointCommits database) {
        Map<TableId, TableId> byTarget = new HashMap<>();
        tables.forEach(table -> specOf(table).ifPresent(spec -> byTarget.put(spec.target(), table)));
        Map<TableId, Set<TableId>> parents = new HashMap<>();
        try {
            database.referencesAmong(List.copyOf(byTarget.keySet()))
                    .forEach((child, its) -> parents.put(
                            byTarget.get(child), its.stream().map(byTarget::get).collect(Collectors.toSet())));
        } catch (IOException | AutoloadException toldWhenOpened) {
            // While the keys are unknown, any of the tables may refer to any other.
            tables.stream().skip(1).forEach(table -> parents.put(table, Set.of(tables.get(0))));
        }
        return parents;
    }

    private static void join(Set<TableId> tables, Map<TableId, Set<TableId>> related) {
        Set<TableId> all = tables.stream()
                .flatMap(table -> related.getOrDefault(table, Set.of()).stream())
                .collect(Collectors.toSet());
        all.forEach(table -> related.put(table, all));
    }
}
