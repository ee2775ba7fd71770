package dev.autoload.spark;

import dev.autoload.io.Location;
import dev.autoload.spec.TableId;
import dev.autoload.type.DataType;

/**
 * A table that is stored nowhere, and is worked out when a query names it.
 *
 * @param rows writes a JSON object on each line; they go through a temporary file, so there may be any number
 */
public record ComputedTable(TableId id, DataType.Struct schema, Location.Content rows) {}
