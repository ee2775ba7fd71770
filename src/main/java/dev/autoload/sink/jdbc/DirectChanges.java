package dev.autoload.sink.jdbc;

import dev.autoload.engine.Removal;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Makes each change at once, for a table that no foreign key refers to. */
final class DirectChanges implements RowChanges {
    private static final int VALUES_PER_DELETE = 1000;

    private final Session session;
    private final Dialect dialect;
    private final String table;
    private final TablePlan plan;
    private long growth;

    DirectChanges(Session session, String table, TablePlan plan) {
        this.session = session;
        this.dialect = session.dialect();
        this.table = table;
        this.plan = plan;
    }

    // TRUNCATE would show an empty table to readers, or commit by itself.
    @Override
    public void remove(Removal removal) throws SQLException {
        if (removal.all()) {
            growth -= session.execute("DELETE FROM " + table);
        }
        for (Removal.Match match : removal.matches()) {
            List<String> all = match.values();
            for (int first = 0; first < all.size(); first += VALUES_PER_DELETE) {
                List<String> values =
                        new ArrayList<>(all.subList(first, Math.min(first + VALUES_PER_DELETE, all.size())));
                StringBuilder condition = new StringBuilder(dialect.exactText(plan.quoted(match.column())))
                        .append(" IN (?")
                        .append(", ?".repeat(values.size() - 1))
                        .append(')');
                for (Removal.Equal equal : match.within()) {
                    condition
                            .append(" AND ")
                            .append(dialect.exactText(plan.quoted(equal.column())))
                            .append(" = ?");
                    values.add(equal.value());
                }
                growth -= session.update("DELETE FROM " + table + " WHERE " + condition, values);
            }
        }
    }

    @Override
    public String andRemains() {
        return "";
    }

    @Override
    public void delete(String source, String condition) throws SQLException {
        growth -= session.execute(dialect.deleteJoined(table, source, condition));
    }

    @Override
    public void update(String source, Map<String, String> values, String condition) throws SQLException {
        if (!values.isEmpty()) {
            session.execute(dialect.updateJoined(table, source, values, condition));
        }
    }

    @Override
    public void insert(Map<String, String> values, String from) throws SQLException {
        String query = "SELECT " + String.join(", ", values.values()) + " FROM " + from;
        growth += session.execute(dialect.insert(table, String.join(", ", values.keySet()), query));
    }

    @Override
    public void append(Load load) throws SQLException, IOException {
        load.send(session);
        growth += load.parts().rowCount();
    }

    @Override
    public long growth() {
        return growth;
    }
}
