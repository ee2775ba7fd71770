package dev.autoload.target.sql;

import dev.autoload.target.Removal;
import dev.autoload.target.sql.WorkTables.WorkTable;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Names the rows of a removal in one condition without parameters, by keeping its values in work tables. */
final class RemovedRows {
    private static final String VALUE = "_autoload_value";

    private final WorkTables work;
    private final Map<WorkTable, List<String>> valueLists = new LinkedHashMap<>();
    private final List<String> alternatives = new ArrayList<>();

    /** Creates the work tables, and changes no row. */
    RemovedRows(WorkTables work, String table, ColumnMapping mapping, Removal removal) throws SQLException {
        this.work = work;
        if (removal.all()) {
            alternatives.add("1 = 1");
        }
        for (Removal.Match match : removal.matches()) {
            List<String> all = new ArrayList<>(List.of(isAmong(table, mapping.quoted(match.column()), match.values())));
            for (Removal.Equal equal : match.within()) {
                all.add(isAmong(table, mapping.quoted(equal.column()), List.of(equal.value())));
            }
            alternatives.add(String.join(" AND ", all));
        }
    }

    private String isAmong(String table, String column, List<String> values) throws SQLException {
        String text = work.session().dialect().exactText("t." + column);
        WorkTable list = work.create(table, Map.of(VALUE, text));
        valueLists.put(list, values);
        return "%s IN (SELECT %s FROM %s)".formatted(text, VALUE, list);
    }

    /** Fills the work tables, and returns the condition that {@code t} is removed, or nothing if no row is. */
    Optional<String> fill() throws SQLException {
        SqlSession session = work.session();
        for (Map.Entry<WorkTable, List<String>> list : valueLists.entrySet()) {
            for (List<String> values : SqlFragments.inStatements(list.getValue())) {
                session.update(
                        "INSERT INTO " + list.getKey() + " VALUES (?)" + ", (?)".repeat(values.size() - 1), values);
            }
            session.dialect().analyse(session, list.getKey().toString());
        }
        return alternatives.isEmpty() ? Optional.empty() : Optional.of("(" + String.join(" OR ", alternatives) + ")");
    }
}
