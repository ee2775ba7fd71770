package dev.autoload.target;

import dev.autoload.type.DataType;
import java.util.List;
import java.util.Set;

/**
 * A table as its sink has it.
 *
 * @param lastNumber the highest number that the asking writer has committed to it; 0 for none
 * @param foreignTextColumns in lower case, those that someone else made in a database to hold text or labels
 */
public record StoredTable(
        DataType.Struct schema, List<String> partitionColumns, long lastNumber, Set<String> foreignTextColumns) {
    public StoredTable(DataType.Struct schema, List<String> partitionColumns, long lastNumber) {
        this(schema, partitionColumns, lastNumber, Set.of());
    }
}
