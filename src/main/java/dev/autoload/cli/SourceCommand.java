package dev.autoload.cli;

import dev.autoload.extract.ExtractRun;
import dev.autoload.problem.Problem;
import dev.autoload.progress.RunReport;
import dev.autoload.report.Json;
import dev.autoload.report.OfferOutput;
import dev.autoload.report.RunPrinter;
import dev.autoload.source.Extraction;
import dev.autoload.source.Offer;
import dev.autoload.spec.project.Project;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Parameters;

abstract class SourceCommand extends BaseCommand {
    @Parameters(index = "0", paramLabel = "SOURCE", description = "The name of a file in metadata/sources.")
    private String source = "";

    final ExtractRun runOf(Project project) {
        return new ExtractRun(project, project.source(source), stoppableListener());
    }

    /** Prints what is selected or all that there is, and why any table cannot be extracted. */
    final int list(ExtractRun run, Extraction.Request request, boolean all, boolean withColumns) throws IOException {
        ExtractRun.Listing listing = run.list(request);
        OfferOutput whole = new OfferOutput(run.source().name(), run.source().domain(), listing.offers());
        OfferOutput output = all ? whole : whole.selected();
        if (wantsJson()) {
            Json.print(console(), output);
        } else {
            output.print(console(), withColumns);
        }
        RunReport messages = listing.report().messages();
        List<RunReport.Failure> failures = new ArrayList<>(messages.failures());
        for (Offer offer : listing.offers()) {
            Problem problem = offer.problem();
            if (problem != null) {
                Problem masked = new Problem(problem.code(), top().redact.apply(problem.message()));
                failures.add(new RunReport.Failure(offer.name(), masked));
            }
        }
        new RunPrinter(console(), true, options().verbose).printMessages(messages, failures);
        return ExitCode.of(failures);
    }
}
