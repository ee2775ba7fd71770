package dev.autoload.spec;

import dev.autoload.spec.setting.Origin;

/** Represents the Spark SQL under a key of a table's spec. It is not parsed yet, since the parser is slow to start. */
public record SqlExpression(TableId table, Origin origin, String key, String sql) {}
