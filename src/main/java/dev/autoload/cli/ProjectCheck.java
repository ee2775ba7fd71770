package dev.autoload.cli;

import dev.autoload.app.Workspace;
import dev.autoload.directory.Targets;
import dev.autoload.extract.ExtractRun;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.problem.Words;
import dev.autoload.progress.RunListener;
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

/** Finds the faults of a project, for {@code validate}. It asks the databases in use, and changes nothing. */
record ProjectCheck(Project project) {
    List<Finding> findings() throws IOException {
        List<Finding> findings = new ArrayList<>(project.findings());
        for (SqlExpression expression : project.expressions()) {
            SqlSyntax.check(expression).ifPresent(findings::add);
        }
        project.sources().forEach(source -> findings.addAll(source.findings()));
        if (project.problem().isEmpty()) {
            for (SourceSpec source : project.sources()) {
                if (source.connection() != null && source.problem().isEmpty()) {
                    findings.addAll(trySource(source));
                }
            }
            connectionsInUse().forEach(connection -> tryConnection(connection).ifPresent(findings::add));
            Workspace.tablesNeedingRebuild(project)
                    .forEach((table, problem) -> findings.add(findingOf(table, problem)));
        }
        return findings;
    }

    private Finding findingOf(TableId table, Problem hold) {
        String path = project.application().displayPath(project.table(table).location());
        return Finding.error(hold, Origin.file(path, 1), table);
    }

    private List<Connection> connectionsInUse() {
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

    private Optional<Finding> tryConnection(Connection connection) {
        Problem problem;
        try (Targets targets = new Targets(new SparkEngine(project.application()))) {
            if (targets.of(connection) instanceof ConnectionCheck target) {
                target.check();
            }
            return Optional.empty();
        } catch (AutoloadException failure) {
            problem = failure.problem();
        } catch (IOException failure) {
            problem = ErrorCode.CONNECTION_FAILED.problem(Words.reason(failure));
        }
        return Optional.of(new Finding(
                Finding.Severity.ERROR, problem.code(), connection.origin(), problem.message(), null, null));
    }

    /** Checks the rules of a database source against its catalog. */
    private List<Finding> trySource(SourceSpec source) throws IOException {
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
}
