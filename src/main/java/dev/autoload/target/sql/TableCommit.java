package dev.autoload.target.sql;

import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.TableId;
import dev.autoload.target.Merge;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.Removal;
import dev.autoload.target.RowEngine;
import dev.autoload.target.TableChange;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One table's part in a {@link SqlCommit}, which takes all of its tables through each step before the next. */
final class TableCommit {
    private final SqlSession session;
    private final SqlDialect dialect;
    private final WorkTables work;
    private final TableChange change;
    private final TableId id;
    private final @Nullable String parent;
    private final CommitMarkers markers;
    private final SchemaChange schema;
    private final @Nullable LiveTable live;
    private final ColumnMapping mapping;
    private final @Nullable ReferencedTable referenced;
    private final KeyChange key;

    /** It is null for a table that this commit creates. */
    private final @Nullable Reshape reshape;

    private String identity = "";
    private @Nullable TableCopy copy;
    private @Nullable RowWrite rows;
    private long growth;

    /**
     * Works out what has to change, and throws if the change cannot be made. It writes nothing of this change.
     *
     * @param parent null unless the change is that of a child table
     * @param committed the commit's tables, which are locked, by their {@linkplain SqlDialect#folded folded} names
     */
    TableCommit(WorkTables work, RowEngine engine, TableChange change, @Nullable TableId parent, Set<TableId> committed)
            throws SQLException, IOException {
        this.session = work.session();
        this.dialect = session.dialect();
        this.work = work;
        this.change = change;
        this.id = dialect.stored(change.table());
        this.parent = parent == null ? null : dialect.stored(parent).table();
        this.markers = new CommitMarkers(session, id);
        this.schema = new SchemaChange(session, id);
        this.live = schema.undoPending().orElse(null);
        if (live != null
                && change.number() > 0
                && live.markerOf(change.writer()).batch() >= change.number()) {
            throw new IOException("The table already holds batch " + change.number());
        }
        ColumnMapping unkeyed =
                ColumnMapping.of(dialect, live, change.definition()).lookedUp(session);
        KeyColumns columns = new KeyColumns(dialect, unkeyed);
        List<String> wantedKey = KeyChange.wanted(columns, live, change);
        boolean onlyAppends = !unkeyed.reshapes()
                && change.merge() == null
                && change.removal().equals(Removal.NONE);
        ReferencedTable found = live == null || (onlyAppends && KeyChange.isSettled(columns, live, wantedKey))
                ? null
                : ReferencedTable.find(session, id, live.declared(), committed).orElse(null);
        this.key = KeyChange.of(columns, wantedKey, live, change, found);
        this.referenced =
                found != null && live != null && key.drops() ? found.without(live.quoted(key.before())) : found;
        this.mapping = dialect.fittedTo(columns.boundedBy(key.after()), change.incoming());
        checkComputedValues(mapping, change.incoming());
        if (referenced != null && mapping.reshapes()) {
            referenced.checkReshape(mapping);
        }
        this.reshape = live == null ? null : new Reshape(session, engine, change, id, live, mapping);
    }

    private static void checkComputedValues(ColumnMapping mapping, ParquetFiles incoming) throws IOException {
        List<ColumnMapping.Column> computed = mapping.columns().stream()
                .filter(ColumnMapping.Column::isComputed)
                .toList();
        ColumnMapping.firstMisfit(incoming, computed).ifPresent(reason -> {
            throw ErrorCode.ROWS_REFUSED.exception("A script gave a value that cannot be stored in " + reason);
        });
    }

    TableChange change() {
        return change;
    }

    /** Tells whether a stored column changes its type or is dropped. */
    boolean reshapes() {
        return mapping.reshapes();
    }

    /** Creates the table or adds its new columns. Where DDL is transactional, it also changes the others. */
    void changeSchema() throws SQLException, IOException {
        if (live != null && key.drops()) {
            key.drop(session, live, id);
        }
        String comment = change.definition().comment();
        identity = live == null
                ? schema.create(mapping, key.after(), comment, parent)
                : schema.extend(live, mapping, comment, parent);
        if (reshape != null && reshapes() && dialect instanceof TransactionalDdlDialect transactional) {
            growth += reshape.inPlace(transactional, work, referenced);
        }
    }

    /** Sends the rows to an empty copy that has the new columns. Its markers count once it has taken the table's place. */
    TableCopy createCopy(AutoCommitDdlDialect swapping) throws SQLException {
        TableCopy created = TableCopy.create(session, swapping, id);
        new SchemaChange(session, created.id()).reshape(mapping, false);
        copy = created;
        return created;
    }

    private TableId written() {
        return copy == null ? id : copy.id();
    }

    void createWorkTables() throws SQLException {
        rows = new RowWrite(work, written(), referenced, mapping, change.removal(), change.incoming(), change.merge());
    }

    void removeStaleMarkers() throws SQLException {
        markers.keepOnly(identity);
    }

    /** Changes the rows, except that those stay for now which other rows of the commit's tables refer to. */
    void writeRows() throws SQLException, IOException {
        if (copy != null && reshape != null) {
            if (change.removal().all()) {
                growth -= session.rowCount(dialect.table(id));
            } else {
                reshape.into(dialect.table(copy.id()));
            }
        }
        Objects.requireNonNull(rows).apply();
    }

    /** Deletes the rows that had to wait. */
    void finishRows() throws SQLException {
        growth += Objects.requireNonNull(rows).finish();
    }

    /** Adds the primary key that had to make way for the change. */
    void renewKey() throws SQLException {
        if (key.isRenewed()) {
            dialect.primaryKeys().add(session, id, mapping.quoted(key.after()));
        }
    }

    void saveMarkers() throws SQLException {
        String marked = copy == null ? identity : copy.identity();
        if (copy != null && live != null) {
            for (Map.Entry<String, LiveTable.Marker> writer : live.markers().entrySet()) {
                markers.saveBatch(marked, writer.getKey(), writer.getValue());
            }
        }
        markers.saveTable(marked, new RecordedTable(mapping.recorded(), key.after(), recordedParent()));
        markers.saveBatch(marked, change.writer(), new LiveTable.Marker(change.number(), ownRows()));
    }

    /** A child table stays one when its own writer commits to it alone. */
    private @Nullable String recordedParent() {
        boolean isOwnWriter = live != null && live.markers().containsKey(change.writer());
        return parent == null && live != null && isOwnWriter ? live.recorded().parent() : parent;
    }

    /** Counts the table only where the change itself does not tell. */
    private long ownRows() throws SQLException {
        if (holdsOnlyIncoming()) {
            return change.incoming().rowCount();
        }
        Long before =
                live == null ? Long.valueOf(0) : live.markerOf(change.writer()).ownRows();
        return change.removal().all() || before == null ? session.rowCount(dialect.table(written())) : before + growth;
    }

    private boolean holdsOnlyIncoming() {
        Merge merge = change.merge();
        return merge == null
                ? change.removal().equals(Removal.ALL)
                : merge.mirrors() && change.incoming().rowCount() > 0;
    }

    /** Returns by how many rows the table grew. */
    long growth() {
        return growth;
    }
}
