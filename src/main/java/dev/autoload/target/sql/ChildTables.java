package dev.autoload.target.sql;

import dev.autoload.spec.TableId;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds and drops child tables. All names are stored ones. */
record ChildTables(SqlSession session) {
    /** The SQL state of a DROP that other objects stand in the way of. */
    private static final String HAS_DEPENDENTS = "2BP01";

    /** Returns the existing tables that the writer has committed as children of this one. */
    List<TableId> committedBy(String writer, TableId parent) throws SQLException, IOException {
        List<TableId> children = new ArrayList<>();
        for (TableId child : new CommitMarkers(session, parent).possibleChildren()) {
            new CommitMarkers(session, child)
                    .inspect()
                    .filter(live -> parent.table().equals(live.recorded().parent())
                            && live.markers().containsKey(writer))
                    .ifPresent(live -> children.add(child));
        }
        return children;
    }

    /** Drops the table and its markers. Returns false, and leaves both, if it has rows or something depends on it. */
    boolean drop(TableId child) throws SQLException {
        SqlDialect dialect = session.dialect();
        dialect.lock(session, child);
        Optional<DeclaredTable> declared = dialect.find(session, child);
        if (declared.isPresent()) {
            boolean isReferenced = ForeignKey.to(session, child, declared.get()).stream()
                    .anyMatch(key -> !dialect.folded(key.child()).equals(dialect.folded(child)));
            if (isReferenced || dialect.wouldBreakViews(session, child) || session.hasRows(dialect.table(child))) {
                return false;
            }
            try {
                session.execute("DROP TABLE " + dialect.table(child));
            } catch (SQLException failure) {
                if (HAS_DEPENDENTS.equals(failure.getSQLState())) {
                    return false;
                }
                throw failure;
            }
        }
        new CommitMarkers(session, child).removeAll();
        session.commit();
        return true;
    }
}
