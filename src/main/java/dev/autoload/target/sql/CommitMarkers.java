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

/**
 * The table {@code _autoload_commits} of a schema, as it concerns one table. It has a row for each writer with its last
 * batch and the count of its rows, and one with no writer for the columns. Rows count only for the table whose identity
 * they carry.
 */
record CommitMarkers(Session session, TableId table) {
    private static final String NAME = "_autoload_commits";
    private static final String NO_WRITER = "";

    private SqlDialect dialect() {
        return session.dialect();
    }

    private TableId own() {
        return new TableId(table.domain(), NAME);
    }

    private String from() {
        return dialect().table(own());
    }

    private String ofTable() {
        return " WHERE table_name = ? AND table_id = " + dialect().identityParameter();
    }

    /** In a transaction of its own, so that the tables of a new schema do not wait for each other's loads. */
    void createIfMissing() throws SQLException {
        if (dialect().find(session, own()).isEmpty()) {
            dialect().lock(session, own());
            dialect().createSchema(session, table);
            session.execute("""
                    CREATE TABLE IF NOT EXISTS %s (table_name VARCHAR(64) NOT NULL, table_id %s NOT NULL,
                    writer VARCHAR(600) NOT NULL, batch BIGINT NOT NULL, spec_columns %s,
                    PRIMARY KEY (table_name, table_id, writer))%s
                    """.formatted(
                            from(),
                            dialect().identityType(),
                            dialect().nativeType(Scalar.STRING),
                            dialect().tableOptions("")));
            session.connection().commit();
        }
    }

    /** Empty when there is no such table. */
    Optional<LiveTable> inspect() throws SQLException, IOException {
        Optional<CatalogTable> catalog = dialect().find(session, table);
        if (catalog.isEmpty()) {
            return Optional.empty();
        }
        Map<String, LiveTable.Marker> batches = new LinkedHashMap<>();
        List<KnownColumn> columns = List.of();
        if (dialect().find(session, own()).isPresent()) {
            String query = "SELECT writer, batch, spec_columns FROM " + from() + ofTable();
            for (List<String> row :
                    session.query(query, table.table(), catalog.get().identity())) {
                if (row.get(0).equals(NO_WRITER)) {
                    columns = KnownColumn.parse(row.get(2));
                } else {
                    Long ownRows = row.get(2).isEmpty() ? null : Long.valueOf(row.get(2));
                    batches.put(row.get(0), new LiveTable.Marker(Long.parseLong(row.get(1)), ownRows));
                }
            }
        }
        return Optional.of(new LiveTable(dialect(), catalog.get(), columns, batches));
    }

    void saveColumns(String identity, List<KnownColumn> columns) throws SQLException {
        save(identity, NO_WRITER, 0, KnownColumn.text(columns));
    }

    void saveBatch(String identity, String writer, LiveTable.Marker marker) throws SQLException {
        save(identity, writer, marker.batch(), Objects.toString(marker.ownRows(), ""));
    }

    private void save(String identity, String writer, long number, String columns) throws SQLException {
        session.update(
                "DELETE FROM " + from() + ofTable() + " AND writer = ?", List.of(table.table(), identity, writer));
        session.update(
                "INSERT INTO " + from() + " VALUES (?, " + dialect().identityParameter() + ", ?, ?, ?)",
                List.of(table.table(), identity, writer, number, columns));
    }

    /** Removes what is left of earlier tables of the name. */
    void keepOnly(String identity) throws SQLException {
        session.update(
                "DELETE FROM " + from() + " WHERE table_name = ? AND table_id <> "
                        + dialect().identityParameter(),
                List.of(table.table(), identity));
    }
}
