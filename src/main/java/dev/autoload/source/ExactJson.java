package dev.autoload.source;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads and edits JSON trees whose numbers are written back digit for digit. */
public final class ExactJson {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private ExactJson() {}

    public static ObjectNode object() {
        return NODES.objectNode();
    }

    /** Throws a {@code JsonProcessingException} unless the text is one JSON value. */
    public static JsonNode parse(String text) throws IOException {
        try (JsonParser parser = FACTORY.createParser(text)) {
            if (parser.nextToken() == null) {
                throw new JsonParseException(parser, "It is empty");
            }
            JsonNode value = read(parser);
            if (parser.nextToken() != null) {
                throw new JsonParseException(parser, "More follows its end");
            }
            return value;
        }
    }

    /** Returns the value that starts at the parser's current token. */
    public static JsonNode read(JsonParser parser) throws IOException {
        return switch (parser.currentToken()) {
            case START_OBJECT -> {
                ObjectNode object = object();
                while (parser.nextToken() == JsonToken.FIELD_NAME) {
                    String name = parser.currentName();
                    parser.nextToken();
                    object.set(name, read(parser));
                }
                yield object;
            }
            case START_ARRAY -> {
                ArrayNode array = NODES.arrayNode();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    array.add(read(parser));
                }
                yield array;
            }
            case VALUE_NUMBER_INT ->
                switch (parser.getNumberType()) {
                    case INT -> NODES.numberNode(parser.getIntValue());
                    case LONG -> NODES.numberNode(parser.getLongValue());
                    default -> NODES.numberNode(parser.getBigIntegerValue());
                };
            case VALUE_NUMBER_FLOAT -> NODES.rawValueNode(new RawValue(parser.getText()));
            case VALUE_TRUE, VALUE_FALSE -> NODES.booleanNode(parser.getBooleanValue());
            case VALUE_NULL -> NODES.nullNode();
            default -> NODES.textNode(parser.getText());
        };
    }

    /** Merges objects member by member, at any depth. Any other value, a list too, replaces what was there. */
    public static JsonNode merged(@Nullable JsonNode old, JsonNode change) {
        if (!(old instanceof ObjectNode object) || !change.isObject()) {
            return change;
        }
        ObjectNode merged = object.deepCopy();
        change.properties()
                .forEach(member -> merged.set(member.getKey(), merged(old.get(member.getKey()), member.getValue())));
        return merged;
    }

    /** Returns a copy that has the value at the path of members; null removes what is there. */
    public static ObjectNode with(@Nullable JsonNode old, List<String> path, @Nullable JsonNode value) {
        ObjectNode copy = object();
        if (old instanceof ObjectNode object) {
            copy.setAll(object);
        }
        String name = path.get(0);
        if (path.size() > 1 && (value != null || copy.has(name))) {
            copy.set(name, with(copy.get(name), path.subList(1, path.size()), value));
        } else if (value == null) {
            copy.remove(name);
        } else {
            copy.set(name, value);
        }
        return copy;
    }

    /** Returns the items of an array as texts, which are none for a missing node. */
    public static List<String> texts(JsonNode array) {
        return array.valueStream().map(JsonNode::asText).toList();
    }

    /** Gives the value that takes the place of a scalar in a tree. */
    @FunctionalInterface
    public interface ScalarMapper {
        /** Takes the name of the nearest member that contains the scalar, which is empty at the root. */
        JsonNode map(String name, JsonPointer path, JsonNode scalar);
    }

    /** Returns a copy of the tree in which every scalar has been replaced by the mapper's value for it. */
    public static JsonNode mapScalars(JsonNode tree, ScalarMapper mapper) {
        return mapScalars("", JsonPointer.empty(), tree, mapper);
    }

    private static JsonNode mapScalars(String name, JsonPointer path, JsonNode value, ScalarMapper mapper) {
        if (value.isObject()) {
            ObjectNode copy = object();
            value.forEachEntry(
                    (key, member) -> copy.set(key, mapScalars(key, path.appendProperty(key), member, mapper)));
            return copy;
        }
        if (value.isArray()) {
            ArrayNode copy = NODES.arrayNode();
            value.forEach(item -> copy.add(mapScalars(name, path.appendIndex(copy.size()), item, mapper)));
            return copy;
        }
        return mapper.map(name, path, value);
    }
}
