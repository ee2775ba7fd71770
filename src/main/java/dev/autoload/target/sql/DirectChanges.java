package dev.autoload.target.sql;

import dev.autoload.target.Removal;
import dev.autoload.target.sql.SqlType.Trait;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Makes each change at once, for a table that no foreign key refers to. */
final class DirectChanges implements RowChanges {
    private static final int VALUES_PER_DELETE = 1000;

    private final Session session;
    private final SqlDialect dialect;
    private final String table;
    private final ColumnMapping plan;
    private long growth;

    DirectChanges(Session session, String table, ColumnMapping plan) {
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
        String rows = "%s t JOIN %s s ON %s".formatted(table, source, condition);
        refuseStampedNulls(values, rows);
        Map<String, String> assigned = new LinkedHashMap<>(values);
        List<String> renumbered = new ArrayList<>();
        for (String column : having(Trait.ALWAYS_NUMBERED, values)) {
            String differs = dialect.differs("t." + column, Objects.requireNonNull(values.get(column)));
            if (session.finds("SELECT 1 FROM " + rows + " WHERE " + differs + " LIMIT 1")) {
                renumbered.add(column);
            } else {
                assigned.remove(column);
            }
        }
        // An update has no OVERRIDING clause, so an identity that does change is opened within the transaction.
        setGenerated(renumbered, "BY DEFAULT");
        if (!assigned.isEmpty()) {
            session.execute(dialect.updateJoined(table, source, assigned, condition));
        }
        setGenerated(renumbered, "ALWAYS");
    }

    private void setGenerated(List<String> columns, String when) throws SQLException {
        for (String column : columns) {
            session.execute("ALTER TABLE " + table + " ALTER COLUMN " + column + " SET GENERATED " + when);
        }
    }

    private List<String> having(Trait trait, Map<String, String> values) {
        return plan.columns().stream()
                .filter(column -> column.type().has(trait))
                .map(ColumnMapping.Column::quoted)
                .filter(values::containsKey)
                .toList();
    }

    /** Finds the nulls that no row was rejected for: those of a script, and of a new key in a file without the column. */
    private void refuseStampedNulls(Map<String, String> values, String from) throws SQLException {
        for (String column : having(Trait.STAMPS_NULLS, values)) {
            if (session.finds("SELECT 1 FROM (SELECT %s AS v FROM %s) r WHERE v IS NULL LIMIT 1"
                    .formatted(values.get(column), from))) {
                throw stampedNull(column);
            }
        }
    }

    private static SQLException stampedNull(String column) {
        return new SQLException("Column " + column + " cannot be null, and would get the current time", "23000");
    }

    @Override
    public void insert(Map<String, String> values, String from) throws SQLException {
        refuseStampedNulls(values, from);
        String query = "SELECT " + String.join(", ", values.values()) + " FROM " + from;
        growth += session.execute(dialect.insert(table, String.join(", ", values.keySet()), query));
    }

    @Override
    public void append(Load load) throws SQLException, IOException {
        for (Load.Column column : load.columns()) {
            if (column.type().has(Trait.STAMPS_NULLS) && load.hasNull(column)) {
                throw stampedNull(column.name());
            }
        }
        load.send(session);
        growth += load.parts().rowCount();
    }

    @Override
    public long growth() {
        return growth;
    }
}
