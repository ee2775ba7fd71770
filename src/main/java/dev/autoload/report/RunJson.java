package dev.autoload.report;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.autoload.ledger.RowCounts;
import dev.autoload.problem.Notice;
import dev.autoload.progress.RunReport;
import dev.autoload.spec.write.TextDiff;
import java.io.IOException;

/** Writes a run as one JSON object, for scripts. Its keys are a contract, so keys are only ever added. */
public record RunJson(RunReport report, boolean isDryRun, int exitCode) implements Json.Value {
    @Override
    public void writeTo(JsonGenerator json) throws IOException {
        json.writeStartObject();
        writeFields(json);
        json.writeEndObject();
    }

    void writeFields(JsonGenerator json) throws IOException {
        json.writeNumberField("exitCode", exitCode);
        json.writeBooleanField("dryRun", isDryRun);
        Json.writeObjects(json, "tables", report.tables(), table -> {
            json.writeStringField("table", table.table().toString());
            json.writeNumberField("files", table.files().size());
            writeCounts(json, table.counts());
            json.writeNumberField("removed", table.removedRows());
            json.writeNumberField("seconds", table.time().toMillis() / 1000.0);
        });
        writeFiles(json);
        writeSpecs(json);
        Json.writeNotices(json, Notice.Level.NOTE, report.notices());
        Json.writeNotices(json, Notice.Level.WARNING, report.notices());
        Json.writeObjects(json, "errors", report.failures(), failure -> {
            json.writeStringField("subject", failure.subject());
            json.writeStringField("code", failure.problem().code().name());
            json.writeStringField("message", failure.problem().message());
        });
    }

    private void writeFiles(JsonGenerator json) throws IOException {
        Json.writeObjects(json, "files", report.files(), file -> {
            json.writeStringField("file", file.name());
            json.writeStringField("domain", file.table().domain());
            json.writeStringField(
                    "table", file.table().isDomainOnly() ? null : file.table().toString());
            json.writeStringField("outcome", file.outcome().name());
            json.writeStringField("strategy", file.strategy());
            json.writeStringField("reason", file.reason().isEmpty() ? null : file.reason());
            writeCounts(json, file.counts());
            json.writeStringField(
                    "error",
                    file.problem() == null ? null : file.problem().code().name());
        });
    }

    private void writeSpecs(JsonGenerator json) throws IOException {
        Json.writeObjects(json, "specs", report.specs(), spec -> {
            json.writeStringField("table", spec.table().toString());
            json.writeStringField("path", spec.path());
            json.writeBooleanField("created", spec.before().isEmpty());
            json.writeStringField("diff", TextDiff.unified(spec.path(), spec.before(), spec.after()));
        });
    }

    private static void writeCounts(JsonGenerator json, RowCounts counts) throws IOException {
        json.writeNumberField("read", counts.read());
        json.writeNumberField("loaded", counts.accepted());
        json.writeNumberField("rejected", counts.rejected());
        json.writeNumberField("filtered", counts.filtered());
        RowCounts.Changes changes = counts.changes();
        if (changes != null) {
            json.writeNumberField("inserts", changes.inserts());
            json.writeNumberField("updates", changes.updates());
            json.writeNumberField("deletes", changes.deletes());
            json.writeNumberField("skipped", changes.skipped());
        }
    }
}
