package dev.autoload.target.sql;

import dev.autoload.spec.TableId;
import dev.autoload.target.Merge;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.Removal;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows that one commit removes from a table, and adds or merges. The constructor runs all the DDL that this takes,
 * and its methods run none where DDL would commit.
 */
final class RowWrite {
    private final SqlSession session;
    private final ColumnMapping mapping;
    private final Removal.@Nullable Expiry expiry;
    private final BulkLoad load;
    private final RowChanges changes;
    private final @Nullable RowMerge rowMerge;

    /** The argument {@code referenced} is null unless foreign keys refer to the table. */
    RowWrite(
            WorkTables work,
            TableId table,
            @Nullable ReferencedTable referenced,
            ColumnMapping mapping,
            Removal removal,
            ParquetFiles incoming,
            @Nullable Merge merge)
            throws SQLException {
        this.session = work.session();
        this.mapping = mapping;
        this.expiry = removal.expiry();
        this.load = mapping.load(session.dialect().table(table), incoming);
        Merge effective = incoming.rowCount() == 0 ? null : merge;
        if (referenced == null) {
            this.changes = new DirectChanges(session, table, mapping, removal);
        } else {
            List<String> inserted =
                    effective == null ? load.columnNames() : SqlMerge.insertedColumns(mapping, effective, load);
            List<String> identity = merge == null ? List.of() : mapping.quoted(merge.rowIdentity());
            RowMatcher matcher = new RowMatcher(work, referenced, mapping, inserted, identity);
            this.changes = new InPlaceChanges(work, referenced, mapping, removal, load, matcher);
        }
        if (effective == null) {
            this.rowMerge = null;
        } else if (effective.mirrors()) {
            this.rowMerge = new SqlMirror(work, mapping, effective, load, changes);
        } else {
            this.rowMerge = new SqlMerge(work, mapping, effective, load, changes);
        }
    }

    void apply() throws SQLException, IOException {
        changes.remove();
        if (rowMerge == null) {
            changes.append(load);
        } else {
            rowMerge.apply();
        }
    }

    /** Makes the last deletes, once all tables of the commit have their rows. Returns by how many rows the table grew. */
    long finish() throws SQLException {
        long growth = changes.finish();
        long expired = expiry == null
                ? 0
                : session.execute("DELETE FROM %s WHERE %s < %s"
                        .formatted(load.table(), mapping.quoted(expiry.column()), expiry.below()));
        return growth - expired;
    }
}
