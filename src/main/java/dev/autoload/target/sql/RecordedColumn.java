package dev.autoload.target.sql;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Decimal;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.Field;
import org.jspecify.annotations.Nullable;

/**
 * A column that a load has written, with what the database's catalog cannot say of it.
 *
 * @param field the name and type that the spec had
 * @param sqlType the type that Autoload created it with; null for a column that someone else made, whose type is never changed
 * @param isPending whether it was added, where DDL commits, for a batch that has not been committed
 */
public record RecordedColumn(Field field, @Nullable String sqlType, boolean isPending) {
    static RecordedColumn of(JsonNode node) {
        return new RecordedColumn(
                fieldOf(node),
                node.path("sqlType").textValue(),
                node.path("pending").asBoolean());
    }

    ObjectNode node() {
        return nodeOf(field).put("sqlType", sqlType).put("pending", isPending);
    }

    private static ObjectNode nodeOf(Field field) {
        return nodeOf(field.type()).put("name", field.name());
    }

    private static ObjectNode nodeOf(DataType type) {
        ObjectNode node = JsonNodeFactory.instance.objectNode();
        if (type instanceof DataType.Struct struct) {
            ArrayNode fields = node.putArray("fields");
            struct.fields().forEach(field -> fields.add(nodeOf(field)));
        } else if (type instanceof DataType.ListOf list) {
            node.set("element", nodeOf(list.element()));
        } else if (type instanceof Decimal decimal) {
            node.put("precision", decimal.precision()).put("scale", decimal.scale());
        } else {
            node.put("type", ((Scalar) type).name());
        }
        return node;
    }

    private static Field fieldOf(JsonNode node) {
        return new Field(node.path("name").asText(), typeOf(node));
    }

    private static DataType typeOf(JsonNode node) {
        if (node.has("fields")) {
            return new DataType.Struct(node.get("fields")
                    .valueStream()
                    .map(RecordedColumn::fieldOf)
                    .toList());
        }
        if (node.has("element")) {
            return new DataType.ListOf(typeOf(node.get("element")));
        }
        return node.has("scale")
                ? new Decimal(node.path("precision").asInt(), node.path("scale").asInt())
                : Scalar.valueOf(node.path("type").asText());
    }
}
