package dev.autoload.target.sql;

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
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Runs the DDL that gives a table the columns of a {@link ColumnMapping}. Where DDL commits, new columns are first
 * recorded as pending, so that they can be taken back if their batch is never committed.
 */
record SchemaChange(SqlSession session, TableId id) {
    private SqlDialect dialect() {
        return session.dialect();
    }

    private CommitMarkers markers() {
        return new CommitMarkers(session, id);
    }

    private String table() {
        return dialect().table(id);
    }

    /** Takes back what an uncommitted batch has left, and returns the table as it then is. */
    Optional<LiveTable> undoPending() throws SQLException, IOException {
        Optional<LiveTable> found = markers().inspect();
        if (found.isEmpty() || dialect().hasTransactionalDdl()) {
            return found;
        }
        TableCopy.dropLeftovers(session, id);
        LiveTable live = found.get();
        if (live.pending().isEmpty()) {
            return found;
        }
        if (live.isOnlyPending()) {
            session.execute("DROP TABLE " + table());
        } else {
            for (RecordedColumn column : live.pending()) {
                String quoted =
                        dialect().quote(dialect().storedColumn(column.field().name()));
                session.execute("ALTER TABLE " + table() + " DROP COLUMN " + quoted);
            }
            markers().saveTable(live.declared().identity(), live.recorded().withColumns(live.written()));
            session.commit();
        }
        return markers().inspect();
    }

    /** Creates the table, and returns its identity. The key may be empty, and only a child table has a parent. */
    String create(ColumnMapping mapping, List<String> key, @Nullable String comment, @Nullable String parent)
            throws SQLException {
        String identity = IdentityStamp.newIdentity();
        recordPending(identity, RecordedTable.NOTHING.withParent(parent), mapping.columns());
        String declarations = mapping.columns().stream().map(this::declaration).collect(Collectors.joining(", "));
        if (!key.isEmpty()) {
            declarations += ", " + dialect().primaryKeys().declaration(mapping.quoted(key));
        }
        String stamped = dialect().stamped(Objects.requireNonNullElse(comment, ""), identity);
        dialect().createTable(session, table(), declarations, stamped);
        commentColumns(mapping.columns());
        return dialect().find(session, id).orElseThrow().identity();
    }

    /** Sets the comment and adds the new columns. Returns the table's identity, which it gets here if it has none. */
    String extend(LiveTable live, ColumnMapping mapping, @Nullable String comment, @Nullable String parent)
            throws SQLException {
        DeclaredTable declared = live.declared();
        String identity = declared.identity().isEmpty() ? IdentityStamp.newIdentity() : declared.identity();
        String stamped = dialect().stamped(Objects.requireNonNullElse(comment, declared.comment()), identity);
        if (declared.identity().isEmpty() || (comment != null && !stamped.equals(declared.comment()))) {
            dialect().comment(session, table(), stamped);
        }
        List<ColumnMapping.Column> added = mapping.changed(Change.ADD);
        if (!added.isEmpty()) {
            recordPending(identity, live.recorded().withColumns(live.written()).withParent(parent), added);
        }
        for (ColumnMapping.Column column : added) {
            session.execute("ALTER TABLE " + table() + " ADD COLUMN " + declaration(column));
        }
        commentColumns(added);
        return identity;
    }

    private void recordPending(String identity, RecordedTable written, List<ColumnMapping.Column> added)
            throws SQLException {
        if (!dialect().hasTransactionalDdl()) {
            List<RecordedColumn> columns = new ArrayList<>(written.columns());
            added.forEach(column -> columns.add(
                    new RecordedColumn(column.field(), column.recorded().sqlType(), true)));
            markers().saveTable(identity, written.withColumns(columns));
            session.commit();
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
    void reshape(ColumnMapping mapping, boolean keepsValues) throws SQLException {
        Map<String, String> clauses = new LinkedHashMap<>();
        for (ColumnMapping.Column column : mapping.changed(Change.CAST, Change.CONVERT)) {
            String value = keepsValues && column.change() == Change.CAST ? valueToCast(column) : "NULL";
            clauses.put(
                    column.quoted(),
                    dialect().retype(column.quoted(), column.type().text(), value));
        }
        mapping.dropped().forEach(column -> clauses.put(column, "DROP COLUMN " + column));
        dialect().alter(session, table(), clauses);
    }

    /** Only text carries a number's digits exactly between binary and decimal fractions. */
    private static String valueToCast(ColumnMapping.Column column) {
        boolean hasFraction =
                column.field().type() instanceof Decimal || column.field().type() == Scalar.DOUBLE;
        return hasFraction ? "CAST(" + column.quoted() + " AS VARCHAR)" : column.quoted();
    }
}
