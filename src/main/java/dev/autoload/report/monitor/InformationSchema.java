package dev.autoload.report.monitor;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.autoload.ledger.Events;
import dev.autoload.ledger.Incident;
import dev.autoload.ledger.Ledger;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spark.ComputedTable;
import dev.autoload.spec.Application;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.project.Project;
import dev.autoload.spec.project.SettingInForce;
import dev.autoload.type.Field;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables of {@code information_schema}, after those of MemSQL's pipelines. Each is read when a query names it. */
public final class InformationSchema {
    private static final Set<ErrorCode> OF_TRANSFORMS =
            Set.of(ErrorCode.SCRIPT_FAILED, ErrorCode.SQL_INVALID, ErrorCode.EXPECTATION_FAILED);
    private static final Set<ErrorCode> OF_EXTRACTION = Set.of(
            ErrorCode.FILE_NO_DOMAIN,
            ErrorCode.FILE_NO_TABLE,
            ErrorCode.FILE_UNSUPPORTED,
            ErrorCode.FILE_UNREADABLE,
            ErrorCode.FILE_LIMIT_EXCEEDED,
            ErrorCode.FILE_CHANGED,
            ErrorCode.FILE_UNKNOWN_TO_LEDGER,
            ErrorCode.ARCHIVE_INCOMPLETE);

    private final Project project;
    private final Application application;

    private InformationSchema(Project project) {
        this.project = project;
        this.application = project.application();
    }

    public static List<ComputedTable> tables(Project project) {
        BatchTables batches = new BatchTables(project.application());
        FileTables files = new FileTables(project);
        return Stream.of(
                        new InformationSchema(project).pipelines(),
                        batches.summary(),
                        batches.splits(),
                        errors(project),
                        new CursorTable(project).cursors(),
                        files.files())
                .map(table -> table.of(project.application()))
                .toList();
    }

    private SchemaTable<?> pipelines() {
        return new SchemaTable<PipelineStatus>("pipelines", this::eachPipeline, PipelineStatus::id)
                .text("config_json", pipeline -> pipeline.spec() == null ? null : configOf(pipeline.spec()))
                .text("state", pipeline -> pipeline.state().toString())
                .whole("skipped_batches", pipeline -> pipeline.recorded().skippedBatches());
    }

    private void eachPipeline(Ledger ledger, Ledger.Visitor<PipelineStatus> visitor) throws IOException {
        for (PipelineStatus pipeline :
                Overview.of(project, ledger, Instant.now()).pipelines()) {
            visitor.visit(pipeline);
        }
    }

    // Values are redacted one by one, since JSON's escapes could disguise a secret.
    private String configOf(TableSpec spec) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
            json.writeStartObject();
            json.writeStringField("target", spec.target().toString());
            json.writeStringField("pattern", Objects.toString(spec.pattern(), null));
            json.writeObjectFieldStart("columns");
            for (Field column : spec.schema().fields()) {
                json.writeStringField(column.name(), column.type().toString());
            }
            json.writeEndObject();
            json.writeObjectFieldStart("settings");
            for (SettingInForce setting : SettingInForce.of(application, spec)) {
                if (setting.value() != null) {
                    json.writeStringField(setting.key(), setting.value());
                }
            }
            json.writeEndObject();
            json.writeEndObject();
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return text.toString();
    }

    private static SchemaTable<?> errors(Project project) {
        return new SchemaTable<Incident>(
                        "pipelines_errors",
                        (ledger, visitor) -> {
                            ledger.history().incidents().each(visitor);
                            for (Incident incident : new Sources(project).incidents()) {
                                visitor.visit(incident);
                            }
                        },
                        Incident::table)
                .whole("error_id", Incident::id)
                .unixTime("error_unix_timestamp", Incident::time)
                .text("error_type", error -> error.kind() == Events.Kind.ERROR ? "Error" : "Warning")
                .text("error_code", error -> Objects.toString(error.code(), null))
                .text("error_message", Incident::message)
                .text("error_kind", error -> Sources.isOfSource(error) ? "Extract" : kindOf(error.code()))
                .text("std_error", Sources::errorLinesOf)
                .text(
                        "load_data_line",
                        error -> error.row() == null ? null : error.row().text())
                .whole(
                        "load_data_line_number",
                        error -> error.row() == null ? null : error.row().line())
                .whole("batch_id", error -> error.batchId() == 0 ? null : error.batchId())
                .text("batch_source_partition_id", Incident::fileName)
                .text(
                        "column_name",
                        error -> error.row() == null ? null : error.row().column());
    }

    private static String kindOf(@Nullable ErrorCode code) {
        if (code == null) {
            return "Load";
        }
        if (code.owner() == ErrorCode.Owner.AUTOLOAD || code == ErrorCode.LEDGER_FAILED) {
            return "Internal";
        }
        if (OF_TRANSFORMS.contains(code)) {
            return "Transform";
        }
        return OF_EXTRACTION.contains(code) ? "Extract" : "Load";
    }
}
