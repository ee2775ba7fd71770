package dev.autoload.spec.project;

import dev.autoload.spec.ChildTable;
import dev.autoload.spec.TableId;
import dev.autoload.spec.setting.Origin;
import dev.autoload.spec.setting.SpecNames;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Finds tables that would share a name, a target or a spec file. Case does not tell them apart: not every disk can. */
final class TableCollisions {
    private TableCollisions() {}

    static TableId folded(TableId id) {
        return new TableId(SpecNames.folded(id.domain()), SpecNames.folded(id.table()));
    }

    /** Returns the same tables, with an error on each that collides. */
    static List<TableDocument> marked(List<TableDocument> tables) {
        Map<TableId, List<TableDocument>> byId =
                tables.stream().collect(Collectors.groupingBy(table -> folded(table.id())));
        Map<TableId, List<TableDocument>> byTarget =
                tables.stream().collect(Collectors.groupingBy(TableCollisions::foldedTarget));
        return tables.stream()
                .map(table -> {
                    Origin origin = table.reading().origin();
                    for (TableDocument other : byId.getOrDefault(folded(table.id()), List.of())) {
                        if (!other.equals(table)) {
                            return table.withError(origin, sharedName(table, other));
                        }
                    }
                    for (TableDocument other : foldedTarget(table).table().contains(ChildTable.SEPARATOR)
                            ? tables
                            : List.<TableDocument>of()) {
                        if (isNamedAsChild(table, other)) {
                            return table.withError(
                                    origin,
                                    "The name " + table.reading().spec().target() + " is kept for the child tables of "
                                            + other.id() + ". Give this table another 'rename'.");
                        }
                    }
                    for (TableDocument other : byTarget.getOrDefault(foldedTarget(table), List.of())) {
                        if (shareTarget(table, other)) {
                            return table.withError(origin, sharedTarget(table, other));
                        }
                    }
                    return table;
                })
                .toList();
    }

    /** Returns a table that has no spec yet, with an error if its spec would take another's file or target. */
    static TableDocument markedAmong(TableDocument absent, List<TableDocument> tables) {
        for (TableDocument other : tables) {
            if (other.location().toString().equalsIgnoreCase(absent.location().toString())) {
                return absent.withError(
                        other.reading().origin(),
                        "This file holds the table '" + other.id().table() + "', so the spec of '"
                                + absent.id().table()
                                + "' cannot be written here. Name the file after its table, or give that table a 'pattern' that takes these files.");
            }
            if (shareTarget(absent, other)) {
                return absent.withError(other.reading().origin(), sharedTarget(absent, other));
            }
        }
        return absent;
    }

    private static boolean isNamedAsChild(TableDocument table, TableDocument parent) {
        return parent.reading().spec().hasRowIds()
                && table.connectionKey().equals(parent.connectionKey())
                && foldedTarget(table).toString().startsWith(foldedTarget(parent) + ChildTable.SEPARATOR);
    }

    private static boolean shareTarget(TableDocument one, TableDocument other) {
        return !one.equals(other)
                && foldedTarget(one).equals(foldedTarget(other))
                && one.connectionKey().equals(other.connectionKey());
    }

    private static TableId foldedTarget(TableDocument table) {
        return folded(table.reading().spec().target());
    }

    private static String sharedName(TableDocument one, TableDocument other) {
        return "The table '%s' is also at %s. Remove one of the two, or change its 'name'."
                .formatted(one.id().table(), other.reading().origin().place());
    }

    private static String sharedTarget(TableDocument one, TableDocument other) {
        return one.id() + " and " + other.id() + " would both be stored as "
                + other.reading().spec().target()
                + ". Change a 'rename', or let one table's 'pattern' take the files of both.";
    }
}
