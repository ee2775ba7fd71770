package dev.autoload.batch;

import dev.autoload.io.Location;
import dev.autoload.ledger.Batch;
import dev.autoload.spec.TableId;
import dev.autoload.table.OpenTable;
import dev.autoload.target.Merge;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.Removal;
import dev.autoload.target.Schemas;
import dev.autoload.target.StoredTable;
import dev.autoload.target.TableChange;
import dev.autoload.target.TableDefinition;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A batch while it is being prepared.
 *
 * @param id its number in the ledger, which its rows and its commit carry; 0 for a batch that will not be committed
 * @param fileIds the ledger's id of each of the plan's new files
 * @param folder holds the batch's converted rows and rejects, and is deleted when the batch ends
 */
public record OpenBatch(
        OpenTable table, Batch.Kind kind, long id, Instant started, List<Long> fileIds, Location folder, Need need) {
    /** What the batch is prepared for. Work that only a commit needs is left out where counts are enough. */
    public enum Need {
        ROWS,
        COUNTS
    }

    /** Returns the same batch with a folder of its own, for a second reading of files. */
    OpenBatch in(String subfolder) {
        return new OpenBatch(table, kind, id, started, fileIds, folder.resolve(subfolder), need);
    }

    /** Returns the commit that takes out some of the table's rows, and then applies the built ones. */
    public TableUpdate update(BuiltBatch built, Removal removal, List<String> presql) {
        TableDefinition definition = Objects.requireNonNull(built.definition());
        TableChange change = change(definition, built.removalWith(removal), built.parts(), built.merge(), presql);
        StoredTable stored = table.stored();
        // A load widens the stored columns without loss. Files that are read again may give them any type.
        boolean syncs = built.isSnapshotByKey()
                && change.removal().equals(Removal.ALL)
                && built.parts().rowCount() > 0
                && stored != null
                && !table.replacesSchema()
                && (kind == Batch.Kind.LOAD
                        ? Schemas.evolved(stored.schema(), definition.schema()).equals(definition.schema())
                        : Schemas.onlyAdds(stored.schema(), definition.schema()));
        return new TableUpdate(
                change,
                built.converted().document(),
                built.memory(),
                built.converted().childParts(),
                syncs);
    }

    /** Returns the commit that only takes rows out. */
    public TableUpdate removing(Removal removal) {
        TableDefinition definition = table.definition(table.spec(), false);
        ParquetFiles none = new ParquetFiles(definition.schema(), List.of());
        return new TableUpdate(
                change(definition, removal, none, null, List.of()), table.document(), null, Map.of(), false);
    }

    private TableChange change(
            TableDefinition definition,
            Removal removal,
            ParquetFiles incoming,
            @Nullable Merge merge,
            List<String> presql) {
        TableId stored = table.address().table();
        Removal removed = table.replacesSchema() ? Removal.ALL : removal;
        List<String> postsql =
                kind == Batch.Kind.UNLOAD ? List.of() : table.spec().postsql();
        return new TableChange(
                stored, table.writer(), id, definition, removed, incoming, merge, presql, postsql, folder);
    }
}
