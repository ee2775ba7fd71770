package dev.autoload.source.singer;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads and edits one stream in a catalog's own tree. A path is empty for the stream, and else a field's. */
final class CatalogEntry {
    static final String SELECTED = "selected";
    static final String METHOD = "replication-method";
    static final String CURSOR = "replication-key";
    static final String KEY = "table-key-properties";
    static final String VIEW_KEY = "view-key-properties";

    private final ObjectNode entry;
    private final Map<List<String>, ObjectNode> metadata = new LinkedHashMap<>();

    CatalogEntry(ObjectNode entry) {
        this.entry = entry;
        for (JsonNode item : entry.path("metadata")) {
            if (item.get("metadata") instanceof ObjectNode values) {
                pathOf(item.path("breadcrumb")).ifPresent(path -> metadata.put(path, values));
            }
        }
    }

    private static Optional<List<String>> pathOf(JsonNode breadcrumb) {
        List<String> path = new ArrayList<>();
        for (int i = 0; i < breadcrumb.size(); i += 2) {
            if (!breadcrumb.path(i).asText().equals("properties") || !breadcrumb.has(i + 1)) {
                return Optional.empty();
            }
            path.add(breadcrumb.path(i + 1).asText());
        }
        return Optional.of(path);
    }

    /** Returns the stream's id, which is unique, and then its name if that differs. */
    List<String> names() {
        return Stream.of("tap_stream_id", "stream")
                .filter(entry::hasNonNull)
                .map(name -> entry.get(name).asText())
                .distinct()
                .toList();
    }

    JsonNode schema() {
        return entry.path("schema");
    }

    Set<List<String>> describedPaths() {
        return metadata.keySet();
    }

    private JsonNode value(List<String> path, String key) {
        ObjectNode values = metadata.get(path);
        return values == null ? MissingNode.getInstance() : values.path(key);
    }

    /** Older taps state it in the schema. */
    String inclusion(List<String> path) {
        return value(path, "inclusion").asText(schemaAt(path).path("inclusion").asText());
    }

    private JsonNode schemaAt(List<String> path) {
        JsonNode schema = schema();
        for (String name : path) {
            schema = schema.path("properties").path(name);
        }
        return schema;
    }

    boolean isDeselected(List<String> path) {
        return Stream.of(value(path, SELECTED), schemaAt(path).path(SELECTED), value(path, "selected-by-default"))
                .filter(JsonNode::isBoolean)
                .findFirst()
                .filter(selected -> !selected.booleanValue())
                .isPresent();
    }

    Optional<String> forcedMethod() {
        return text(value(List.of(), "forced-replication-method"));
    }

    Optional<String> method() {
        return forcedMethod().or(() -> ofStream(METHOD));
    }

    boolean hasParent() {
        return ofStream("parent-tap-stream-id").isPresent();
    }

    Optional<String> cursor() {
        return ofStream(CURSOR);
    }

    private Optional<String> ofStream(String key) {
        return text(value(List.of(), key)).or(() -> text(entry.path(key.replace('-', '_'))));
    }

    private static Optional<String> text(JsonNode value) {
        return Optional.ofNullable(value.textValue()).filter(text -> !text.isEmpty());
    }

    List<String> key() {
        return Stream.of(value(List.of(), KEY), value(List.of(), VIEW_KEY), entry.path("key_properties"))
                .filter(key -> !key.isEmpty())
                .limit(1)
                .flatMap(JsonNode::valueStream)
                .map(JsonNode::asText)
                .toList();
    }

    /** Selects or deselects a path. Taps that take {@code --properties} need that {@code inSchemaToo}. */
    void select(List<String> path, boolean isSelected, boolean inSchemaToo) {
        valuesAt(path).put(SELECTED, isSelected);
        if (schemaAt(path) instanceof ObjectNode schema && (inSchemaToo || schema.has(SELECTED))) {
            schema.put(SELECTED, isSelected);
        }
        if (path.isEmpty()) {
            entry.put(SELECTED, isSelected);
        }
    }

    /** Sets a value in the stream's metadata, and on the entry itself, where other taps look. */
    void setOfStream(String key, String value) {
        valuesAt(List.of()).put(key, value);
        entry.put(key.replace('-', '_'), value);
    }

    void setKey(List<String> key) {
        ArrayNode columns = entry.putArray("key_properties");
        key.forEach(columns::add);
        valuesAt(List.of()).set(KEY, columns);
        valuesAt(List.of()).set(VIEW_KEY, columns);
    }

    private ObjectNode valuesAt(List<String> path) {
        return metadata.computeIfAbsent(List.copyOf(path), absent -> {
            ObjectNode item =
                    (entry.get("metadata") instanceof ArrayNode list ? list : entry.putArray("metadata")).addObject();
            ArrayNode breadcrumb = item.putArray("breadcrumb");
            path.forEach(name -> breadcrumb.add("properties").add(name));
            return item.putObject("metadata");
        });
    }
}
