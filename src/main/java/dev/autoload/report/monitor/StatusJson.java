package dev.autoload.report.monitor;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.autoload.ledger.BatchHistory.Summary;
import dev.autoload.problem.Problem;
import dev.autoload.report.Console;
import dev.autoload.report.Json;
import java.io.IOException;
import java.util.List;
import java.util.Objects;

public final class StatusJson {
    private StatusJson() {}

    public static void print(Overview overview, Console console) throws IOException {
        Json.print(console, json -> {
            json.writeStartObject();
            json.writeStringField("time", overview.time().toString());
            json.writeBooleanField("healthy", overview.isHealthy());
            json.writeBooleanField("loading", overview.isLoading());
            Json.writeObjects(json, "pipelines", overview.pipelines(), pipeline -> writeMembers(json, pipeline));
            Json.writeObjects(json, "sources", overview.sources(), source -> {
                json.writeStringField("source", source.spec().name());
                json.writeStringField("domain", source.spec().domain());
                json.writeBooleanField("failing", source.isFailing());
                json.writeStringField(
                        "lastExtract", Objects.toString(source.log().started(), null));
                json.writeStringField(
                        "lastSuccess", Objects.toString(source.log().succeeded(), null));
            });
            write(json, "waiting", overview.waiting());
            write(json, "unresolved", overview.unresolved());
            Json.writeObjects(json, "concerns", overview.concerns(), concern -> {
                json.writeStringField("level", concern.level().toString());
                json.writeStringField("subject", concern.subject());
                json.writeStringField("message", concern.message());
                json.writeStringField("advice", concern.advice());
            });
            json.writeEndObject();
        });
    }

    private static void writeMembers(JsonGenerator json, PipelineStatus pipeline) throws IOException {
        json.writeStringField("domain", pipeline.id().domain());
        json.writeStringField("table", pipeline.id().table());
        json.writeStringField("state", pipeline.state().toString());
        Problem error = pipeline.error();
        json.writeStringField("errorCode", error == null ? null : error.code().name());
        json.writeStringField("error", error == null ? null : error.message());
        json.writeStringField("freshness", pipeline.freshness());
        json.writeStringField("lastLoaded", Objects.toString(pipeline.recorded().lastLoaded(), null));
        Summary last = pipeline.lastLoad();
        if (last == null) {
            json.writeNullField("lastBatch");
        } else {
            json.writeObjectFieldStart("lastBatch");
            json.writeNumberField("id", last.id());
            json.writeNumberField("files", last.files().size());
            json.writeNumberField("loaded", last.rowsWritten());
            json.writeNumberField("rejected", last.rowsRejected());
            json.writeEndObject();
        }
        json.writeNumberField("waitingFiles", pipeline.waiting().size());
        json.writeNumberField("unresolvedFiles", pipeline.unresolved().size());
        json.writeNumberField("rowsToReplay", pipeline.openRejects());
        json.writeNumberField("skippedBatches", pipeline.recorded().skippedBatches());
    }

    private static void write(JsonGenerator json, String name, List<PendingFile> files) throws IOException {
        Json.writeObjects(json, name, files, file -> {
            json.writeStringField("file", file.shownPath());
            json.writeStringField("domain", file.table().domain());
            json.writeStringField(
                    "table", file.table().isDomainOnly() ? null : file.table().table());
            json.writeNumberField("bytes", file.sizeBytes());
            json.writeStringField("modified", file.since().toString());
            json.writeStringField("reason", file.why());
        });
    }
}
