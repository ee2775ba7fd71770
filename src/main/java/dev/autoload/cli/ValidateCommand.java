package dev.autoload.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.autoload.problem.Words;
import dev.autoload.report.Console.Style;
import dev.autoload.report.Json;
import dev.autoload.spec.Finding;
import dev.autoload.spec.project.Project;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
        name = "validate",
        description =
                "Lists every fault in the specs and settings, as file:line, and tries each database in use. An edit that needs `rebuild` is a fault too. Exits 2 on errors; warnings alone exit 0.",
        footer = {"  autoload validate", "  autoload validate --env PROD --format json"})
final class ValidateCommand extends BaseCommand {
    @Override
    int run() throws IOException {
        Project project = readProject();
        List<Finding> findings = new ProjectCheck(project).findings();
        long errors = findings.stream().filter(Finding::isError).count();
        long tables = project.domains().stream()
                .mapToLong(
                        domain -> domain.tables().size() + domain.brokenTables().size())
                .sum();
        if (wantsJson()) {
            Json.print(console(), json -> {
                json.writeStartObject();
                json.writeBooleanField("valid", errors == 0);
                json.writeNumberField("tables", tables);
                Json.writeObjects(json, "findings", findings, finding -> write(json, finding));
                json.writeEndObject();
            });
        } else {
            findings.forEach(this::print);
            if (!options().quiet) {
                int sources = project.sources().size();
                String checked = Words.count(tables, "table") + " in "
                        + Words.count(project.domains().size(), "domain")
                        + (sources == 0 ? "" : ", and " + Words.count(sources, "source"));
                String found = Words.count(errors, "error") + ", " + Words.count(findings.size() - errors, "warning");
                console().print(errors == 0 ? Style.GREEN : Style.RED, "Checked " + checked + ": " + found + ".");
            }
        }
        return errors == 0 ? ExitCode.OK : ExitCode.USAGE;
    }

    private void print(Finding finding) {
        String line = finding.origin().place() + ": " + severityOf(finding) + ": " + finding.message();
        console().print(finding.isError() ? Style.RED : Style.PLAIN, line);
    }

    private static void write(JsonGenerator json, Finding finding) throws IOException {
        json.writeStringField("severity", severityOf(finding));
        json.writeStringField("code", finding.code().name());
        json.writeStringField("file", finding.origin().name());
        json.writeNumberField("line", finding.origin().line());
        json.writeStringField("domain", finding.domain());
        json.writeStringField("table", finding.table());
        json.writeStringField("message", finding.message());
    }

    private static String severityOf(Finding finding) {
        return finding.isError() ? "error" : "warning";
    }
}
