package dev.autoload.target.sql;

import dev.autoload.spec.TableId;
import dev.autoload.type.DataType.Scalar;
import java.io.IOException;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * The table {@code _autoload_commits} of a schema, as it concerns one table. It has a row for each writer with its last
 * batch and the count of its rows, and one with no writer for the {@link RecordedTable}. Rows count only for the table whose identity
 * they carry.
 */
record CommitMarkers(SqlSession session, TableId table) {
    private static final String NAME = "_autoload_commits";
    private static final String NO_WRITER = "";

    private SqlDialect dialect() {
        return session.dialect();
    }

    private TableId markerTable() {
        return new TableId(table.domain(), NAME);
    }

    private String quoted() {
        return dialect().table(markerTable());
    }

    private String ofTable() {
        return " WHERE table_name = ? AND table_id = " + dialect().identityParameter();
    }

    /** Creates the marker table in a transaction of its own, so that a new schema's tables do not wait for each other. */
    void createIfMissing() throws SQLException {
        if (exists()) {
            return;
        }
        dialect().lock(session, markerTable());
        if (!exists()) {
            dialect().createSchema(session, table);
            String declarations =
                    """
                    table_name VARCHAR(64) NOT NULL, table_id %s NOT NULL, writer VARCHAR(600) NOT NULL,
                    batch BIGINT NOT NULL, spec_columns %s, PRIMARY KEY (table_name, table_id, writer)
                    """.formatted(dialect().identityType(), dialect().nativeType(Scalar.STRING));
            dialect().createTable(session, quoted(), declarations, "");
        }
        session.commit();
    }

    private boolean exists() throws SQLException {
        return dialect().find(session, markerTable()).isPresent();
    }

    /** Returns the table with its markers, or nothing when there is no such table. */
    Optional<LiveTable> inspect() throws SQLException, IOException {
        Optional<DeclaredTable> declared = dialect().find(session, table);
        if (declared.isEmpty()) {
            return Optional.empty();
        }
        Map<String, LiveTable.Marker> markers = new LinkedHashMap<>();
        RecordedTable recorded = RecordedTable.NOTHING;
        if (exists()) {
            String query = "SELECT writer, batch, spec_columns FROM " + quoted() + ofTable();
            for (List<String> row :
                    session.query(query, table.table(), declared.get().identity())) {
                if (row.get(0).equals(NO_WRITER)) {
                    recorded = RecordedTable.parse(row.get(2));
                } else {
                    Long ownRows = row.get(2).isEmpty() ? null : Long.valueOf(row.get(2));
                    markers.put(row.get(0), new LiveTable.Marker(Long.parseLong(row.get(1)), ownRows));
                }
            }
        }
        RecordedTable checked = isStillThere(recorded.primaryKey()) ? recorded : recorded.withoutKey();
        return Optional.of(new LiveTable(dialect(), declared.get(), checked, markers));
    }

    /** Someone may have dropped the key that Autoload made, or replaced it with their own. */
    private boolean isStillThere(List<String> key) throws SQLException {
        List<String> marked = key.isEmpty() ? key : dialect().primaryKeys().marked(session, table);
        return KeyChange.areSame(key.stream().map(dialect()::storedColumn).toList(), marked);
    }

    /** Returns the tables that are recorded as this one's children, sorted. They may be gone, or not committed yet. */
    List<TableId> possibleChildren() throws SQLException, IOException {
        Set<TableId> children = new TreeSet<>();
        if (exists()) {
            String query =
                    "SELECT table_name, spec_columns FROM " + quoted() + " WHERE writer = ? AND spec_columns LIKE ?";
            for (List<String> row : session.query(query, NO_WRITER, "%\"parent\":%")) {
                if (table.table().equals(RecordedTable.parse(row.get(1)).parent())) {
                    children.add(new TableId(table.domain(), row.get(0)));
                }
            }
        }
        return List.copyOf(children);
    }

    void saveTable(String identity, RecordedTable recorded) throws SQLException {
        save(identity, NO_WRITER, 0, recorded.text());
    }

    void saveBatch(String identity, String writer, LiveTable.Marker marker) throws SQLException {
        save(identity, writer, marker.batch(), Objects.toString(marker.ownRows(), ""));
    }

    private void save(String identity, String writer, long number, String columns) throws SQLException {
        session.update(
                "DELETE FROM " + quoted() + ofTable() + " AND writer = ?", List.of(table.table(), identity, writer));
        session.update(
                "INSERT INTO " + quoted() + " VALUES (?, " + dialect().identityParameter() + ", ?, ?, ?)",
                List.of(table.table(), identity, writer, number, columns));
    }

    void removeAll() throws SQLException {
        if (exists()) {
            session.update("DELETE FROM " + quoted() + " WHERE table_name = ?", List.of(table.table()));
        }
    }

    /** Removes what is left of earlier tables of the name. */
    void keepOnly(String identity) throws SQLException {
        session.update(
                "DELETE FROM " + quoted() + " WHERE table_name = ? AND table_id <> "
                        + dialect().identityParameter(),
                List.of(table.table(), identity));
    }
}
