package dev.autoload.target.delta;

import dev.autoload.io.FileInfo;
import dev.autoload.spec.ChildTable;
import dev.autoload.spec.TableId;
import dev.autoload.target.LocalTables;
import dev.autoload.target.RowEngine;
import dev.autoload.target.TableChange;
import dev.autoload.target.TableDefinition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The child tables of one Delta table. Delta cannot commit to several tables at once, so a batch goes into the children first
 * and into their parent last. If it does not reach the parent, it is taken back out of them.
 */
record ChildTables(RowEngine engine, LocalTables tables, TableId parent) {
    /** Returns the folders that are named as children are, whether or not they hold a table. */
    private List<TableId> namesakes() throws IOException {
        return tables.folderOf(parent).parent().list().stream()
                .map(FileInfo::name)
                .filter(name -> name.startsWith(parent.table() + ChildTable.SEPARATOR))
                .sorted()
                .map(name -> new TableId(parent.domain(), name))
                .toList();
    }

    private DeltaTable open(TableId child) throws IOException {
        return DeltaTable.open(engine, tables.folderOf(child));
    }

    List<TableId> writtenBy(String writer, List<TableId> besides) throws IOException {
        List<TableId> children = new ArrayList<>();
        for (TableId child : namesakes()) {
            if (besides.stream().noneMatch(known -> known.table().equalsIgnoreCase(child.table()))
                    && lastNumber(open(child), writer) > 0) {
                children.add(child);
            }
        }
        return children;
    }

    private static long lastNumber(DeltaTable table, String writer) throws IOException {
        return table.log().exists() ? table.log().lastNumber(writer) : 0;
    }

    /** Throws unless every change is in its table. One that an earlier try has committed is not made again. */
    void commit(List<TableChange> changes) throws IOException {
        for (TableChange change : changes) {
            DeltaTable child = open(change.table());
            if (lastNumber(child, change.writer()) < change.number()) {
                long unused = new DeltaWrite(child, change).commit().growthOrThrow();
            }
        }
    }

    /** Takes a batch that the parent lacks out of every child. It is safe to repeat. */
    void undo(String writer, long number) throws IOException {
        for (TableId child : namesakes()) {
            DeltaTable table = open(child);
            if (lastNumber(table, writer) == number) {
                restore(table, writer, number);
            }
            open(child).discard(number);
        }
    }

    private static void restore(DeltaTable table, String writer, long number) throws IOException {
        DeltaLog now = table.log();
        for (long version = now.version() - 1; version >= 0; version--) {
            DeltaLog before = now.at(version);
            if (before.lastNumber(writer) < number) {
                TableDefinition definition = TableDefinition.plain(before.schema());
                now.commit(new DeltaLog.Commit(
                        writer,
                        before.lastNumber(writer),
                        before.ownRows(writer).orElse(0L),
                        definition,
                        lacking(now, before),
                        lacking(before, now),
                        List.of(),
                        true));
                return;
            }
        }
        table.folder().deleteTree();
    }

    /** Returns the files of the one version that the other lacks. */
    private static List<DataFile> lacking(DeltaLog one, DeltaLog other) throws IOException {
        Set<String> paths = other.files().stream().map(DataFile::path).collect(Collectors.toSet());
        return one.files().stream().filter(file -> !paths.contains(file.path())).toList();
    }
}
