package dev.autoload.spec;

import dev.autoload.spec.setting.Origin;

/**
 * Represents spark SQL in a table's spec. Reading the specs does not parse it, since the parser takes a second to
 * start.
 *
 * @param key the one that holds it
 */
public record SqlExpression(TableId table, Origin origin, String key, String sql) {}
