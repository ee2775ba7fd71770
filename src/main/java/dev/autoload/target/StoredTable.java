package dev.autoload.target;

import dev.autoload.type.DataType;
import java.util.Set;

/**
 * A table as its target has it.
 *
 * @param lastNumber the highest number that the asking writer has committed to it, or 0
 * @param foreignTextColumns the names, in lower case, of the columns that someone else made to hold text or labels
 */
public record StoredTable(DataType.Struct schema, long lastNumber, Set<String> foreignTextColumns) {
    public StoredTable(DataType.Struct schema, long lastNumber) {
        this(schema, lastNumber, Set.of());
    }
}
