package dev.autoload.target.sql;

import dev.autoload.target.Removal;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The changes to a table that foreign keys refer to. Deletes wait until the new rows are known. A row that would be
 * deleted and inserted again is then updated in place, so only rows that really leave the table are deleted.
 */
final class InPlaceChanges implements RowChanges {
    private static final String ONE_ROW = "(SELECT 1 AS _autoload_one)";
    private static final String CASCADES_BACK =
            "Deleting the rows that leave the table would delete or change rows of it"
                    + " that stay. Keep those rows in the file, or point the others elsewhere.";
    private static final int VALUES_PER_INSERT = 1000;

    /** The rows of the table that join the source. */
    private record Scope(String source, String condition) {}

    private record Update(String source, Map<String, String> values, String condition) {}

    private final Session session;
    private final SqlDialect dialect;
    private final ReferencedTable table;
    private final ColumnMapping plan;
    private final TempTables temps;
    private final List<String> mergeKey;
    private final DirectChanges direct;
    private final List<Scope> deletes = new ArrayList<>();
    private final List<Update> updates = new ArrayList<>();
    private String andRemains = "";

    /** The merge key is empty where the write has none that names a row. */
    InPlaceChanges(ReferencedTable table, ColumnMapping plan, TempTables temps, List<String> mergeKey) {
        this.session = table.session();
        this.dialect = session.dialect();
        this.table = table;
        this.plan = plan;
        this.temps = temps;
        this.mergeKey = mergeKey;
        this.direct = new DirectChanges(session, table.name(), plan);
    }

    @Override
    public void remove(Removal removal) throws SQLException {
        List<String> any = new ArrayList<>(removal.all() ? List.of("1 = 1") : List.of());
        for (Removal.Match match : removal.matches()) {
            StringBuilder fits = new StringBuilder(isAmong(match.column(), match.values()));
            for (Removal.Equal equal : match.within()) {
                fits.append(" AND ").append(isAmong(equal.column(), List.of(equal.value())));
            }
            any.add(fits.toString());
        }
        if (!any.isEmpty()) {
            String removed = "(" + String.join(" OR ", any) + ")";
            deletes.add(new Scope(ONE_ROW, removed));
            andRemains = " AND " + removed + " IS NOT TRUE";
        }
    }

    private String isAmong(String column, List<String> values) throws SQLException {
        String text = dialect.exactText("t." + plan.quoted(column));
        String list = temps.keep("SELECT " + text + " AS _autoload_value FROM " + table.name() + " t WHERE 1 = 0");
        for (int first = 0; first < values.size(); first += VALUES_PER_INSERT) {
            List<String> some = values.subList(first, Math.min(first + VALUES_PER_INSERT, values.size()));
            session.update("INSERT INTO " + list + " VALUES (?)" + ", (?)".repeat(some.size() - 1), some);
        }
        dialect.analyse(session, list);
        return text + " IN (SELECT _autoload_value FROM " + list + ")";
    }

    @Override
    public String andRemains() {
        return andRemains;
    }

    @Override
    public void delete(String source, String condition) {
        deletes.add(new Scope(source, condition));
    }

    @Override
    public void update(String source, Map<String, String> values, String condition) {
        updates.add(new Update(source, values, condition));
    }

    @Override
    public void append(Load load) throws SQLException, IOException {
        if (deletesNothing()) {
            direct.append(load);
            return;
        }
        Load stage = temps.stage(load, List.of());
        stage.send(session);
        replace(load.asValues(), stage.table());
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
        for (Scope scope : List.copyOf(deletes)) {
            if (!session.finds("SELECT 1 " + rowsOf(scope) + " LIMIT 1")) {
                deletes.remove(scope);
            }
        }
        return deletes.isEmpty();
    }

    private String rowsOf(Scope scope) {
        return "FROM " + table.name() + " t JOIN " + scope.source() + " s ON " + scope.condition();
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
        List<String> columns = List.copyOf(values.keySet());
        String given = temps.keep(
                "SELECT " + TempTables.named(values) + ", row_number() OVER () AS _autoload_row FROM " + from);
        RowMatch match = RowMatch.of(table, plan, temps, given, columns, mergeKey);
        String old = oldRows(match.columnsRead());
        String coming = match.paired(old);
        String stays = match.same() + " AND s._autoload_stays = 1";
        String leaves = "NOT EXISTS (SELECT 1 FROM " + coming + " s WHERE " + stays + ")";
        String leaving = temps.keep("SELECT t.* FROM " + old + " t WHERE " + leaves);
        dialect.analyse(session, leaving);
        match.checkThatTheyLeave(leaving);

        Map<String, String> inserted = new LinkedHashMap<>();
        columns.forEach(column -> inserted.put(column, column));
        String newRows = coming + " s WHERE _autoload_stays = 0 ORDER BY _autoload_row";
        updates.add(new Update(coming, replacing(columns, match.key()), stays));
        if (table.ownReferences().isEmpty()) {
            deleteWhere(leaves);
            updateAndInsert(inserted, newRows);
        } else {
            // Rows that stay have to point at their new parents before their old ones can go.
            List<String> key = table.referencedColumns();
            String sameParent = temps.sameKey(key, temps.withNulls(leaving, key)::contains);
            String isParent = table.ownReferences().stream()
                    .map(reference -> reference.refersToRow(dialect))
                    .collect(Collectors.joining(" OR "));
            String parents = temps.keep(TempTables.of("t", key), leaving + " t WHERE " + isParent, key);
            deleteWhere(leaves + " AND NOT EXISTS (SELECT 1 FROM " + parents + " s WHERE " + sameParent + ")");
            updateAndInsert(inserted, newRows);
            deleteParents(parents, sameParent);
        }
        checkThatTheyStayed(coming, stays);
    }

    /** These columns of the rows that the write deletes. */
    private String oldRows(List<String> columns) throws SQLException {
        String old = temps.keep(deletes.stream()
                .map(scope -> "SELECT " + TempTables.of("t", columns) + " " + rowsOf(scope))
                .collect(Collectors.joining(" UNION ALL ")));
        dialect.analyse(session, old);
        return old;
    }

    /** What makes a stored row the new one. Other people's columns, and keys that the write lacks, keep their values. */
    private Map<String, String> replacing(List<String> columns, List<String> identity) {
        Map<String, String> values = new LinkedHashMap<>();
        plan.columns().forEach(column -> values.put(column.quoted(), "NULL"));
        table.referencedColumns().forEach(values::remove);
        columns.forEach(column -> values.put(column, "s." + column));
        identity.forEach(values::remove);
        return values;
    }

    private void deleteWhere(String condition) throws SQLException {
        for (Scope scope : deletes) {
            direct.delete(scope.source(), scope.condition() + " AND " + condition);
        }
    }

    private void deleteParents(String parents, String sameParent) throws SQLException {
        for (ForeignKey reference : table.ownReferences()) {
            String orphans =
                    "SELECT 1 FROM %s t WHERE (%s) IN (SELECT %s FROM %s) AND NOT EXISTS (SELECT 1 FROM %s s WHERE %s) LIMIT 1"
                            .formatted(
                                    table.name(),
                                    TempTables.of("t", reference.childColumns()),
                                    String.join(", ", reference.columns()),
                                    parents,
                                    parents,
                                    sameParent);
            if (reference.actsOnDelete() && session.finds(orphans)) {
                throw table.broken(reference, CASCADES_BACK);
            }
        }
        direct.delete(parents, sameParent);
    }

    /** A cascade can come back to the table by way of others. */
    private void checkThatTheyStayed(String coming, String stays) throws SQLException {
        List<ForeignKey> acting =
                table.references().stream().filter(ForeignKey::actsOnDelete).toList();
        if (!acting.isEmpty()
                && session.rowCount(coming + " WHERE _autoload_stays = 1")
                        > session.rowCount(table.name() + " t JOIN " + coming + " s ON " + stays)) {
            throw table.broken(acting.get(0), CASCADES_BACK);
        }
    }
}
