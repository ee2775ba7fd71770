package dev.autoload.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import java.io.IOException;

/** Machine-readable results, streamed: data binding would add a tenth of a second to every start. */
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
        try (JsonGenerator json = FACTORY.createGenerator(console.out())) {
            value.writeTo(json);
        }
        console.out().println();
    }
}
