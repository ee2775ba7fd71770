package dev.autoload.source.singer;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.autoload.type.DataType.Scalar;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes a stream's records as JSON lines: without what is not selected, and with untyped values as JSON text. */
final class RecordWriter {
    static final String VERSION = "_sdc_table_version";
    static final String DELETED_AT = "_sdc_deleted_at";

    /** Objects that are maps have names without end. */
    private static final int MOST_REMEMBERED_PATHS = 1000;

    /** Taps on older releases of Meltano's SDK send every date like this. */
    private static final Pattern DAY_AS_MIDNIGHT =
            Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)[T ]00:00:00(?:\\.0+)?(?:Z|\\+00:00)");

    private final SchemaShape.Members columns;
    private final Predicate<List<String>> keepsUndeclared;
    private final List<String> path = new ArrayList<>();
    private final Map<List<String>, Boolean> answers = new HashMap<>();

    /** The predicate is asked, by path, about each member that the schema does not declare. */
    RecordWriter(SchemaShape.Members columns, Predicate<List<String>> keepsUndeclared) {
        this.columns = columns;
        this.keepsUndeclared = keepsUndeclared;
    }

    /** Copies a line that was written before, with this version. */
    static void copyWithVersion(ByteLineReader line, long version, OutputStream out) throws IOException {
        ByteArrayOutputStream copy = new ByteArrayOutputStream(line.length() + 64);
        try {
            JsonParser record = TapJson.FACTORY.createParser(line.bytes(), 0, line.length());
            RecordWriter keepingAll = new RecordWriter(new SchemaShape.Members(Map.of(), Set.of()), path -> true);
            keepingAll.write(record, OptionalLong.of(version), copy);
        } catch (MalformedMessageException damaged) {
            throw new IOException("A record in the state folder " + damaged.getMessage(), damaged);
        }
        copy.writeTo(out);
    }

    /** Tells whether the record has {@link #DELETED_AT}, which some taps send without declaring it. */
    boolean write(JsonParser in, OptionalLong version, OutputStream line) throws MalformedMessageException {
        boolean hasDeletedAt = false;
        path.clear();
        try (in;
                JsonGenerator out = TapJson.FACTORY.createGenerator(line)) {
            if (in.nextToken() != JsonToken.START_OBJECT) {
                throw new MalformedMessageException("is not a JSON object");
            }
            out.writeStartObject();
            while (in.nextToken() == JsonToken.FIELD_NAME) {
                hasDeletedAt |= in.currentName().equals(DELETED_AT);
                if (version.isPresent() && in.currentName().equals(VERSION)) {
                    in.nextToken();
                    in.skipChildren();
                } else {
                    member(in, columns, out);
                }
            }
            if (in.nextToken() != null) {
                throw new MalformedMessageException("holds more than one record");
            }
            if (version.isPresent()) {
                out.writeNumberField(VERSION, version.getAsLong());
            }
            out.writeEndObject();
            out.writeRaw('\n');
        } catch (IOException notJson) {
            // Both ends are in memory.
            throw new MalformedMessageException("is not valid JSON");
        }
        return hasDeletedAt;
    }

    private void member(JsonParser in, SchemaShape.@Nullable Members declared, JsonGenerator out) throws IOException {
        String name = in.currentName();
        in.nextToken();
        path.add(name);
        SchemaShape shape = declared == null ? null : declared.members().get(name);
        boolean isLeftOut = declared != null && declared.leftOut().contains(name);
        if (shape != null || (!isLeftOut && keepsPath())) {
            out.writeFieldName(name);
            value(in, shape, out);
        } else {
            in.skipChildren();
        }
        path.remove(path.size() - 1);
    }

    private boolean keepsPath() {
        Boolean known = answers.get(path);
        if (known != null) {
            return known;
        }
        boolean keeps = keepsUndeclared.test(path);
        if (answers.size() < MOST_REMEMBERED_PATHS) {
            answers.put(List.copyOf(path), keeps);
        }
        return keeps;
    }

    private void value(JsonParser in, @Nullable SchemaShape shape, JsonGenerator out) throws IOException {
        JsonToken first = in.currentToken();
        if (shape instanceof SchemaShape.Any && first != JsonToken.VALUE_NULL) {
            StringWriter text = new StringWriter();
            try (JsonGenerator inner = TapJson.FACTORY.createGenerator(text)) {
                value(in, null, inner);
            }
            out.writeString(text.toString());
        } else if (first == JsonToken.START_OBJECT) {
            out.writeStartObject();
            while (in.nextToken() == JsonToken.FIELD_NAME) {
                member(in, shape instanceof SchemaShape.Members members ? members : null, out);
            }
            out.writeEndObject();
        } else if (first == JsonToken.START_ARRAY) {
            out.writeStartArray();
            while (in.nextToken() != JsonToken.END_ARRAY) {
                value(in, shape instanceof SchemaShape.Items items ? items.item() : null, out);
            }
            out.writeEndArray();
        } else if (first == JsonToken.VALUE_STRING
                && shape instanceof SchemaShape.Plain plain
                && plain.type() == Scalar.DATE) {
            Matcher midnight = DAY_AS_MIDNIGHT.matcher(in.getText());
            out.writeString(midnight.matches() ? midnight.group(1) : in.getText());
        } else {
            TapJson.copyToken(in, out);
        }
    }
}
