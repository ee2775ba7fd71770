package dev.autoload.archive;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.autoload.io.Location;
import dev.autoload.problem.ErrorCode;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.commons.io.function.IOConsumer;

/** Reads a stored file of JSON lines, a line at a time. The first is a header with a {@code version}. */
public final class JsonLines implements Closeable {
    // A correction is as long as the limits let its record be.
    public static final ObjectMapper JSON = new ObjectMapper(JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build());

    private final Location file;
    private final int newestVersion;
    private final JsonParser parser;

    public JsonLines(Location file, int newestVersion) throws IOException {
        this.file = file;
        this.newestVersion = newestVersion;
        this.parser = JSON.createParser(file.open(0));
    }

    static void write(OutputStream out, Object line) throws IOException {
        out.write(JSON.writeValueAsBytes(line));
        out.write('\n');
    }

    public <T> T header(Class<T> type) throws IOException {
        JsonNode header = JSON.readValue(parser, JsonNode.class);
        if (header.path("version").asInt() > newestVersion) {
            throw ErrorCode.NEWER_FORMAT.exception(file + " was written by a newer release. Upgrade Autoload.");
        }
        return JSON.treeToValue(header, type);
    }

    /** Visits the lines after the header. */
    <T> void forEach(Class<T> type, IOConsumer<T> visitor) throws IOException {
        while (parser.nextToken() != null) {
            visitor.accept(JSON.readValue(parser, type));
        }
    }

    @Override
    public void close() throws IOException {
        parser.close();
    }
}
