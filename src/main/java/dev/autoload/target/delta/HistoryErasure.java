package dev.autoload.target.delta;

import dev.autoload.io.FileInfo;
import dev.autoload.io.Location;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;

/** Leaves nothing in a table's folder that tells of a row which is no longer in the table. It is safe to interrupt. */
final class HistoryErasure {
    private HistoryErasure() {}

    static void run(DeltaTable before) throws IOException {
        DeltaTable table =
                new DeltaTable(before.engine(), before.folder(), before.log().restart());
        // Older entries of the log hold the least and greatest values, and the partitions, of the files that have gone.
        for (FileInfo entry : table.log().olderEntries()) {
            entry.location().delete();
        }
        for (FileInfo file : table.unreferenced()) {
            file.location().delete();
        }
        Set<Location> inUse = new HashSet<>();
        for (DataFile file : table.log().files()) {
            for (Location folder = table.locate(file).parent();
                    folder.relativeTo(table.folder()).isPresent() && inUse.add(folder); ) {
                folder = folder.parent();
            }
        }
        deleteUnusedPartitions(table.folder(), inUse);
    }

    /** Spark names a folder after each value of a partition column. */
    private static void deleteUnusedPartitions(Location folder, Set<Location> inUse) throws IOException {
        for (FileInfo child : folder.list()) {
            if (child.kind() != FileInfo.Kind.FOLDER) {
                continue;
            }
            if (child.name().contains("=") && !inUse.contains(child.location())) {
                child.location().deleteTree();
            } else {
                deleteUnusedPartitions(child.location(), inUse);
            }
        }
    }
}
