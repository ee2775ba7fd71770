package dev.autoload.format.change;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * What a rejected event took from its place in its file, written around it so that it reads back alike on its own:
 * {@code {"replay": {...}, "value": <the event>}}. An event that took nothing is left as it is.
 */
final class ReplayHints {
    static final String MEMBER = "replay";

    private static final String PART = "part";
    private static final String FIELDS = "fields";
    private static final String SNAPSHOT = "snapshot";

    private static final String IDENTITY = "identity";

    /** An update that changes its row's key is two records. */
    enum Part {
        WHOLE,
        OLD_KEY,
        NEW_ROW
    }

    private ReplayHints() {}

    /** Each hint is null when the event has no need of it. */
    static String around(
            String event, Part part, @Nullable String fields, @Nullable String snapshot, @Nullable String identity) {
        StringJoiner hints = new StringJoiner(",");
        if (part != Part.WHOLE) {
            hints.add(member(PART, quoted(part.name())));
        }
        if (snapshot != null) {
            hints.add(member(SNAPSHOT, quoted(snapshot)));
        }
        if (identity != null) {
            hints.add(member(IDENTITY, quoted(identity)));
        }
        if (fields != null) {
            hints.add(member(FIELDS, fields));
        }
        return hints.length() == 0
                ? event
                : "{" + member(MEMBER, "{" + hints + "}") + "," + member("value", event) + "}";
    }

    /** The logical types among an Avro file's columns, as a Kafka Connect schema lists them; null when there are none. */
    static @Nullable String fieldsOf(Map<String, ValueEncoding> columns) {
        StringJoiner fields = new StringJoiner(",", "[", "]").setEmptyValue("");
        columns.forEach((name, encoding) -> {
            String stated = schemaOf(encoding);
            if (stated != null) {
                String escaped = new String(JsonStringEncoder.getInstance().quoteAsString(name));
                fields.add("{" + member("field", quoted(escaped)) + "," + stated + "}");
            }
        });
        return fields.length() == 0 ? null : fields.toString();
    }

    private static @Nullable String schemaOf(ValueEncoding encoding) {
        if (encoding instanceof ValueEncoding.ListOf list) {
            String items = schemaOf(list.element());
            return items == null ? null : member("type", quoted("array")) + "," + member("items", "{" + items + "}");
        }
        if (encoding instanceof ValueEncoding.Struct struct) {
            String fields = fieldsOf(struct.members());
            return fields == null ? null : member("type", quoted("struct")) + "," + member(FIELDS, fields);
        }
        return encoding instanceof ValueEncoding.Logical stated
                ? member("name", quoted("io.debezium.data." + stated.logical()))
                : null;
    }

    static Part part(EventEnvelope event) {
        String stated = text(event, PART);
        return Part.OLD_KEY.name().equals(stated)
                ? Part.OLD_KEY
                : Part.NEW_ROW.name().equals(stated) ? Part.NEW_ROW : Part.WHOLE;
    }

    static int schemaFields(EventEnvelope event) {
        return Nodes.member(event.record, event.replayHints, FIELDS);
    }

    static @Nullable String snapshot(EventEnvelope event) {
        return text(event, SNAPSHOT);
    }

    static @Nullable String identity(EventEnvelope event) {
        return text(event, IDENTITY);
    }

    private static @Nullable String text(EventEnvelope event, String hint) {
        String text = Nodes.text(event.record, Nodes.member(event.record, event.replayHints, hint));
        return text != null && text.matches("\\w+") ? text : null;
    }

    private static String member(String name, String json) {
        return quoted(name) + ":" + json;
    }

    private static String quoted(String word) {
        return '"' + word + '"';
    }
}
