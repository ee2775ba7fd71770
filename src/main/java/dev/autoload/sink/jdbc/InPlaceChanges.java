package dev.autoload.sink.jdbc;

import dev.autoload.engine.Removal;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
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

    /**
     * The columns by which a new row is known to be a stored one.
     *
     * @param isKey false when a stored row that no new row matches may still be among them
     */
    private record Identity(List<String> columns, String same, boolean isKey) {}

    private final Session session;
    private final Dialect dialect;
    private final ReferencedTable table;
    private final TablePlan plan;
    private final TempTables temps;
    private final List<String> mergeKey;
    private final DirectChanges direct;
    private final List<Scope> deletes = new ArrayList<>();
    private final List<Update> updates = new ArrayList<>();
    private String andRemains = "";

    /** The merge key is empty where the write has none that names a row. */
    InPlaceChanges(ReferencedTable table, TablePlan plan, TempTables temps, List<String> mergeKey) {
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
                table.update(update.source(), update.values(), update.condition());
            }
        }
        direct.insert(values, from);
        for (Update update : later) {
            table.update(update.source(), update.values(), update.condition());
        }
    }

    private void replace(Map<String, String> values, String from) throws SQLException {
        List<String> columns = List.copyOf(values.keySet());
        String given = temps.keep(
                "SELECT " + TempTables.named(values) + ", row_number() OVER () AS _autoload_row FROM " + from);
        Identity identity = identityAmong(columns, given);
        String old = oldRows(identity);
        String coming = paired(given, columns, old, identity);
        String stays = identity.same() + " AND s._autoload_stays = 1";
        String leaves = "NOT EXISTS (SELECT 1 FROM " + coming + " s WHERE " + stays + ")";
        String leaving = temps.keep("SELECT t.* FROM " + old + " t WHERE " + leaves);
        dialect.analyse(session, leaving);
        checkThatTheyLeave(leaving, given, columns, identity);

        Map<String, String> inserted = new LinkedHashMap<>();
        columns.forEach(column -> inserted.put(column, column));
        String newRows = coming + " s WHERE _autoload_stays = 0 ORDER BY _autoload_row";
        updates.add(new Update(coming, replacing(columns, identity), stays));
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

    /** The best key that the new rows have, or else all their values. */
    private Identity identityAmong(List<String> columns, String given) throws SQLException {
        List<List<String>> keys = new ArrayList<>(table.uniqueKeys());
        keys.add(mergeKey);
        table.references().forEach(reference -> keys.add(reference.columns()));
        keys.removeIf(key -> key.isEmpty() || !columns.containsAll(key));
        for (List<String> key : keys) {
            if (temps.withNulls(given, key).isEmpty()) {
                return new Identity(key, temps.sameKey(key, column -> false), true);
            }
        }
        List<String> values = plan.columns().stream()
                .filter(column -> column.attribute() != null && column.type().isComparable())
                .map(TablePlan.Column::quoted)
                .filter(columns::contains)
                .toList();
        if (!keys.isEmpty()) {
            List<String> key = keys.get(0);
            String whole = key.stream()
                    .map(column -> " AND s." + column + " IS NOT NULL")
                    .collect(Collectors.joining());
            return new Identity(key, temps.sameKey(key, column -> false) + whole, false);
        }
        return values.isEmpty()
                ? new Identity(List.of(), "1 = 0", false)
                : new Identity(values, temps.sameKey(values, temps.withNulls(given, values)::contains), false);
    }

    /** What identifies the rows that the write deletes, and what is referred to in them. */
    private String oldRows(Identity identity) throws SQLException {
        Set<String> columns = new LinkedHashSet<>(identity.columns());
        columns.addAll(table.referencedColumns());
        String old = temps.keep(deletes.stream()
                .map(scope -> "SELECT " + TempTables.of("t", List.copyOf(columns)) + " " + rowsOf(scope))
                .collect(Collectors.joining(" UNION ALL ")));
        dialect.analyse(session, old);
        return old;
    }

    /** The new rows, with {@code _autoload_stays} set for each that is exactly one deleted row and no other stored one. */
    private String paired(String given, List<String> columns, String old, Identity identity) throws SQLException {
        List<String> key = identity.columns().isEmpty() ? List.of("_autoload_row") : identity.columns();
        String keys = temps.keep(
                "r.*",
                "(SELECT %s, _autoload_row AS _autoload_new, count(*) OVER (%s) AS _autoload_twins FROM %s) r"
                                .formatted(String.join(", ", key), temps.byKey(key), given)
                        + " WHERE _autoload_twins = 1",
                key);
        String matches =
                "(SELECT s._autoload_new FROM %s t JOIN %s s ON %s GROUP BY s._autoload_new HAVING count(*) = 1)";
        String pairs = matches.formatted(old, keys, identity.same());
        if (!table.isUnique(identity.columns())) {
            pairs = "(SELECT a._autoload_new FROM %s a JOIN %s b ON a._autoload_new = b._autoload_new)"
                    .formatted(pairs, matches.formatted(table.name(), keys, identity.same()));
        }
        return temps.keep(
                TempTables.of("r", columns)
                        + ", r._autoload_row, CASE WHEN m._autoload_new IS NULL THEN 0 ELSE 1 END AS _autoload_stays",
                "%s r LEFT JOIN (SELECT DISTINCT _autoload_new FROM %s p) m ON m._autoload_new = r._autoload_row"
                        .formatted(given, pairs),
                key);
    }

    /** What makes a stored row the new one. Other people's columns, and keys that the write lacks, keep their values. */
    private Map<String, String> replacing(List<String> columns, Identity identity) {
        Map<String, String> values = new LinkedHashMap<>();
        plan.columns().forEach(column -> values.put(column.quoted(), "NULL"));
        table.referencedColumns().forEach(values::remove);
        columns.forEach(column -> values.put(column, "s." + column));
        identity.columns().forEach(values::remove);
        return values;
    }

    /** Throws when rows refer to one that is about to be deleted, although it may be among the new rows. */
    private void checkThatTheyLeave(String leaving, String given, List<String> columns, Identity identity)
            throws SQLException {
        for (ForeignKey reference : table.references()) {
            boolean isGiven = columns.containsAll(reference.columns());
            List<String> doubts = new ArrayList<>();
            doubts.add(identity.isKey() ? isIn(given, identity.columns()) : "EXISTS (SELECT 1 FROM " + given + ")");
            doubts.addAll(isGiven ? List.of(isIn(given, reference.columns())) : List.of());
            // MariaDB acts for each deleted row, even if another has the same value.
            doubts.addAll(table.isUnique(reference.columns()) ? List.of() : List.of("1 = 1"));
            for (String doubt : reference.actsOnDelete() || !isGiven ? doubts : List.<String>of()) {
                String rows = "SELECT 1 FROM " + leaving + " t WHERE " + doubt;
                if (session.finds(rows + " LIMIT 1")
                        && session.finds(rows + " AND " + reference.refersToRow(dialect) + " LIMIT 1")) {
                    throw table.broken(
                            reference,
                            "The load would delete a row that is referred to, and nothing proves that the row is meant to"
                                    + " go. Give the table a unique key on columns that its files have, and each row one"
                                    + " value of it; or delete the referring rows first.");
                }
            }
        }
    }

    private static String isIn(String other, List<String> columns) {
        return "(%s) IN (SELECT %s FROM %s)".formatted(TempTables.of("t", columns), String.join(", ", columns), other);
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
