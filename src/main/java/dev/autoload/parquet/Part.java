package dev.autoload.parquet;

import dev.autoload.io.Location;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A finished Parquet file.
 *
 * @param partitionValues one for each partition column, as Delta's log spells them; like Delta, an empty string is null
 * @param stats in schema order, one for each column or struct field that is not itself a struct
 */
public record Part(
        Location file, long sizeBytes, long rowCount, List<@Nullable String> partitionValues, List<ColumnStats> stats)
        implements Serializable {
    public Part {
        partitionValues = Collections.unmodifiableList(new ArrayList<>(partitionValues));
        stats = List.copyOf(stats);
    }

    /** Returns when the files, and their names in their folders, are safe on the disk. */
    public static void sync(List<Part> parts) throws IOException {
        Set<Location> folders = new HashSet<>();
        for (Part part : parts) {
            part.file().sync();
            folders.add(part.file().parent());
        }
        for (Location folder : folders) {
            folder.sync();
        }
    }
}
