package dev.autoload.target.sql;

import static dev.autoload.target.sql.SqlFragments.qualified;
import static dev.autoload.target.sql.SqlFragments.valuesOf;

import dev.autoload.target.Removal;
import dev.autoload.target.sql.WorkTables.WorkTable;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Changes a table that foreign keys refer to. Deletes wait until the new rows are known. A row that would be deleted
 * and inserted again is then updated in place, so only rows that really leave the table are deleted.
 */
final class InPlaceChanges implements RowChanges {
    private static final String ONE_ROW = "(SELECT 1 AS _autoload_one)";
    private static final String CASCADES_BACK =
            "Deleting the rows that leave the table would delete or change rows of it"
                    + " that stay. Keep those rows in the file, or point the others elsewhere.";

    /** A delete of the table's rows that join the source. */
    private record Delete(String source, String condition) {}

    private record Update(String source, Map<String, String> values, String condition) {}

    private final SqlSession session;
    private final WorkTables work;
    private final ReferencedTable table;
    private final ColumnMapping mapping;
    private final DirectChanges direct;
    private final RemovedRows removed;
    private final RowMatcher matcher;
    private final WorkTables.Stage stage;

    /** The stored rows that the deletes name. */
    private final WorkTable deleted;

    /** The deleted rows that do not come back among the new ones. */
    private final WorkTable leaving;

    /** The keys of the leaving rows that other rows of the same table refer to. */
    private final WorkTable parents;

    private final List<Delete> deletes = new ArrayList<>();
    private final List<Update> updates = new ArrayList<>();
    private String andRemains = "";

    /** Creates the work tables, and changes no row. */
    InPlaceChanges(
            WorkTables work,
            ReferencedTable table,
            ColumnMapping mapping,
            Removal removal,
            BulkLoad load,
            RowMatcher matcher)
            throws SQLException {
        this.session = work.session();
        this.work = work;
        this.table = table;
        this.mapping = mapping;
        this.matcher = matcher;
        this.direct = new DirectChanges(session, table.id(), mapping, Removal.NONE);
        this.removed = new RemovedRows(work, table.name(), mapping, removal);
        this.stage = work.createStage(load, List.of());
        this.deleted = work.create(table.name(), matcher.storedColumns());
        this.leaving = work.create(table.name(), matcher.storedColumns());
        this.parents = work.createKeyed(table.name(), table.referencedColumns());
    }

    @Override
    public void remove() throws SQLException {
        removed.fill().ifPresent(isRemoved -> {
            deletes.add(new Delete(ONE_ROW, isRemoved));
            andRemains = " AND " + isRemoved + " IS NOT TRUE";
        });
    }

    @Override
    public String andRemains() {
        return andRemains;
    }

    @Override
    public void delete(String source, String condition) {
        deletes.add(new Delete(source, condition));
    }

    @Override
    public void update(String source, Map<String, String> values, String condition) {
        updates.add(new Update(source, values, condition));
    }

    @Override
    public void append(BulkLoad load) throws SQLException, IOException {
        if (deletesNothing()) {
            direct.append(load);
        } else {
            stage.fill(session);
            replace(valuesOf("s", load.columnNames()), stage.table() + " s");
        }
    }

    @Override
    public void insert(Map<String, String> values, String from) throws SQLException {
        if (deletesNothing()) {
            updateAndInsert(values, from);
        } else {
            replace(values, from);
        }
    }

    @Override
    public long growth() {
        return direct.growth();
    }

    private boolean deletesNothing() throws SQLException {
        for (Delete delete : List.copyOf(deletes)) {
            if (!session.hasRows(rowsOf(delete))) {
                deletes.remove(delete);
            }
        }
        return deletes.isEmpty();
    }

    private String rowsOf(Delete delete) {
        return table.name() + " t JOIN " + delete.source() + " s ON " + delete.condition();
    }

    /** An update may free a unique value for a new row, so it comes first, unless it may point a row at a new one. */
    private void updateAndInsert(Map<String, String> values, String from) throws SQLException {
        List<Update> later = new ArrayList<>();
        for (Update update : updates) {
            if (table.ownReferences().stream()
                    .flatMap(reference -> reference.childColumns().stream())
                    .anyMatch(update.values()::containsKey)) {
                later.add(update);
            } else {
                table.update(direct, update.source(), update.values(), update.condition());
            }
        }
        direct.insert(values, from);
        for (Update update : later) {
            table.update(direct, update.source(), update.values(), update.condition());
        }
    }

    private void replace(Map<String, String> values, String from) throws SQLException {
        List<String> stored = matcher.storedColumns();
        deleted.fill(
                valuesOf("t", stored),
                deletes.stream()
                        .map(delete -> "SELECT " + qualified("t", stored) + " FROM " + rowsOf(delete))
                        .collect(Collectors.joining(" UNION ALL ", "(", ") t")));
        RowMatcher.Match match = matcher.match(values, from, deleted);
        WorkTable coming = matcher.paired();
        String stays = match.condition() + " AND s._autoload_stays = 1";
        String leaves = "NOT EXISTS (SELECT 1 FROM " + coming + " s WHERE " + stays + ")";
        leaving.fill(valuesOf("t", stored), deleted + " t WHERE " + leaves);
        matcher.checkThatTheyLeave(leaving, match);

        Map<String, String> inserted = valuesOf("s", values.keySet());
        String newRows = coming + " s WHERE _autoload_stays = 0 ORDER BY _autoload_row";
        updates.add(new Update(coming.toString(), replacing(inserted, match.key()), stays));
        if (table.ownReferences().isEmpty()) {
            deleteWhere(leaves);
            updateAndInsert(inserted, newRows);
        } else {
            // Rows that stay have to point at their new parents before their old ones can go.
            List<String> key = table.referencedColumns();
            String sameParent = work.sameKey(key, leaving.columnsWithNulls(key));
            String isParent = table.ownReferences().stream()
                    .map(reference -> reference.refersToRow(session.dialect()))
                    .collect(Collectors.joining(" OR "));
            parents.fill(valuesOf("t", key), leaving + " t WHERE " + isParent, key);
            deleteWhere(leaves + " AND NOT EXISTS (SELECT 1 FROM " + parents + " s WHERE " + sameParent + ")");
            updateAndInsert(inserted, newRows);
            deleteParents(sameParent);
        }
        checkThatTheyStayed(coming, stays);
    }

    /** Returns the values that make a stored row the new one. Other people's columns, and keys that it lacks, stay. */
    private Map<String, String> replacing(Map<String, String> given, List<String> matchedKey) {
        Map<String, String> values = new LinkedHashMap<>();
        mapping.columns().forEach(column -> values.put(column.quoted(), "NULL"));
        table.referencedColumns().forEach(values::remove);
        values.putAll(given);
        matchedKey.forEach(values::remove);
        return values;
    }

    private void deleteWhere(String condition) throws SQLException {
        for (Delete delete : deletes) {
            direct.delete(delete.source(), delete.condition() + " AND " + condition);
        }
    }

    private void deleteParents(String sameParent) throws SQLException {
        for (ForeignKey reference : table.ownReferences()) {
            String children = qualified("t", reference.childColumns());
            String orphans = "%s t WHERE (%s) IN (SELECT %s FROM %s) AND NOT EXISTS (SELECT 1 FROM %s s WHERE %s)"
                    .formatted(
                            table.name(),
                            children,
                            String.join(", ", reference.columns()),
                            parents,
                            parents,
                            sameParent);
            if (reference.actsOnDelete() && session.hasRows(orphans)) {
                throw table.broken(reference, CASCADES_BACK);
            }
        }
        direct.delete(parents.toString(), sameParent);
    }

    /** A cascade can come back to the table by way of others. */
    private void checkThatTheyStayed(WorkTable coming, String stays) throws SQLException {
        List<ForeignKey> acting =
                table.references().stream().filter(ForeignKey::actsOnDelete).toList();
        if (!acting.isEmpty()
                && session.rowCount(coming + " WHERE _autoload_stays = 1")
                        > session.rowCount(table.name() + " t JOIN " + coming + " s ON " + stays)) {
            throw table.broken(acting.get(0), CASCADES_BACK);
        }
    }
}
