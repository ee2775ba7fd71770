package dev.autoload.target.sql;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.autoload.problem.ErrorCode;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Decimal;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.Field;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column that a load has written, with what the database's catalog cannot say of it.
 *
 * @param field the name and type that the spec had
 * @param sqlType the type that Autoload created it with; null for a column that someone else made, whose type is never changed
 * @param isPending whether it was added, where DDL commits, for a batch that has not been committed
 */
public record RecordedColumn(Field field, @Nullable String sqlType, boolean isPending) {
    private static final int VERSION = 1;

    static String text(List<RecordedColumn> columns) {
        ObjectNode root = JsonNodeFactory.instance.objectNode().put("version", VERSION);
        ArrayNode list = root.putArray("columns");
        columns.forEach(column ->
                list.add(nodeOf(column.field()).put("sqlType", column.sqlType()).put("pending", column.isPending())));
        return root.toString();
    }

    static List<RecordedColumn> parse(String text) throws IOException {
        JsonNode root = SqlText.JSON.readTree(text);
        if (root.path("version").asInt() > VERSION) {
            throw ErrorCode.NEWER_FORMAT.exception("A newer release of Autoload has loaded this table. Use that one.");
        }
        return root.path("columns")
                .valueStream()
                .map(node -> new RecordedColumn(
                        fieldOf(node),
                        node.path("sqlType").textValue(),
                        node.path("pending").asBoolean()))
                .toList();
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
