package dev.autoload.report.result;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.autoload.report.Console;
import dev.autoload.report.Json;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints one object: the columns with their types, and the rows as arrays. A failed query leaves it unclosed. */
public final class JsonPrinter extends ResultPrinter {
    private final JsonGenerator json;
    private final Json.Value firstMembers;

    public JsonPrinter(Console console, long limit, Json.Value firstMembers) throws IOException {
        super(console, limit);
        this.firstMembers = firstMembers;
        this.json = Json.open(console);
    }

    @Override
    public void start(List<Column> columns) throws IOException {
        json.writeStartObject();
        firstMembers.writeTo(json);
        Json.writeObjects(json, "columns", columns, column -> {
            json.writeStringField("name", column.name());
            json.writeStringField("type", column.type());
        });
        json.writeArrayFieldStart("rows");
    }

    @Override
    void print(List<@Nullable Object> row) throws IOException {
        ResultValues.write(json, row);
    }

    @Override
    public void finish() throws IOException {
        json.writeEndArray();
        json.writeBooleanField("truncated", isCut());
        json.writeEndObject();
        json.close();
        console.out().println();
    }
}
