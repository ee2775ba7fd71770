package dev.autoload.target.sql;

import dev.autoload.spec.TableId;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A way in which a delete from one table reaches a table of the same commit, which may be that very table.
 *
 * @param keys the first refers to the table, and each other to the child of the one before. All but the last cascade, and
 *     belong to tables outside the commit.
 */
record ReferencePath(List<ForeignKey> keys) {
    /** Bounds the search, since tables that all cascade to each other have very many paths. */
    private static final int MOST_KEYS = 5;

    /**
     * Returns the paths that start with one of the keys.
     *
     * @param committed the commit's tables, {@linkplain SqlDialect#folded folded}
     */
    static List<ReferencePath> from(SqlSession session, List<ForeignKey> first, Set<TableId> committed)
            throws SQLException {
        Map<TableId, List<ForeignKey>> keysTo = new HashMap<>();
        List<ReferencePath> found = new ArrayList<>();
        List<ReferencePath> open = new ArrayList<>();
        first.forEach(key -> open.add(new ReferencePath(List.of(key))));
        while (!open.isEmpty()) {
            ReferencePath path = open.remove(0);
            TableId child = path.last().child();
            if (committed.contains(session.dialect().folded(child))) {
                found.add(path);
            } else if (path.last().cascadesDelete() && path.keys.size() < MOST_KEYS) {
                List<ForeignKey> next = keysTo.get(child);
                if (next == null) {
                    Optional<DeclaredTable> declared = session.dialect().find(session, child);
                    next = declared.isEmpty() ? List.of() : ForeignKey.to(session, child, declared.get());
                    keysTo.put(child, next);
                }
                next.stream().filter(key -> !path.keys.contains(key)).forEach(key -> open.add(path.then(key)));
            }
        }
        return found;
    }

    private ReferencePath then(ForeignKey key) {
        return new ReferencePath(Stream.concat(keys.stream(), Stream.of(key)).toList());
    }

    ForeignKey first() {
        return keys.get(0);
    }

    ForeignKey last() {
        return keys.get(keys.size() - 1);
    }

    /** Returns the condition that a delete of the row {@code t} reaches a row at the path's end. */
    String leadsFromRow(SqlDialect dialect) {
        String condition = "1 = 1";
        for (int i = keys.size() - 1; i >= 0; i--) {
            ForeignKey key = keys.get(i);
            condition =
                    isAmong(key.columns(), key.childColumns(), dialect.table(key.child()) + " t WHERE " + condition);
        }
        return condition;
    }

    /** Returns the rows at the path's end that a delete of these rows reaches, as a source {@code t} with a WHERE. */
    String reachedFrom(SqlDialect dialect, String deleted) {
        String rows = deleted + " t";
        for (ForeignKey key : keys) {
            rows = dialect.table(key.child()) + " t WHERE " + isAmong(key.childColumns(), key.columns(), rows);
        }
        return rows;
    }

    private static String isAmong(List<String> columns, List<String> others, String from) {
        return "(%s) IN (SELECT %s FROM %s)"
                .formatted(SqlFragments.qualified("t", columns), SqlFragments.qualified("t", others), from);
    }
}
