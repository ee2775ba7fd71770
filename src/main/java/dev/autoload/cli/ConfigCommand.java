package dev.autoload.cli;

import dev.autoload.problem.Suggestions;
import dev.autoload.report.Console.Style;
import dev.autoload.report.Json;
import dev.autoload.report.TextTable;
import dev.autoload.report.TextTable.Cell;
import dev.autoload.report.TextTable.Column;
import dev.autoload.spec.Application;
import dev.autoload.spec.TableId;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.project.Project;
import dev.autoload.spec.project.SettingInForce;
import dev.autoload.spec.project.TableDocument;
import dev.autoload.spec.setting.Origin;
import dev.autoload.spec.source.SourceSpec;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "config",
        description = "Shows each setting in force and where it comes from, with secrets masked.",
        footer = {
            "  autoload config",
            "  autoload config shop.order --env PROD",
            "  autoload config shop                   a source"
        })
final class ConfigCommand extends BaseCommand {
    @Parameters(
            arity = "0..1",
            paramLabel = "DOMAIN.TABLE|SOURCE",
            description = "Shows this table's or source's settings, not the application's.")
    private @Nullable String table;

    @Override
    int run() throws IOException {
        Project project = project();
        Application application = project.application();
        SourceSpec source = table == null ? null : sourceOf(project, table);
        TableSpec spec = table == null || source != null ? null : specOf(project, table);
        List<SettingInForce> settings = source != null
                ? SettingInForce.of(application, source)
                : spec == null ? SettingInForce.of(application) : SettingInForce.of(application, spec);
        if (wantsJson()) {
            printJson(application, spec, settings);
        } else {
            String subject = spec == null
                    ? Objects.toString(source, application.root().toString())
                    : spec.id() + (spec.target().equals(spec.id()) ? "" : ", stored as " + spec.target());
            console()
                    .print(Style.BOLD, subject + (application.env() == null ? "" : " (env " + application.env() + ")"));
            printTable(settings);
        }
        return ExitCode.OK;
    }

    private static @Nullable SourceSpec sourceOf(Project project, String name) {
        boolean isTable = name.contains(".") || project.sources().isEmpty();
        if (isTable
                && project.sources().stream().noneMatch(source -> source.name().equals(name))) {
            return null;
        }
        SourceSpec source = project.source(name);
        source.problem().ifPresent(problem -> {
            throw problem.toException();
        });
        return source;
    }

    private static TableSpec specOf(Project project, String name) {
        TableDocument document = project.table(TableId.parse(name));
        if (!document.exists()) {
            List<String> known = project.domains().stream()
                    .flatMap(domain -> domain.tables().stream())
                    .map(spec -> spec.id().toString())
                    .toList();
            throw usage("The table " + name + " has no spec." + Suggestions.offer(name, known));
        }
        return document.spec();
    }

    private void printTable(List<SettingInForce> settings) {
        TextTable rows = new TextTable(Column.left("setting"), Column.left("from"), Column.left("value"));
        for (SettingInForce setting : settings) {
            Style style = setting.origin().kind() == Origin.Kind.DEFAULT ? Style.DIM : Style.PLAIN;
            String value = Objects.toString(setting.value(), "-");
            rows.add(List.of(
                    new Cell(setting.key(), style),
                    new Cell(setting.origin().toString(), style),
                    new Cell(value.isBlank() ? '"' + value + '"' : value, style)));
        }
        rows.print(console());
    }

    private void printJson(Application application, @Nullable TableSpec spec, List<SettingInForce> settings)
            throws IOException {
        Json.print(console(), json -> {
            json.writeStartObject();
            json.writeStringField("root", application.root().toString());
            json.writeStringField("env", application.env());
            if (spec != null) {
                json.writeStringField("table", spec.id().toString());
                json.writeStringField("target", spec.target().toString());
            }
            json.writeObjectFieldStart("settings");
            for (SettingInForce setting : settings) {
                json.writeObjectFieldStart(setting.key());
                json.writeStringField("value", setting.value());
                json.writeStringField("from", setting.origin().toString());
                json.writeEndObject();
            }
            json.writeEndObject();
            json.writeEndObject();
        });
    }
}
