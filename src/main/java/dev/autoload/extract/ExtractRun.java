package dev.autoload.extract;

import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.progress.Failures;
import dev.autoload.progress.RunListener;
import dev.autoload.progress.RunReport;
import dev.autoload.source.ExtractLog;
import dev.autoload.source.Extraction;
import dev.autoload.source.Extractor;
import dev.autoload.source.Offer;
import dev.autoload.source.SourceStore;
import dev.autoload.source.jdbc.DatabaseExtractor;
import dev.autoload.source.log.LogExtractor;
import dev.autoload.source.singer.TapExtractor;
import dev.autoload.spec.TableId;
import dev.autoload.spec.project.Project;
import dev.autoload.spec.source.SourceSpec;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import org.apache.commons.io.function.IOConsumer;

/** Pulls from one source into the landing zone. It holds that source, and not the data directory. */
public record ExtractRun(Project project, SourceSpec source, RunListener listener) {
    /** Holds the tables that a source offers, and the messages of asking for them. */
    public record Listing(List<Offer> offers, ExtractReport report) {}

    /** Holds what a tap would be given, as JSON with secrets masked, and the messages of working that out. */
    public record TapDump(String json, RunReport messages) {}

    /** Throws when the source's spec is broken. */
    public ExtractRun {
        source.problem().ifPresent(problem -> {
            throw problem.toException();
        });
    }

    /** Lands what is new. It throws for wrong usage and for a held source; any other failure is in the report. */
    public ExtractReport extract(Extraction.Request request, Duration patience) throws IOException {
        return underLock(
                request, patience, extraction -> extractorOf(extraction).extract());
    }

    /** Reads the log from a position that the user gave. */
    public ExtractReport extractFrom(String position, Duration patience) throws IOException {
        return underLock(
                Extraction.Request.ALL, patience, extraction -> LogExtractor.extractFrom(extraction, position));
    }

    public ExtractReport dropSlot(Duration patience) throws IOException {
        return underLock(Extraction.Request.ALL, patience, LogExtractor::drop);
    }

    private ExtractReport underLock(Extraction.Request request, Duration patience, IOConsumer<Extraction> work)
            throws IOException {
        ExtractReport report = newReport();
        try (SourceStore store =
                SourceStore.open(project.application(), source.name(), patience, listener::wantsStop)) {
            Instant started = Instant.now();
            Extraction extraction = new Extraction(project, source, request, store, report);
            try {
                work.accept(extraction);
            } catch (IOException | RuntimeException failure) {
                if (failure instanceof AutoloadException wrong
                        && wrong.code() == ErrorCode.USAGE
                        && report.lines().isEmpty()) {
                    // A slip on the command line says nothing about the source.
                    throw wrong;
                }
                report.failed(null, Failures.explain(failure, project.application()));
            }
            try {
                // A stop says nothing about the source.
                if (!listener.wantsStop()) {
                    Predicate<TableId> wasAsked =
                            table -> table.table().isEmpty() || extraction.wants(List.of(), table.table());
                    ExtractLog.record(store, started, report.events(), wasAsked);
                }
            } catch (IOException failure) {
                report.failed(null, Failures.explain(failure, project.application()));
            }
        }
        return report;
    }

    /** Asks the source for its tables. It takes no lock, and lands nothing. */
    public Listing list(Extraction.Request request) throws IOException {
        ExtractReport report = newReport();
        Extraction extraction = new Extraction(project, source, request, null, report);
        List<Offer> offers = extractorOf(extraction).offers().stream()
                .filter(offer -> extraction.wants(List.of(offer.name()), offer.target()))
                .toList();
        return new Listing(offers, report);
    }

    /** Works out one of a tap's inputs. It takes no lock, and lands nothing. */
    public TapDump dump(Extraction.Request request, TapExtractor.Input input) throws IOException {
        if (source.connection() != null) {
            throw ErrorCode.USAGE.exception(
                    "--dump is for taps. For a database, use `autoload select`, `autoload state get` or `autoload config`.");
        }
        ExtractReport report = new ExtractReport(source, project.application(), listener);
        Extraction extraction = new Extraction(project, source, request, null, report);
        return new TapDump(new TapExtractor(extraction).dump(input), report.messages());
    }

    private Extractor extractorOf(Extraction extraction) {
        return source.connection() == null
                ? new TapExtractor(extraction)
                : new DatabaseExtractor(extraction, new LogExtractor(extraction)::extract);
    }

    private ExtractReport newReport() {
        ExtractReport report = new ExtractReport(source, project.application(), listener);
        source.findings().forEach(finding -> report.messages().warn("", finding.toString()));
        return report;
    }
}
