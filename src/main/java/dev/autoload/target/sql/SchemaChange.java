package dev.autoload.target.sql;

import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.TableId;
import dev.autoload.target.sql.ColumnMapping.Change;
import dev.autoload.type.DataType.Decimal;
import dev.autoload.type.DataType.Scalar;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Brings a table to its plan. Where a change of schema cannot be rolled back, new columns are first recorded as pending,
 * and other changes are made on a copy that takes the table's place in one rename.
 */
record SchemaChange(Session session, TableId id) {
    private SqlDialect dialect() {
        return session.dialect();
    }

    private CommitMarkers markers() {
        return new CommitMarkers(session, id);
    }

    String table() {
        return dialect().table(id);
    }

    String copy() {
        return beside("_autoload_new_");
    }

    private String replaced() {
        return beside("_autoload_old_");
    }

    private String beside(String prefix) {
        return dialect().table(new TableId(id.domain(), prefix + SqlDialect.checksum(id.table())));
    }

    static String newIdentity() {
        return UUID.randomUUID().toString().substring(0, 8);
    }

    /** Takes back what an uncommitted batch left, and returns the table as it then is. */
    Optional<LiveTable> undoPending() throws SQLException, IOException {
        Optional<LiveTable> found = markers().inspect();
        if (dialect().rollsBackSchemaChanges() || found.isEmpty()) {
            return found;
        }
        LiveTable live = found.get();
        for (String prefix : List.of("_autoload_new_", "_autoload_old_")) {
            if (dialect()
                    .find(session, new TableId(id.domain(), prefix + SqlDialect.checksum(id.table())))
                    .isPresent()) {
                session.execute("DROP TABLE " + beside(prefix));
            }
        }
        if (live.pending().isEmpty()) {
            return found;
        }
        if (live.isOnlyPending()) {
            session.execute("DROP TABLE " + table());
        } else {
            for (KnownColumn column : live.pending()) {
                session.execute("ALTER TABLE " + table() + " DROP COLUMN "
                        + dialect().quote(dialect().storedColumn(column.field().name())));
            }
            markers().saveColumns(live.catalog().identity(), live.known());
            session.connection().commit();
        }
        return markers().inspect();
    }

    /** Returns the new table's identity. */
    String create(ColumnMapping plan, @Nullable String comment) throws SQLException {
        String identity = newIdentity();
        String stamped = dialect().stamped(Objects.requireNonNullElse(comment, ""), identity);
        recordPending(identity, List.of(), plan.columns());
        String columns = plan.columns().stream().map(this::declaration).collect(Collectors.joining(", "));
        session.execute(
                "CREATE TABLE " + table() + " (" + columns + ")" + dialect().tableOptions(stamped));
        if (dialect().rollsBackSchemaChanges() && !stamped.isEmpty()) {
            dialect().comment(session, table(), stamped);
        }
        commentColumns(plan.columns());
        return dialect().find(session, id).orElseThrow().identity();
    }

    /** Sets the comment and adds the new columns. Returns the table's identity, which it gets here if it has none. */
    String extend(LiveTable live, ColumnMapping plan, @Nullable String comment) throws SQLException {
        CatalogTable catalog = live.catalog();
        String identity = catalog.identity().isEmpty() ? newIdentity() : catalog.identity();
        String stamped = dialect().stamped(Objects.requireNonNullElse(comment, catalog.comment()), identity);
        if (catalog.identity().isEmpty() || (comment != null && !stamped.equals(catalog.comment()))) {
            dialect().comment(session, table(), stamped);
        }
        List<ColumnMapping.Column> added = plan.changed(Change.ADD);
        if (!added.isEmpty()) {
            recordPending(identity, live.known(), added);
        }
        for (ColumnMapping.Column column : added) {
            session.execute("ALTER TABLE " + table() + " ADD COLUMN " + declaration(column));
        }
        commentColumns(added);
        return identity;
    }

    private void recordPending(String identity, List<KnownColumn> known, List<ColumnMapping.Column> added)
            throws SQLException {
        if (!dialect().rollsBackSchemaChanges()) {
            List<KnownColumn> columns = new ArrayList<>(known);
            added.forEach(column ->
                    columns.add(new KnownColumn(column.field(), column.known().sqlType(), true)));
            markers().saveColumns(identity, columns);
            session.connection().commit();
        }
    }

    private String declaration(ColumnMapping.Column column) {
        return column.quoted() + " " + column.type().text() + dialect().columnOptions(column.comment());
    }

    private void commentColumns(List<ColumnMapping.Column> columns) throws SQLException {
        for (ColumnMapping.Column column : columns) {
            String comment = column.comment();
            if (comment != null) {
                dialect().commentColumn(session, table(), column.quoted(), comment);
            }
        }
    }

    /** Changes types and drops columns. A column loses its values unless {@code keepsValues} and they can be cast. */
    void reshape(String table, ColumnMapping plan, boolean keepsValues) throws SQLException {
        Map<String, String> clauses = new LinkedHashMap<>();
        for (ColumnMapping.Column column : plan.changed(Change.CAST, Change.CONVERT)) {
            // Only text carries a number's digits exactly between binary and decimal fractions.
            boolean byText =
                    column.field().type() instanceof Decimal || column.field().type() == Scalar.DOUBLE;
            boolean casts = keepsValues && column.change() == Change.CAST;
            clauses.put(
                    column.quoted(),
                    dialect().retype(column.quoted(), column.type().text(), casts, byText));
        }
        plan.dropped().forEach(column -> clauses.put(column, "DROP COLUMN " + column));
        dialect()
                .alter(
                        session,
                        table,
                        List.copyOf(clauses.keySet()),
                        clauses.values().stream()
                                .map(clause -> "ALTER TABLE " + table + " " + clause)
                                .toList());
    }

    /** Makes an empty copy under the plan. Returns its identity, whose markers count once it has the table's name. */
    String createCopy(ColumnMapping plan) throws SQLException {
        if (session.finds("""
                SELECT 1 FROM information_schema.triggers WHERE event_object_schema = ? AND event_object_table = ?
                UNION ALL SELECT 1 FROM information_schema.referential_constraints
                WHERE (constraint_schema = ? AND table_name = ?) OR (unique_constraint_schema = ? AND referenced_table_name = ?)
                """, id.domain(), id.table(), id.domain(), id.table(), id.domain(), id.table())) {
            throw new AutoloadException(
                    ErrorCode.NOT_SUPPORTED,
                    "Its columns have to change, which this database can do safely only on a copy, and the copy would lack"
                            + " its triggers and foreign keys. Drop them for this one load.");
        }
        String identity = newIdentity();
        session.execute("CREATE TABLE " + copy() + " LIKE " + table());
        dialect()
                .comment(
                        session,
                        copy(),
                        dialect()
                                .stamped(
                                        dialect()
                                                .find(session, id)
                                                .orElseThrow()
                                                .comment(),
                                        identity));
        reshape(copy(), plan, false);
        return identity;
    }

    /** Views and grants go by name, so they pass to the copy. */
    void swapInCopy() throws SQLException {
        session.execute("RENAME TABLE %s TO %s, %s TO %s".formatted(table(), replaced(), copy(), table()));
        session.execute("DROP TABLE " + replaced());
    }
}
