package dev.autoload.extract;

import dev.autoload.app.Workspace;
import dev.autoload.load.Loader;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.progress.Failures;
import dev.autoload.progress.RunListener;
import dev.autoload.progress.RunReport;
import dev.autoload.source.Extraction;
import dev.autoload.source.Offer;
import dev.autoload.source.RunLog;
import dev.autoload.source.SourceStore;
import dev.autoload.source.log.LogExtractor;
import dev.autoload.spec.Scope;
import dev.autoload.spec.project.Project;
import dev.autoload.spec.source.SourceSpec;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;

/** Pulls from one source into the landing zone. It holds that source, and not the data directory. */
public record ExtractRun(Project project, SourceSpec source, RunListener observer) {
    /** What a source has, and what there was to say about it. */
    public record Listing(List<Offer> offers, ExtractReport report) {}

    /** Throws when the source's spec is broken. */
    public ExtractRun {
        source.problem().ifPresent(problem -> {
            throw problem.toException();
        });
    }

    /** Throws for wrong usage, and when another run holds the source. Any other failure is in the report, beside what was landed before it. */
    public ExtractReport extract(Extraction.Request request, Duration patience) throws IOException {
        return extract(
                request, patience, extraction -> Extractors.of(extraction).extract());
    }

    /** Reads the log from a position that the user gave. */
    public ExtractReport extractFrom(String position, Duration patience) throws IOException {
        return extract(Extraction.Request.ALL, patience, extraction -> LogExtractor.extractFrom(extraction, position));
    }

    public ExtractReport dropSlot(Duration patience) throws IOException {
        return extract(Extraction.Request.ALL, patience, LogExtractor::drop);
    }

    /** Other work on a source, under its lock. */
    @FunctionalInterface
    public interface Work {
        void on(Extraction extraction) throws IOException;
    }

    public ExtractReport extract(Extraction.Request request, Duration patience, Work work) throws IOException {
        ExtractReport report = newReport();
        try (SourceStore store =
                SourceStore.open(project.application(), source.name(), patience, observer::wantsStop)) {
            Instant started = Instant.now();
            Extraction extraction = new Extraction(project, source, request, store, report.listener());
            try {
                work.on(extraction);
            } catch (IOException | RuntimeException failure) {
                if (failure instanceof AutoloadException wrong
                        && wrong.code() == ErrorCode.USAGE
                        && report.lines().isEmpty()) {
                    // A slip on the command line says nothing about the source.
                    throw wrong;
                }
                report.fail(null, Failures.explain(failure, project.application()));
            }
            try {
                // A stop says nothing about the source.
                if (!observer.wantsStop()) {
                    RunLog.record(
                            store,
                            started,
                            report.events(),
                            table -> table.table().isEmpty() || extraction.wants(List.of(), table.table()));
                }
            } catch (IOException failure) {
                report.fail(null, Failures.explain(failure, project.application()));
            }
        }
        return report;
    }

    /** Loads all that waits in the source's domain. Failures are in the report. */
    public RunReport load(Supplier<Project> projects, Duration patience) {
        RunReport report = new RunReport();
        try (Workspace workspace = Workspace.open(projects, patience, observer)) {
            report = workspace.report();
            new Loader(
                            workspace,
                            new Scope(List.of(project.domain(source.domain()).name()), List.of()),
                            null)
                    .stageAndLoad();
        } catch (IOException | RuntimeException failure) {
            Problem problem = Failures.explain(failure, project.application());
            report.fail(
                    "",
                    problem.code() != ErrorCode.LOCKED
                            ? problem
                            : new Problem(
                                    ErrorCode.LOCKED,
                                    "Another run holds this data directory, so what was landed waits for the next run. Use --wait SECONDS, or --no-load."));
        }
        return report;
    }

    /** Takes no lock, and lands nothing. */
    public Listing list(Extraction.Request request) throws IOException {
        ExtractReport report = newReport();
        Extraction extraction = new Extraction(project, source, request, null, report.listener());
        List<Offer> offers = Extractors.of(extraction).offers().stream()
                .filter(offer -> extraction.wants(List.of(offer.name()), offer.target()))
                .toList();
        return new Listing(offers, report);
    }

    private ExtractReport newReport() {
        ExtractReport report = new ExtractReport(source, project.application(), observer);
        source.findings().forEach(finding -> report.messages().tell("", Notice.warning(finding.toString())));
        return report;
    }
}
