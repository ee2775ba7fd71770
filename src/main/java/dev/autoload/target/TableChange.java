package dev.autoload.target;

import dev.autoload.io.Location;
import dev.autoload.spec.TableId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one commit does: it brings the table to its definition, takes out some rows, and then adds or merges others.
 *
 * @param writer with {@code number}, the marker that is committed along with the rows; a writer's numbers only rise
 * @param incoming the new rows. Without a merge they are partitioned as the table is, and may lack some of its columns.
 *     With a merge they are not partitioned, and have the columns of {@link Lineage#ORDER} if the merge is ordered.
 * @param presql statements to run before the rows change, in the same transaction where the target has one
 * @param postsql statements to run after the rows change; see {@link StatementRunner#commitsPostsql}
 * @param workFolder a place for the target's own files, which the caller removes
 * @param children the changes of its child tables at any depth, which count only together with this one. They have the
 *     same writer and number, and neither statements nor children of their own.
 */
public record TableChange(
        TableId table,
        String writer,
        long number,
        TableDefinition definition,
        Removal removal,
        ParquetFiles incoming,
        @Nullable Merge merge,
        List<String> presql,
        List<String> postsql,
        Location workFolder,
        List<TableChange> children) {
    /** Returns the change of a table that has no child tables. */
    public TableChange(
            TableId table,
            String writer,
            long number,
            TableDefinition definition,
            Removal removal,
            ParquetFiles incoming,
            @Nullable Merge merge,
            List<String> presql,
            List<String> postsql,
            Location workFolder) {
        this(table, writer, number, definition, removal, incoming, merge, presql, postsql, workFolder, List.of());
    }

    /** Returns the part of the change that only reshapes and removes stored rows. */
    public TableChange withoutIncoming() {
        ParquetFiles none = new ParquetFiles(incoming.schema(), List.of());
        return new TableChange(table, writer, number, definition, removal, none, null, presql, postsql, workFolder);
    }

    /** Returns the columns that it takes to work out what the given ones hold after the change. */
    public Projection columnsNeededFor(List<String> wanted) {
        List<String> columns = new ArrayList<>(wanted);
        columns.addAll(removal.decidingColumns());
        if (merge != null) {
            columns.addAll(merge.decidingColumns());
        }
        return Projection.of(columns);
    }
}
