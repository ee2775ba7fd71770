package dev.autoload.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import dev.autoload.problem.Notice;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import org.apache.commons.io.function.IOConsumer;

/** Prints JSON by streaming, since data binding would add a tenth of a second to every start. */
public final class Json {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .disable(StreamWriteFeature.FLUSH_PASSED_TO_STREAM)
            .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
            .build();

    private Json() {}

    @FunctionalInterface
    public interface Value {
        void writeTo(JsonGenerator json) throws IOException;
    }

    /** Prints one JSON value on a line of its own. */
    public static void print(Console console, Value value) throws IOException {
        try (JsonGenerator json = open(console)) {
            value.writeTo(json);
        }
        console.out().println();
    }

    /** JSON lets the control characters above ASCII stand as they are, and a terminal obeys them. */
    public static JsonGenerator open(Console console) throws IOException {
        JsonGenerator json = FACTORY.createGenerator(console.out());
        return console.outScreen() == Console.Screen.NONE ? json : json.setHighestNonEscapedChar('~');
    }

    public static String text(Value value) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = FACTORY.createGenerator(text)) {
            value.writeTo(json);
        }
        return text.toString();
    }

    /** Writes a member that is an array with an object for each item. The writer gives the object's members. */
    public static <T> void writeObjects(JsonGenerator json, String name, List<T> items, IOConsumer<T> members)
            throws IOException {
        json.writeArrayFieldStart(name);
        for (T item : items) {
            json.writeStartObject();
            members.accept(item);
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    /** Writes the members {@code notes} or {@code warnings}, which list the messages of that level. */
    static void writeNotices(JsonGenerator json, Notice.Level level, List<Notice> notices) throws IOException {
        json.writeArrayFieldStart(level == Notice.Level.NOTE ? "notes" : "warnings");
        for (Notice notice : notices) {
            if (notice.level() == level) {
                json.writeString(notice.message());
            }
        }
        json.writeEndArray();
    }
}
