package dev.autoload.target;

import dev.autoload.spec.TableId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Orders tables by their foreign keys. */
public final class ParentsFirst {
    private ParentsFirst() {}

    /** Returns each table after those that it refers to. Of the tables in a cycle, the first that is met comes last. */
    public static List<TableId> order(Collection<TableId> tables, Map<TableId, Set<TableId>> parents) {
        List<TableId> order = new ArrayList<>();
        Set<TableId> met = new HashSet<>();
        tables.forEach(table -> addAfterParents(table, parents, met, order));
        return order;
    }

    private static void addAfterParents(
            TableId table, Map<TableId, Set<TableId>> parents, Set<TableId> met, List<TableId> order) {
        if (met.add(table)) {
            new TreeSet<>(parents.getOrDefault(table, Set.of()))
                    .forEach(parent -> addAfterParents(parent, parents, met, order));
            order.add(table);
        }
    }
}
