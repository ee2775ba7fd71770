package dev.autoload.cli;

import dev.autoload.extract.ExtractReport;
import dev.autoload.extract.ExtractRun;
import dev.autoload.extract.TapDump;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.progress.RunReport;
import dev.autoload.report.ExtractOutput;
import dev.autoload.report.Json;
import dev.autoload.report.RunPrinter;
import dev.autoload.source.Extraction;
import dev.autoload.source.singer.TapExtractor;
import java.io.IOException;
import java.time.Duration;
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
        if (dropsSlot ? hasOtherChoice || startPosition != null : hasOtherChoice && startPosition != null) {
            throw new AutoloadException(
                    ErrorCode.USAGE,
                    "--drop-slot and --start-position go neither with each other, nor with --full-refresh, --tables, --dump or --dry-run.");
        }
        if (dump != null) {
            return print(TapDump.of(runOf(project()), request, dump));
        }
        if (options().dryRun) {
            return list(runOf(project()), request, false, false);
        }
        ExtractRun run = runOf(loggedProject());
        ExtractReport extract = extract(run, request);
        ExtractOutput output = new ExtractOutput(extract);
        if (!wantsJson() && !dropsSlot) {
            output.print(console());
            console().out().flush();
        }
        RunReport report = landsOnly || dropsSlot || run.observer().wantsStop()
                ? new RunReport()
                : run.load(this::loggedProject, patience());
        extract.addTo(report);
        // Status 3 promises that nothing was touched.
        int exitCode = report.failures().stream()
                .map(failure -> failure.problem().code())
                .mapToInt(code -> code == ErrorCode.LOCKED ? ExitCode.FAILED : ExitCode.of(code))
                .max()
                .orElse(ExitCode.OK);
        RunPrinter printer = new RunPrinter(console(), false, options().verbose);
        if (wantsJson()) {
            Json.print(console(), output.json(report, exitCode));
        } else if (!report.tables().isEmpty() && !options().quiet) {
            console().print("");
            printer.printResults(report);
        }
        printer.printMessages(report);
        return exitCode;
    }

    private ExtractReport extract(ExtractRun run, Extraction.Request request) throws IOException {
        if (dropsSlot) {
            return run.dropSlot(patience());
        }
        return startPosition == null ? run.extract(request, patience()) : run.extractFrom(startPosition, patience());
    }

    private int print(TapDump given) {
        given.json().lines().forEach(console()::print);
        new RunPrinter(console(), true, options().verbose).printMessages(given.messages());
        return WritingCommand.exitCodeOf(given.messages().failures());
    }

    private Duration patience() {
        return Duration.ofSeconds(options().waitSeconds);
    }
}
