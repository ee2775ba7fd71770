package dev.autoload.cli;

import dev.autoload.app.Workspace;
import dev.autoload.extract.ExtractReport;
import dev.autoload.extract.ExtractRun;
import dev.autoload.load.Loader;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.progress.Failures;
import dev.autoload.progress.RunReport;
import dev.autoload.report.ExtractOutput;
import dev.autoload.report.Json;
import dev.autoload.report.RunPrinter;
import dev.autoload.source.Extraction;
import dev.autoload.source.singer.TapExtractor;
import dev.autoload.spec.Scope;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "extract",
        description = "Pulls what is new from a database or a tap, lands it in incoming, and loads it.",
        footer = {
            "  autoload extract shop",
            "  autoload extract shop --tables orders --full-refresh",
            "  autoload extract shop --no-load"
        })
final class ExtractCommand extends SourceCommand {
    private static final Problem LOAD_MUST_WAIT = ErrorCode.LOCKED.problem(
            "Another run holds this data directory, so what was landed waits for the next run. Use --wait SECONDS, or --no-load.");

    @Option(names = "--no-load", order = 1, description = "Only lands the deliveries, for a later run to load.")
    private boolean landsOnly;

    @Option(names = "--full-refresh", order = 2, description = "Reads everything again, whatever the state says.")
    private boolean isFullRefresh;

    @Option(
            names = "--tables",
            paramLabel = "NAME",
            split = ",",
            order = 3,
            description = "Only these of the selected tables. Names may have wildcards.")
    private List<String> tables = new ArrayList<>();

    @Option(
            names = "--dump",
            paramLabel = "WHAT",
            order = 4,
            description = "Only prints what a tap would be given: catalog, state or config.")
    private TapExtractor.@Nullable Input dump;

    @Option(
            names = "--start-position",
            paramLabel = "POSITION",
            order = 5,
            description = "Reads the log from there, and takes no snapshot: an LSN, a binlog's FILE:OFFSET, or now.")
    private @Nullable String startPosition;

    @Option(
            names = "--drop-slot",
            order = 6,
            description = "Only drops the slot and the publication of the method LOG, and forgets the position.")
    private boolean dropsSlot;

    @Override
    boolean takesDryRun() {
        return true;
    }

    @Override
    int run() throws IOException {
        List<String> before = top().scope().tables();
        Extraction.Request request = new Extraction.Request(isFullRefresh, tables.isEmpty() ? before : tables);
        boolean hasOtherChoice = isFullRefresh || !request.tables().isEmpty() || dump != null || options().dryRun;
        boolean hasStart = startPosition != null;
        if ((dropsSlot && hasStart) || (hasOtherChoice && (dropsSlot || hasStart))) {
            throw usage(
                    "--drop-slot and --start-position go neither with each other, nor with --full-refresh, --tables, --dump or --dry-run.");
        }
        if (dump != null) {
            return print(runOf(project()).dump(request, dump));
        }
        return options().dryRun
                ? list(runOf(project()), request, false, false)
                : extractAndLoad(runOf(loggedProject()), request);
    }

    private int extractAndLoad(ExtractRun run, Extraction.Request request) throws IOException {
        ExtractReport extract = extract(run, request);
        ExtractOutput output = new ExtractOutput(extract);
        if (!wantsJson() && !dropsSlot) {
            output.print(console());
            console().out().flush();
        }
        RunReport report = landsOnly || dropsSlot || run.listener().wantsStop() ? new RunReport() : load(run);
        extract.addTo(report);
        // Status 3 promises that nothing was touched.
        int exitCode = report.failures().stream()
                .map(failure -> failure.problem().code())
                .mapToInt(code -> code == ErrorCode.LOCKED ? ExitCode.FAILED : ExitCode.of(code))
                .max()
                .orElse(ExitCode.OK);
        if (wantsJson()) {
            Json.print(console(), output.json(report, exitCode));
        } else if (!report.tables().isEmpty() && !options().quiet) {
            console().print("");
            runPrinter().printResults(report);
        }
        runPrinter().printMessages(report);
        return exitCode;
    }

    private ExtractReport extract(ExtractRun run, Extraction.Request request) throws IOException {
        if (dropsSlot) {
            return run.dropSlot(patience());
        }
        return startPosition == null ? run.extract(request, patience()) : run.extractFrom(startPosition, patience());
    }

    /** Loads all that waits in the source's domain. Failures are in the report. */
    private RunReport load(ExtractRun run) {
        String domain = run.project().domain(run.source().domain()).name();
        RunReport report = new RunReport();
        try (Workspace workspace = Workspace.open(this::loggedProject, patience(), run.listener())) {
            report = workspace.report();
            Loader.Options options = Loader.Options.of(new Scope(List.of(domain), List.of()));
            workspace.services().loader(options).stageAndLoad();
        } catch (IOException | RuntimeException failure) {
            Problem problem = Failures.explain(failure, run.project().application());
            report.fail("", problem.code() == ErrorCode.LOCKED ? LOAD_MUST_WAIT : problem);
        }
        return report;
    }

    private int print(ExtractRun.TapDump given) {
        given.json().lines().forEach(console()::print);
        new RunPrinter(console(), true, options().verbose).printMessages(given.messages());
        return ExitCode.of(given.messages().failures());
    }
}
