package dev.autoload.target.sql;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.autoload.problem.ErrorCode;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the marker table says of a table, as JSON.
 *
 * @param columns may name columns that have since been dropped
 * @param primaryKey the columns of the primary key that Autoload made; empty if it made none
 * @param parent for a child table, the stored name of the table whose changes it is committed with
 */
record RecordedTable(
        List<RecordedColumn> columns,
        List<String> primaryKey,
        @Nullable String parent) {
    static final RecordedTable NOTHING = new RecordedTable(List.of(), List.of(), null);

    private static final int VERSION = 1;

    static RecordedTable parse(String text) throws IOException {
        JsonNode root = SqlText.JSON.readTree(text);
        if (root.path("version").asInt() > VERSION) {
            throw ErrorCode.NEWER_FORMAT.exception("A newer release of Autoload has loaded this table. Use that one.");
        }
        return new RecordedTable(
                root.path("columns").valueStream().map(RecordedColumn::of).toList(),
                root.path("primaryKey").valueStream().map(JsonNode::asText).toList(),
                root.path("parent").textValue());
    }

    String text() {
        ObjectNode root = JsonNodeFactory.instance.objectNode().put("version", VERSION);
        ArrayNode list = root.putArray("columns");
        columns.forEach(column -> list.add(column.node()));
        if (!primaryKey.isEmpty()) {
            primaryKey.forEach(root.putArray("primaryKey")::add);
        }
        if (parent != null) {
            root.put("parent", parent);
        }
        return root.toString();
    }

    RecordedTable withColumns(List<RecordedColumn> others) {
        return new RecordedTable(others, primaryKey, parent);
    }

    RecordedTable withoutKey() {
        return new RecordedTable(columns, List.of(), parent);
    }

    RecordedTable withParent(@Nullable String other) {
        return new RecordedTable(columns, primaryKey, other);
    }
}
