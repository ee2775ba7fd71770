package dev.autoload.batch;

import dev.autoload.spec.ChildTable;
import dev.autoload.spec.FileValue;
import dev.autoload.spec.TableId;
import dev.autoload.spec.TableSpec;
import dev.autoload.table.FamilyChanges;
import dev.autoload.table.OpenTable;
import dev.autoload.target.Merge;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.Removal;
import dev.autoload.target.StoredTable;
import dev.autoload.target.TableChange;
import dev.autoload.target.TableDefinition;
import dev.autoload.target.Target;
import dev.autoload.type.DataType;
import dev.autoload.type.Lineage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Works out what a target is handed for a batch's update. */
final class CommitChanges {
    private CommitChanges() {}

    /**
     * Holds the change to commit, and what it does to the set of child tables.
     *
     * @param begun the child tables, if this is the first commit to give the table any
     * @param emptied the child tables that the spec no longer has. The change takes out their rows, and they can then be dropped.
     */
    record Commit(TableChange change, List<TableId> begun, List<TableId> emptied) {}

    static Commit of(OpenTable table, TableUpdate update) throws IOException {
        TableSpec spec = update.document().spec();
        StoredTable stored = table.stored();
        TableChange change = update.syncs() ? mirrored(update.change(), spec) : update.change();
        if (spec.hasRowIds()) {
            change = new FamilyChanges(table.family(), spec, change)
                    .split(update.childParts(), stored == null ? null : stored.schema());
        }
        boolean hadIds = stored != null && stored.schema().fields().contains(Lineage.ROW_ID);
        List<TableId> begun = hadIds ? List.of() : childrenOf(spec, change.table());
        // The children of a table that was deleted may still be there.
        boolean mayHaveChildren = hadIds || (stored == null && spec.hasRowIds());
        return mayHaveChildren && update.change().removal().all()
                ? withoutFormerChildren(table.target(), spec, change, begun)
                : new Commit(change, begun, List.of());
    }

    /** Turns the change that replaces all rows into one that leaves alone those which are the same. */
    private static TableChange mirrored(TableChange change, TableSpec spec) {
        List<String> uncompared = new ArrayList<>(List.of(Lineage.FILE, Lineage.BATCH_ID));
        spec.attributes().stream()
                .filter(attribute ->
                        attribute.from() != null && attribute.from().kind() == FileValue.Kind.LOAD_TIME)
                .forEach(attribute -> uncompared.add(attribute.finalName()));
        Merge merge = Merge.mirroring(
                change.definition().primaryKey().isEmpty()
                        ? spec.writeStrategy().key()
                        : change.definition().primaryKey(),
                uncompared);
        return new TableChange(
                change.table(),
                change.writer(),
                change.number(),
                change.definition(),
                Removal.NONE,
                change.incoming(),
                merge,
                change.presql(),
                change.postsql(),
                change.workFolder());
    }

    private static List<TableId> childrenOf(TableSpec spec, TableId parent) {
        return ChildTable.withDescendants(spec.childTables()).stream()
                .map(child -> child.under(parent))
                .toList();
    }

    private static Commit withoutFormerChildren(Target target, TableSpec spec, TableChange change, List<TableId> begun)
            throws IOException {
        List<TableId> former = target.childrenOf(change.table(), change.writer(), childrenOf(spec, change.table()));
        List<TableChange> children = new ArrayList<>(change.children());
        for (TableId child : former) {
            DataType.Struct schema =
                    target.describe(child, change.writer()).orElseThrow().schema();
            children.add(new TableChange(
                    child,
                    change.writer(),
                    change.number(),
                    TableDefinition.plain(schema),
                    Removal.ALL,
                    new ParquetFiles(schema, List.of()),
                    null,
                    List.of(),
                    List.of(),
                    change.workFolder()));
        }
        return new Commit(
                new TableChange(
                        change.table(),
                        change.writer(),
                        change.number(),
                        change.definition(),
                        change.removal(),
                        change.incoming(),
                        change.merge(),
                        change.presql(),
                        change.postsql(),
                        change.workFolder(),
                        children),
                begun,
                former);
    }
}
