package dev.autoload.target.sql;

import dev.autoload.spec.TableId;
import dev.autoload.target.ParentsFirst;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * The foreign keys among some tables, which go by the names of their specs.
 *
 * @param parents for each table, the others that it refers to
 */
record TableReferences(Map<TableId, Set<TableId>> parents) {
    static TableReferences none(List<TableId> tables) {
        Map<TableId, Set<TableId>> parents = new LinkedHashMap<>();
        tables.forEach(table -> parents.put(table, new LinkedHashSet<>()));
        return new TableReferences(parents);
    }

    /** Asks the catalog once for each schema. */
    static TableReferences among(SqlSession session, List<TableId> tables) throws SQLException {
        TableReferences found = none(tables);
        if (tables.size() < 2) {
            return found;
        }
        SqlDialect dialect = session.dialect();
        Map<TableId, TableId> byStoredName = new HashMap<>();
        tables.forEach(table -> byStoredName.put(dialect.folded(dialect.stored(table)), table));
        for (String schema :
                byStoredName.keySet().stream().map(TableId::domain).distinct().toList()) {
            for (List<String> key : dialect.foreignKeysIn(session, schema)) {
                TableId child = byStoredName.get(dialect.folded(new TableId(schema, key.get(0))));
                TableId parent = byStoredName.get(dialect.folded(new TableId(key.get(1), key.get(2))));
                if (child != null && parent != null && !child.equals(parent)) {
                    found.parentsOf(child).add(parent);
                }
            }
        }
        return found;
    }

    private Set<TableId> parentsOf(TableId table) {
        return Objects.requireNonNull(parents.get(table));
    }

    List<TableId> parentsFirst() {
        return ParentsFirst.order(parents.keySet(), parents);
    }
}
