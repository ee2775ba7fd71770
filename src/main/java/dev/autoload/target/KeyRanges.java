package dev.autoload.target;

import dev.autoload.parquet.ColumnStats;
import java.util.List;

/**
 * Bounds the keys of a batch by the statistics of its parts. A stored file whose own bounds lie outside them holds none
 * of those keys.
 *
 * @param parts for each part, the statistics of those of the key's columns that have any
 */
public record KeyRanges(List<List<ColumnStats>> parts) {

    public static KeyRanges of(ParquetFiles batch, List<String> key) {
        return new KeyRanges(batch.files().stream()
                .map(part -> part.stats().stream()
                        .filter(column -> column.path().size() == 1
                                && key.stream().anyMatch(column.path().get(0)::equalsIgnoreCase))
                        .toList())
                .toList());
    }
}
