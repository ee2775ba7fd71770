package dev.autoload.target;

import dev.autoload.spec.Attribute;
import dev.autoload.type.DataType;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a table is to be after a change.
 *
 * @param attributes the spec's attributes, for their comments, tags and database types; the schema may have more columns
 * @param zone the time zone in which a stored date becomes midnight when its column is widened to a timestamp
 * @param primaryKey the columns that the loads keep unique and free of nulls; empty when there are none
 */
public record TableDefinition(
        DataType.Struct schema,
        List<String> partitionColumns,
        List<Attribute> attributes,
        @Nullable String comment,
        List<String> tags,
        ZoneId zone,
        List<String> primaryKey) {
    public TableDefinition with(DataType.Struct columns, List<String> partitions) {
        return new TableDefinition(columns, partitions, attributes, comment, tags, zone, primaryKey);
    }

    public TableDefinition withoutPrimaryKey() {
        return new TableDefinition(schema, partitionColumns, attributes, comment, tags, zone, List.of());
    }

    public static TableDefinition plain(DataType.Struct schema) {
        return new TableDefinition(schema, List.of(), List.of(), null, List.of(), ZoneOffset.UTC, List.of());
    }
}
