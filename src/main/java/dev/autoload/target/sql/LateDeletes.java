package dev.autoload.target.sql;

import static dev.autoload.target.sql.SqlFragments.valuesOf;

import dev.autoload.target.sql.WorkTables.WorkTable;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Puts off deleting the rows that other rows of the commit's tables refer to. Those have to go, or to point at their new
 * parents, before their old ones can.
 */
final class LateDeletes {
    private final SqlSession session;
    private final SqlDialect dialect;
    private final WorkTables work;
    private final ReferencedTable table;
    private final WorkTable leaving;

    /** The keys of the rows whose delete is put off. */
    private final WorkTable parents;

    /** The condition that {@code t} is the row {@code s} of {@link #parents}. It is empty while there are none. */
    private String sameParent = "";

    /** Creates a work table, and changes no row. The rows that leave the table need not be known yet. */
    LateDeletes(WorkTables work, ReferencedTable table, WorkTable leaving) throws SQLException {
        this.session = work.session();
        this.dialect = session.dialect();
        this.work = work;
        this.table = table;
        this.leaving = leaving;
        this.parents = work.createKeyed(table.name(), table.referencedColumns());
    }

    /** Picks the leaving rows that have to wait. Returns what to add to a condition on {@code t} so that it skips them. */
    String putOff() throws SQLException {
        if (table.paths().isEmpty() || !session.hasRows(leaving.toString())) {
            return "";
        }
        List<String> key = table.referencedColumns();
        String isParent =
                table.paths().stream().map(path -> path.leadsFromRow(dialect)).collect(Collectors.joining(" OR "));
        parents.fill(valuesOf("t", key), leaving + " t WHERE " + isParent, key);
        if (!session.hasRows(parents.toString())) {
            return "";
        }
        sameParent = work.sameKey(key, parents.columnsWithNulls(key));
        return andIsNoParent();
    }

    private String andIsNoParent() {
        return " AND NOT EXISTS (SELECT 1 FROM " + parents + " s WHERE " + sameParent + ")";
    }

    /** Deletes the rows that have waited. Throws instead if a foreign key would act on a row that stays. */
    void carryOut(DirectChanges direct) throws SQLException {
        if (!sameParent.isEmpty()) {
            for (ReferencePath path : table.paths()) {
                String reached = path.reachedFrom(dialect, parents.toString())
                        + (table.isOwn(path.last()) ? andIsNoParent() : "");
                if (path.last().actsOnDelete() && session.hasRows(reached)) {
                    throw table.cascadesTo(path.first(), path.last().child());
                }
            }
            direct.delete(parents.toString(), sameParent);
        }
        if (!dialect.checksReferencesToDeletedRows()) {
            refuseOrphans();
        }
    }

    private void refuseOrphans() throws SQLException {
        for (ReferencePath path : table.paths()) {
            ForeignKey key = path.first();
            String gone = "(SELECT %1$s FROM %2$s EXCEPT SELECT %1$s FROM %3$s)"
                    .formatted(String.join(", ", key.columns()), leaving, table.name());
            if (session.hasRows(path.reachedFrom(dialect, gone))) {
                throw table.broken(
                        key, "The load would add a row that refers to one which it deletes. Correct one of the files.");
            }
        }
    }
}
