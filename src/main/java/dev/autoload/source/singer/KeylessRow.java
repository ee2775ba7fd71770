package dev.autoload.source.singer;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.autoload.source.Fingerprints;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Set;

/** Describes a record of a keyless stream, as it is compared with those that were landed before. */
record KeylessRow(JsonNode members) {
    /** These members describe the extract and not the row, so they differ each time that the row is sent. */
    private static final Set<String> OF_THE_EXTRACT = Set.of(
            RecordWriter.VERSION,
            "_sdc_extracted_at",
            "_sdc_received_at",
            "_sdc_batched_at",
            "_sdc_sequence",
            "_sdc_sync_started_at");

    /** A stream has these columns in some extracts and not in others, whatever its schema says. */
    static final Set<String> OPTIONAL_COLUMNS = Set.of(RecordWriter.VERSION, RecordWriter.DELETED_AT);

    static KeylessRow at(ByteLineReader line) throws IOException {
        return new KeylessRow(TapJson.TREES.readTree(line.bytes(), 0, line.length()));
    }

    KeylessRow without(Set<String> columns) {
        return columns.isEmpty()
                ? this
                : new KeylessRow(members.<ObjectNode>deepCopy().without(columns));
    }

    /** Returns its version, or {@link TapStream#NO_VERSION}. */
    long version() {
        return members.path(RecordWriter.VERSION).asLong(TapStream.NO_VERSION);
    }

    /** Neither the order of members nor the spelling of a number counts, and a null equals an absent member. */
    byte[] fingerprint(Set<String> ignoredColumns) {
        StringBuilder text = new StringBuilder();
        members.propertyStream()
                .filter(member ->
                        !OF_THE_EXTRACT.contains(member.getKey()) && !ignoredColumns.contains(member.getKey()))
                .sorted(Map.Entry.comparingByKey())
                .forEach(member -> spell(member, text));
        return Fingerprints.of(text.toString().getBytes(StandardCharsets.UTF_8));
    }

    // Stored fingerprints depend on this spelling, so it must never change.
    private static void spell(Map.Entry<String, JsonNode> member, StringBuilder text) {
        if (!member.getValue().isNull()) {
            text.append(member.getKey().length()).append(':').append(member.getKey());
            spell(member.getValue(), text);
        }
    }

    private static void spell(JsonNode value, StringBuilder text) {
        if (value.isObject()) {
            text.append('{');
            value.propertyStream().sorted(Map.Entry.comparingByKey()).forEach(member -> spell(member, text));
            text.append('}');
        } else if (value.isArray()) {
            text.append('[');
            value.forEach(item -> spell(item, text));
            text.append(']');
        } else if (value.isNumber()) {
            text.append('#').append(value.decimalValue().stripTrailingZeros()).append(';');
        } else if (value.isTextual()) {
            // An object whose schema names no properties is landed as JSON text, in the order that the tap chose.
            String string = value.textValue();
            JsonNode inner = string.startsWith("{") || string.startsWith("[")
                    ? TapJson.parse(string).orElse(null)
                    : null;
            text.append('"');
            if (inner == null) {
                text.append(string.length()).append(':').append(string);
            } else {
                spell(inner, text);
            }
        } else {
            text.append(value.asText());
        }
    }
}
