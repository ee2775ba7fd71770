package dev.autoload.format.change;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Describes what a rejected event took from its place in its file, written around it so that it reads back alike on its
 * own: {@code {"replay": {...}, "value": <the event>}}. An event that took nothing is left as it is.
 */
final class ReplayHints {
    static final String MEMBER = "replay";
    static final String FIELDS = "fields";
    static final String SNAPSHOT = "snapshot";
    static final String IDENTITY = "identity";
    private static final String PART = "part";

    /** An update that changes its row's key is two records. */
    enum Part {
        WHOLE,
        OLD_KEY,
        NEW_ROW
    }

    private ReplayHints() {}

    /** Returns the event with its hints around it. Each hint is null when the event has no need of it. */
    static String around(
            String event, Part part, @Nullable String fields, @Nullable String snapshot, @Nullable String identity) {
        ObjectNode wrapper = JsonNodeFactory.instance.objectNode();
        ObjectNode hints = wrapper.putObject(MEMBER)
                .put(PART, part == Part.WHOLE ? null : part.name())
                .put(SNAPSHOT, snapshot)
                .put(IDENTITY, identity)
                .removeNulls();
        if (fields != null) {
            hints.putRawValue(FIELDS, new RawValue(fields));
        }
        return hints.isEmpty()
                ? event
                : wrapper.putRawValue("value", new RawValue(event)).toString();
    }

    /** Lists the logical types among an Avro file's columns as a Kafka Connect schema does, or returns null if there are none. */
    static @Nullable String fieldsOf(Map<String, ValueEncoding> columns) {
        ArrayNode fields = JsonNodeFactory.instance.arrayNode();
        return describeAll(columns, fields) ? fields.toString() : null;
    }

    private static boolean describeAll(Map<String, ValueEncoding> columns, ArrayNode fields) {
        columns.forEach((name, encoding) -> {
            ObjectNode field = fields.objectNode().put("field", name);
            if (describe(encoding, field)) {
                fields.add(field);
            }
        });
        return !fields.isEmpty();
    }

    /** Writes the encoding into the schema, and returns whether it holds a logical type. */
    private static boolean describe(ValueEncoding encoding, ObjectNode schema) {
        if (encoding instanceof ValueEncoding.ListOf list) {
            return describe(list.element(), schema.put("type", "array").putObject("items"));
        }
        if (encoding instanceof ValueEncoding.Struct struct) {
            return describeAll(struct.members(), schema.put("type", "struct").putArray(FIELDS));
        }
        if (encoding instanceof ValueEncoding.Logical stated) {
            schema.put("name", "io.debezium.data." + stated.logical());
        }
        return schema.has("name");
    }

    static Part part(EventEnvelope event) {
        String stated = text(event, PART);
        return Part.OLD_KEY.name().equals(stated)
                ? Part.OLD_KEY
                : Part.NEW_ROW.name().equals(stated) ? Part.NEW_ROW : Part.WHOLE;
    }

    /** Returns the value of one of the event's hints, or null if it lacks it. */
    static @Nullable String text(EventEnvelope event, String hint) {
        String text = event.record.textOrNull(event.record.member(event.replayHints, hint));
        return text != null && text.matches("\\w+") ? text : null;
    }
}
