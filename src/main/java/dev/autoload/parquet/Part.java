package dev.autoload.parquet;

import dev.autoload.io.Location;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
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
}
