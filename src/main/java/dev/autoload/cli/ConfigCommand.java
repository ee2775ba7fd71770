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
    private @Nullable String name;

    @Override
    int run() throws IOException {
        Project project = project();
        Application application = project.application();
        if (name == null) {
            print(application, application.root().toString(), null, SettingInForce.of(application));
        } else if (isMeantAsSource(project, name)) {
            SourceSpec source = project.source(name);
            source.problem().ifPresent(problem -> {
                throw problem.toException();
            });
            print(application, source.toString(), null, SettingInForce.of(application, source));
        } else {
            TableSpec spec = specOf(project, name);
            String heading = spec.id() + (spec.target().equals(spec.id()) ? "" : ", stored as " + spec.target());
            print(application, heading, spec, SettingInForce.of(application, spec));
        }
        return ExitCode.OK;
    }

    private static boolean isMeantAsSource(Project project, String name) {
        return project.sources().stream().anyMatch(source -> source.name().equals(name) || !name.contains("."));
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

    private void print(Application application, String heading, @Nullable TableSpec spec, List<SettingInForce> settings)
            throws IOException {
        if (wantsJson()) {
            printJson(application, spec, settings);
        } else {
            console()
                    .print(Style.BOLD, heading + (application.env() == null ? "" : " (env " + application.env() + ")"));
            printTable(settings);
        }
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
