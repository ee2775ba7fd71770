package dev.autoload.target.sql;

import static dev.autoload.target.sql.SqlFragments.valuesOf;

import dev.autoload.target.sql.WorkTables.WorkTable;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells which of the rows that a commit deletes come back among those that it inserts. Columns are quoted. */
final class RowMatcher {
    private static final String ROW = "_autoload_row";
    private static final String STAYS = "_autoload_stays";

    /**
     * How the new rows were matched with the stored ones.
     *
     * @param key the columns that are compared
     * @param condition holds when the stored row {@code t} is the new row {@code s}
     * @param isCertain false when a stored row that matches no new row may still be among them
     */
    record Match(List<String> key, String condition, boolean isCertain) {}

    private final SqlSession session;
    private final WorkTables work;
    private final ReferencedTable table;
    private final List<String> columns;
    private final List<String> rowIdentity;

    /** The keys that the new rows have, the best first. */
    private final List<List<String>> keys;

    /** The columns of those keys or, if there are none, all that can be compared. */
    private final List<String> compared;

    private final WorkTable newRows;
    private final WorkTable distinctKeys;
    private final WorkTable paired;

    /**
     * Creates the work tables, and changes no row.
     *
     * @param columns those that the new rows have
     * @param rowIdentity the columns by which the commit's merge tells rows apart; it may be empty
     */
    RowMatcher(
            WorkTables work,
            ReferencedTable table,
            ColumnMapping mapping,
            List<String> columns,
            List<String> rowIdentity)
            throws SQLException {
        this.session = work.session();
        this.work = work;
        this.table = table;
        this.columns = columns;
        this.rowIdentity = rowIdentity;
        this.keys = new ArrayList<>(table.uniqueKeys());
        keys.add(rowIdentity);
        table.references().forEach(reference -> keys.add(reference.columns()));
        keys.removeIf(key -> key.isEmpty() || !columns.containsAll(key));
        this.compared = keys.isEmpty()
                ? mapping.columns().stream()
                        .filter(column ->
                                column.attribute() != null && column.type().isComparable())
                        .map(ColumnMapping.Column::quoted)
                        .filter(columns::contains)
                        .toList()
                : keys.stream().flatMap(List::stream).distinct().toList();
        this.newRows = work.create(table.name(), columns, ROW);
        this.distinctKeys = work.createKeyed(table.name(), compared, ROW);
        this.paired = work.createKeyed(table.name(), columns, ROW, STAYS);
    }

    /** Returns the columns of the stored rows that matching and checking read. */
    List<String> storedColumns() {
        return Stream.of(compared, table.referencedColumns(), rowIdentity)
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    /** Returns the table of the new rows. {@code _autoload_stays} is 1 in each that is a deleted row, and else 0. */
    WorkTable paired() {
        return paired;
    }

    /** Fills {@link #paired}. A new row stays if it matches one deleted row, and no other stored one. */
    Match match(Map<String, String> values, String from, WorkTable deleted) throws SQLException {
        Map<String, String> numbered = new LinkedHashMap<>(values);
        numbered.put(ROW, "row_number() OVER ()");
        newRows.fill(numbered, from);
        Match match = bestMatch();
        List<String> key = match.key().isEmpty() ? List.of(ROW) : match.key();

        Map<String, String> keyValues = valuesOf("r", compared);
        keyValues.put(ROW, "r." + ROW);
        String counted = "(SELECT %s, count(*) OVER (%s) AS _autoload_twins FROM %s r) r"
                .formatted(String.join(", ", keyValues.values()), work.partitionBy(key), newRows);
        distinctKeys.fill(keyValues, counted + " WHERE _autoload_twins = 1", key);

        String matches =
                "(SELECT s._autoload_row FROM %s t JOIN %s s ON %s GROUP BY s._autoload_row HAVING count(*) = 1)";
        String pairs = matches.formatted(deleted, distinctKeys, match.condition());
        if (!table.isUnique(match.key())) {
            pairs = "(SELECT a._autoload_row FROM %s a JOIN %s b ON a._autoload_row = b._autoload_row)"
                    .formatted(pairs, matches.formatted(table.name(), distinctKeys, match.condition()));
        }
        Map<String, String> marked = valuesOf("r", columns);
        marked.put(ROW, "r." + ROW);
        marked.put(STAYS, "CASE WHEN m._autoload_row IS NULL THEN 0 ELSE 1 END");
        paired.fill(
                marked,
                "%s r LEFT JOIN (SELECT DISTINCT _autoload_row FROM %s p) m ON m._autoload_row = r._autoload_row"
                        .formatted(newRows, pairs),
                key);
        return match;
    }

    /** Matches by the best key in which no new row has a null, or else by the best key, or else by all values. */
    private Match bestMatch() throws SQLException {
        for (List<String> key : keys) {
            if (newRows.columnsWithNulls(key).isEmpty()) {
                return new Match(key, work.sameKey(key, List.of()), true);
            }
        }
        if (!keys.isEmpty()) {
            List<String> key = keys.get(0);
            String isWhole = key.stream()
                    .map(column -> " AND s." + column + " IS NOT NULL")
                    .collect(Collectors.joining());
            return new Match(key, work.sameKey(key, List.of()) + isWhole, false);
        }
        return new Match(
                compared,
                compared.isEmpty() ? "1 = 0" : work.sameKey(compared, newRows.columnsWithNulls(compared)),
                false);
    }

    /** Throws when rows refer to one that is about to be deleted, although it may be among the new rows. */
    void checkThatTheyLeave(WorkTable leaving, Match match) throws SQLException {
        for (ForeignKey reference : table.references()) {
            if (!reference.actsOnDelete() && columns.containsAll(reference.columns())) {
                continue;
            }
            for (String doubt : doubts(reference, match)) {
                String rows = leaving + " t WHERE " + doubt;
                if (session.hasRows(rows)
                        && session.hasRows(rows + " AND " + reference.refersToRow(session.dialect()))) {
                    throw table.broken(
                            reference,
                            "The load would delete a row that is referred to, and that may be among the new rows under"
                                    + " another key. Give the table a unique key on columns that its files have, and"
                                    + " keep each row's value of it; or delete the referring rows first.");
                }
            }
        }
    }

    /** Returns the conditions under which the leaving row {@code t} may be one of the new rows after all. */
    private Set<String> doubts(ForeignKey reference, Match match) throws SQLException {
        Set<String> doubts = new LinkedHashSet<>();
        doubts.add(match.isCertain() ? isAmongNewRows(match.key()) : "EXISTS (SELECT 1 FROM " + newRows + ")");
        table.uniqueKeys().stream().filter(columns::containsAll).forEach(key -> doubts.add(isAmongNewRows(key)));
        if (columns.containsAll(reference.columns())) {
            doubts.add(isAmongNewRows(reference.columns()));
        } else if (keys.contains(rowIdentity) && isUniqueInNewRows(rowIdentity)) {
            doubts.add(isAmongNewRows(rowIdentity));
        }
        // A key that refers to columns which are not unique acts for each deleted row, even if another has its value.
        if (!table.isUnique(reference.columns())) {
            doubts.add("1 = 1");
        }
        return doubts;
    }

    private boolean isUniqueInNewRows(List<String> key) throws SQLException {
        return !session.hasRows(
                "(SELECT count(*) OVER (%s) AS n FROM %s) r WHERE n > 1".formatted(work.partitionBy(key), newRows));
    }

    private String isAmongNewRows(List<String> key) {
        return "(%s) IN (SELECT %s FROM %s)"
                .formatted(SqlFragments.qualified("t", key), String.join(", ", key), newRows);
    }
}
