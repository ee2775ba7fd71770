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
    /** A delete of the table's rows that join the source. */
    private record Delete(String source, String condition) {}

    private record Update(String source, Map<String, String> values, String condition) {}

    private final SqlSession session;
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

    private final LateDeletes late;

    private final List<Delete> deletes = new ArrayList<>();
    private final List<Update> updates = new ArrayList<>();
    private String andRemains = "";

    /** The condition that {@code t} is a deleted row that comes back as {@code s}. It is empty if none is deleted. */
    private String stays = "";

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
        this.table = table;
        this.mapping = mapping;
        this.matcher = matcher;
        this.direct = new DirectChanges(session, table.id(), mapping, Removal.NONE);
        this.removed = new RemovedRows(work, table.name(), mapping, removal);
        this.stage = work.createStage(load, List.of());
        this.deleted = work.create(table.name(), matcher.storedColumns());
        this.leaving = work.create(table.name(), matcher.storedColumns());
        this.late = new LateDeletes(work, table, leaving);
    }

    @Override
    public void remove() throws SQLException {
        removed.fill().ifPresent(isRemoved -> {
            deletes.add(new Delete(SqlFragments.ONE_ROW, isRemoved));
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
    public long finish() throws SQLException {
        if (!stays.isEmpty()) {
            late.carryOut(direct);
            checkThatTheyStayed();
        }
        return direct.finish();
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
        stays = match.condition() + " AND s._autoload_stays = 1";
        String leaves = "NOT EXISTS (SELECT 1 FROM " + coming + " s WHERE " + stays + ")";
        leaving.fill(valuesOf("t", stored), deleted + " t WHERE " + leaves);
        matcher.checkThatTheyLeave(leaving, match);

        Map<String, String> inserted = valuesOf("s", values.keySet());
        String newRows = coming + " s WHERE _autoload_stays = 0 ORDER BY _autoload_row";
        updates.add(new Update(coming.toString(), replacing(inserted, match.key()), stays));
        deleteWhere(leaves + late.putOff());
        updateAndInsert(inserted, newRows);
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

    /** A cascade can come back to the table by more ways than {@link ReferencePath} follows. */
    private void checkThatTheyStayed() throws SQLException {
        WorkTable coming = matcher.paired();
        List<ForeignKey> acting =
                table.references().stream().filter(ForeignKey::actsOnDelete).toList();
        if (!acting.isEmpty()
                && session.rowCount(coming + " WHERE _autoload_stays = 1")
                        > session.rowCount(table.name() + " t JOIN " + coming + " s ON " + stays)) {
            throw table.cascadesTo(acting.get(0), table.id());
        }
    }
}
