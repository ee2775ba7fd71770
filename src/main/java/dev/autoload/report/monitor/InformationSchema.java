package dev.autoload.report.monitor;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.autoload.ledger.Events;
import dev.autoload.ledger.Incident;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spark.ComputedTable;
import dev.autoload.spec.Application;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.project.Project;
import dev.autoload.spec.project.SettingInForce;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/** Declares the tables of {@code information_schema}, which are modelled on those of MemSQL's pipelines. */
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

    private InformationSchema() {}

    public static List<ComputedTable> tables(Project project) {
        BatchTables batches = new BatchTables(project.application());
        SchemaTable<?> files = new FileTable(project).files();
        SchemaTable<?> cursors = new CursorTable(project).cursors();
        return Stream.of(pipelines(project), batches.summary(), batches.splits(), errors(project), cursors, files)
                .map(table -> table.of(project.application()))
                .toList();
    }

    private static SchemaTable<?> pipelines(Project project) {
        SchemaTable.Source<PipelineStatus> rows = (ledger, visitor) ->
                IOConsumer.forEach(Overview.of(project, ledger, Instant.now()).pipelines(), visitor);
        return new SchemaTable<>("pipelines", rows, PipelineStatus::id)
                .text(
                        "config_json",
                        pipeline -> pipeline.spec() == null ? null : configOf(pipeline.spec(), project.application()))
                .text("state", pipeline -> pipeline.state().toString())
                .whole("skipped_batches", pipeline -> pipeline.recorded().skippedBatches());
    }

    // Values are redacted one by one, since JSON's escapes could disguise a secret.
    private static String configOf(TableSpec spec, Application application) {
        ObjectNode config = JsonNodeFactory.instance.objectNode();
        config.put("target", spec.target().toString()).put("pattern", Objects.toString(spec.pattern(), null));
        ObjectNode columns = config.putObject("columns");
        spec.schema()
                .fields()
                .forEach(column -> columns.put(column.name(), column.type().toString()));
        ObjectNode settings = config.putObject("settings");
        SettingInForce.of(application, spec).stream()
                .filter(setting -> setting.value() != null)
                .forEach(setting -> settings.put(setting.key(), setting.value()));
        return config.toString();
    }

    private static SchemaTable<?> errors(Project project) {
        return new SchemaTable<Incident>(
                        "pipelines_errors",
                        (ledger, visitor) -> {
                            ledger.history().incidents().each(visitor);
                            IOConsumer.forEach(new SourceHistory(project).incidents(), visitor);
                        },
                        Incident::table)
                .whole("error_id", Incident::id)
                .unixTime("error_unix_timestamp", Incident::time)
                .text("error_type", error -> error.kind() == Events.Kind.ERROR ? "Error" : "Warning")
                .text("error_code", error -> Objects.toString(error.code(), null))
                .text("error_message", Incident::message)
                .text("error_kind", error -> SourceHistory.isOfSource(error) ? "Extract" : kindOf(error.code()))
                .text("std_error", SourceHistory::errorLinesOf)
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
