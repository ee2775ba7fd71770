package dev.autoload.report;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.autoload.convert.FileResult;
import dev.autoload.convert.Preview;
import dev.autoload.convert.reject.FileRejects;
import dev.autoload.convert.reject.Reject;
import dev.autoload.preview.Previewed;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.spec.LayoutFacts;
import java.io.IOException;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Prints {@code preview --format json}: one line for each file, member or sheet, with its rows streamed. */
public final class PreviewJson implements Previewed.Printer {

    private final Console console;
    private final Previewed.Extent extent;
    private @Nullable Problem error;

    public PreviewJson(Console console, Previewed.Extent extent) {
        this.console = console;
        this.extent = extent;
    }

    @Override
    public boolean print(Previewed file) throws IOException {
        Json.print(console, json -> write(file, json));
        return error == null;
    }

    /** Writes a value of {@link Preview.Values}. Binary is in Base64; NaN and the infinities are strings. */
    static void writeValue(@Nullable Object value, JsonGenerator json) throws IOException {
        if (value instanceof List<?> elements) {
            json.writeStartArray();
            for (Object element : elements) {
                writeValue(element, json);
            }
            json.writeEndArray();
        } else if (value instanceof Map<?, ?> fields) {
            json.writeStartObject();
            for (Map.Entry<?, ?> field : fields.entrySet()) {
                json.writeFieldName(String.valueOf(field.getKey()));
                writeValue(field.getValue(), json);
            }
            json.writeEndObject();
        } else {
            json.writeObject(value instanceof Temporal ? value.toString() : value);
        }
    }

    private void write(Previewed file, JsonGenerator json) throws IOException {

        json.writeStartObject();
        json.writeStringField("file", file.name().file());
        writeIfKnown("member", file.name().member(), json);
        writeIfKnown("sheet", file.name().sheet(), json);
        writeIfKnown("sourceTable", file.name().sourceTable(), json);
        writeIfKnown("table", file.table() == null ? null : file.table().id().toString(), json);
        writeLayout(file.facts(), json);
        writeColumns(file.columns(), json);

        json.writeArrayFieldStart("rows");
        Optional<Problem> ofRows = file.visitRows(extent, row -> writeValue(row, json));
        json.writeEndArray();
        json.writeArrayFieldStart("rejected");
        Optional<Problem> ofRejects =
                file.visitRejects(extent, FileRejects.KEPT_WITHOUT_FOLDER, reject -> writeReject(reject, json));
        json.writeEndArray();

        FileResult result = file.preview() == null ? null : file.preview().result();
        json.writeNumberField("rowCount", result == null ? 0 : result.accepted());
        json.writeNumberField("rejectedCount", result == null ? 0 : result.rejected());
        Json.writeNotices(json, Notice.Level.WARNING, file.notices());
        Json.writeNotices(json, Notice.Level.NOTE, file.notices());
        error = Optional.ofNullable(file.failure())
                .or(() -> ofRows)
                .or(() -> ofRejects)
                .orElse(null);
        json.writeStringField("error", error == null ? null : error.message());
        writeIfKnown("errorCode", error == null ? null : error.code().name(), json);
        json.writeEndObject();
    }

    private static void writeLayout(LayoutFacts facts, JsonGenerator json) throws IOException {
        json.writeStringField("format", Objects.toString(facts.format(), null));
        json.writeStringField("encoding", facts.encoding());
        json.writeStringField("separator", facts.separator());
        writeIfKnown("quote", facts.quote(), json);
        writeIfKnown("escape", facts.escape(), json);
        writeIfKnown("withHeader", facts.withHeader(), json);
        writeIfKnown("skipLines", facts.skipLines(), json);
        writeIfKnown("recordPath", facts.recordPath(), json);
        writeIfKnown("rowTag", facts.rowTag(), json);
    }

    private static void writeColumns(List<Preview.Column> columns, JsonGenerator json) throws IOException {
        Json.writeObjects(json, "columns", columns, column -> {
            json.writeStringField("name", column.name());
            json.writeStringField("source", column.source());
            json.writeStringField("type", column.type().toString());
            writeIfKnown("reason", column.reason(), json);
        });
    }

    private static void writeReject(Reject reject, JsonGenerator json) throws IOException {
        json.writeStartObject();
        json.writeNumberField("line", reject.id().line());
        writeIfKnown("column", reject.column(), json);
        json.writeStringField("reason", reject.reason());
        json.writeStringField("code", reject.code().name());
        json.writeStringField("record", reject.rawText());
        json.writeEndObject();
    }

    private static void writeIfKnown(String key, @Nullable Object value, JsonGenerator json) throws IOException {
        if (value != null) {
            json.writeObjectField(key, value);
        }
    }
}
