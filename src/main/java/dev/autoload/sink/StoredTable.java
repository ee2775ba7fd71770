package dev.autoload.sink;

import dev.autoload.type.DataType;
import java.util.List;

/**
 * A table as its sink has it.
 *
 * @param lastNumber the highest number that the asking writer has committed to it; 0 for none
 */
public record StoredTable(DataType.Struct schema, List<String> partitionColumns, long lastNumber) {}
