package dev.autoload.target.sql;

import dev.autoload.spec.TableId;
import dev.autoload.target.Removal;
import dev.autoload.target.sql.SqlType.Trait;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Makes each change at once, which is right for a table that no foreign key refers to. */
final class DirectChanges implements RowChanges {
    private final SqlSession session;
    private final SqlDialect dialect;
    private final TableId id;
    private final String table;
    private final ColumnMapping mapping;
    private final Removal removal;
    private long growth;

    DirectChanges(SqlSession session, TableId id, ColumnMapping mapping, Removal removal) {
        this.session = session;
        this.dialect = session.dialect();
        this.id = id;
        this.table = dialect.table(id);
        this.mapping = mapping;
        this.removal = removal;
    }

    @Override
    public void remove() throws SQLException {
        if (removal.all()) {
            // TRUNCATE would show an empty table to readers, or commit by itself.
            growth -= session.execute("DELETE FROM " + table);
        }
        for (SqlCondition match : SqlCondition.matching(removal, dialect, mapping::quoted)) {
            growth -= session.update("DELETE FROM " + table + " WHERE " + match.sql(), match.parameters());
        }
    }

    @Override
    public String andRemains() {
        return "";
    }

    @Override
    public void delete(String source, String condition) throws SQLException {
        growth -= dialect.deleteJoined(session, id, source, condition);
    }

    @Override
    public void update(String source, Map<String, String> values, String condition) throws SQLException {
        String rows = "%s t JOIN %s s ON %s".formatted(table, source, condition);
        refuseStampedNulls(values, rows);
        Map<String, String> assigned = new LinkedHashMap<>(values);
        List<String> renumbered = new ArrayList<>();
        for (String column : having(Trait.ALWAYS_NUMBERED, values)) {
            String differs = dialect.differs("t." + column, Objects.requireNonNull(values.get(column)));
            if (session.hasRows(rows + " WHERE " + differs)) {
                renumbered.add(column);
            } else {
                assigned.remove(column);
            }
        }
        setUpdatable(renumbered, true);
        if (!assigned.isEmpty()) {
            session.execute(dialect.updateJoined(table, source, assigned, condition));
        }
        setUpdatable(renumbered, false);
    }

    /** An update cannot override an identity column, so the column is opened for it where that DDL commits nothing. */
    private void setUpdatable(List<String> identityColumns, boolean isUpdatable) throws SQLException {
        if (dialect instanceof TransactionalDdlDialect transactional) {
            for (String column : identityColumns) {
                transactional.setUpdatable(session, table, column, isUpdatable);
            }
        }
    }

    private List<String> having(Trait trait, Map<String, String> values) {
        return mapping.columns().stream()
                .filter(column -> column.type().has(trait))
                .map(ColumnMapping.Column::quoted)
                .filter(values::containsKey)
                .toList();
    }

    /** Finds the nulls that no row was rejected for: those of a script, and of a new key in a file without the column. */
    private void refuseStampedNulls(Map<String, String> values, String from) throws SQLException {
        for (String column : having(Trait.STAMPS_NULLS, values)) {
            if (session.hasRows("(SELECT %s AS v FROM %s) r WHERE v IS NULL".formatted(values.get(column), from))) {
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
    public void append(BulkLoad load) throws SQLException, IOException {
        for (BulkLoad.Column column : load.columns()) {
            if (column.type().has(Trait.STAMPS_NULLS) && load.hasNull(column)) {
                throw stampedNull(column.name());
            }
        }
        load.send(session);
        growth += load.files().rowCount();
    }

    @Override
    public long finish() {
        return growth;
    }
}
