package dev.autoload.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.autoload.directory.Targets;
import dev.autoload.extract.ExtractRun;
import dev.autoload.io.Location;
import dev.autoload.load.HeldTables;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.problem.Words;
import dev.autoload.progress.RunListener;
import dev.autoload.report.Console.Style;
import dev.autoload.report.Json;
import dev.autoload.source.Extraction;
import dev.autoload.source.Offer;
import dev.autoload.spark.SparkEngine;
import dev.autoload.spark.SqlSyntax;
import dev.autoload.spec.Application;
import dev.autoload.spec.Connection;
import dev.autoload.spec.Domain;
import dev.autoload.spec.Finding;
import dev.autoload.spec.SqlExpression;
import dev.autoload.spec.TableId;
import dev.autoload.spec.project.Project;
import dev.autoload.spec.setting.Origin;
import dev.autoload.spec.source.SourceSpec;
import dev.autoload.target.ConnectionCheck;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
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
        List<Finding> findings = new ArrayList<>(project.findings());
        for (SqlExpression expression : project.expressions()) {
            SqlSyntax.check(expression).ifPresent(findings::add);
        }
        project.sources().forEach(source -> findings.addAll(source.findings()));
        if (project.problem().isEmpty()) {
            for (SourceSpec source : project.sources()) {
                if (source.connection() != null && source.problem().isEmpty()) {
                    findings.addAll(trySource(project, source));
                }
            }
            connectionsInUse(project)
                    .forEach(connection -> tryConnection(project, connection).ifPresent(findings::add));
            HeldTables.in(project).forEach((table, problem) -> findings.add(findingOf(project, table, problem)));
        }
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
                json.writeArrayFieldStart("findings");
                for (Finding finding : findings) {
                    write(json, finding);
                }
                json.writeEndArray();
                json.writeEndObject();
            });
        } else {
            findings.forEach(this::print);
            if (!options().quiet) {
                console()
                        .print(
                                errors == 0 ? Style.GREEN : Style.RED,
                                "Checked " + Words.count(tables, "table") + " in "
                                        + Words.count(project.domains().size(), "domain")
                                        + (project.sources().isEmpty()
                                                ? ""
                                                : ", and "
                                                        + Words.count(
                                                                project.sources()
                                                                        .size(),
                                                                "source"))
                                        + ": "
                                        + Words.count(errors, "error")
                                        + ", " + Words.count(findings.size() - errors, "warning") + ".");
            }
        }
        return errors == 0 ? ExitCode.OK : ExitCode.USAGE;
    }

    private static Finding findingOf(Project project, TableId table, Problem hold) {
        Location spec = project.table(table).location();
        String path = spec.relativeTo(project.application().root()).orElse(spec.toString());
        return new Finding(
                Finding.Severity.ERROR,
                hold.code(),
                new Origin(Origin.Kind.FILE, path, 1, List.of()),
                hold.message(),
                table.domain(),
                table.table());
    }

    private static List<Connection> connectionsInUse(Project project) {
        Application application = project.application();
        List<Connection> used = new ArrayList<>();
        for (Domain domain : project.domains()) {
            domain.tables().forEach(table -> used.add(application.connectionOf(table)));
            if (domain.tables().isEmpty() && domain.problem() == null) {
                used.add(application.connectionOfNewTable(domain));
            }
        }
        if (project.domains().isEmpty()) {
            used.add(application.connectionOfNewTable(null));
        }
        used.add(application.auditConnection());
        return used.stream().distinct().toList();
    }

    private static Optional<Finding> tryConnection(Project project, Connection connection) {
        Problem problem;
        try (Targets targets = new Targets(new SparkEngine(project.application()))) {
            if (targets.of(connection) instanceof ConnectionCheck target) {
                target.check();
            }
            return Optional.empty();
        } catch (AutoloadException failure) {
            problem = failure.problem();
        } catch (IOException failure) {
            problem = new Problem(ErrorCode.CONNECTION_FAILED, Words.reason(failure));
        }
        return Optional.of(new Finding(
                Finding.Severity.ERROR, problem.code(), connection.origin(), problem.message(), null, null));
    }

    /** Holds a database's rules against its catalog. No tap is run. */
    private static List<Finding> trySource(Project project, SourceSpec source) throws IOException {
        Set<Finding> findings = new LinkedHashSet<>();
        BiConsumer<@Nullable ErrorCode, String> add = (code, message) -> findings.add(new Finding(
                code == null ? Finding.Severity.WARNING : Finding.Severity.ERROR,
                code == null ? ErrorCode.SPEC_INVALID : code,
                source.origin(),
                project.application().redact(message),
                source.domain(),
                null));
        try {
            ExtractRun.Listing listing = new ExtractRun(project, source, RunListener.NONE).list(Extraction.Request.ALL);
            listing.report().events().forEach(event -> add.accept(event.code(), event.message()));
            listing.offers().stream()
                    .map(Offer::problem)
                    .filter(Objects::nonNull)
                    .forEach(problem -> add.accept(problem.code(), problem.message()));
        } catch (AutoloadException failure) {
            add.accept(failure.code(), failure.problem().message());
        }
        return List.copyOf(findings);
    }

    private void print(Finding finding) {
        console()
                .print(
                        finding.isError() ? Style.RED : Style.PLAIN,
                        finding.origin().place() + ": " + severityOf(finding) + ": " + finding.message());
    }

    private static void write(JsonGenerator json, Finding finding) throws IOException {
        json.writeStartObject();
        json.writeStringField("severity", severityOf(finding));
        json.writeStringField("code", finding.code().name());
        json.writeStringField("file", finding.origin().name());
        json.writeNumberField("line", finding.origin().line());
        json.writeStringField("domain", finding.domain());
        json.writeStringField("table", finding.table());
        json.writeStringField("message", finding.message());
        json.writeEndObject();
    }

    private static String severityOf(Finding finding) {
        return finding.isError() ? "error" : "warning";
    }
}
