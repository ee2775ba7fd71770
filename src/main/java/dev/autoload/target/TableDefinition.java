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
 */
public record TableDefinition(
        DataType.Struct schema,
        List<String> partitionColumns,
        List<Attribute> attributes,
        @Nullable String comment,
        List<String> tags,
        ZoneId zone) {
    public TableDefinition with(DataType.Struct columns, List<String> partitions) {
        return new TableDefinition(columns, partitions, attributes, comment, tags, zone);
    }

    public static TableDefinition plain(DataType.Struct schema) {
        return new TableDefinition(schema, List.of(), List.of(), null, List.of(), ZoneOffset.UTC);
    }
}
