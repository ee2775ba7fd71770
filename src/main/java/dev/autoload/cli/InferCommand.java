package dev.autoload.cli;

import dev.autoload.app.Workspace;
import dev.autoload.load.SpecInference;
import dev.autoload.progress.RunReport;
import dev.autoload.report.RunPrinter;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "infer",
        description = "Writes specs for the files in incoming, to edit before the first load. Loads nothing.",
        footer = {"  autoload infer", "  autoload infer --clean --tables sales.order"})
final class InferCommand extends ScopedCommand {
    @Option(names = "--clean", description = "Infers again for tables that have a spec, and keeps that as a .bak file.")
    private boolean clean;

    @Override
    Workspace open() throws IOException {
        return Workspace.forDryRun(this::project, observer());
    }

    @Override
    void work(Workspace workspace) throws IOException {
        new SpecInference(
                        workspace,
                        scope(),
                        clean ? SpecInference.Existing.INFER_AGAIN : SpecInference.Existing.KEEP,
                        !isDryRun())
                .run();
    }

    @Override
    void printResults(RunPrinter printer, RunReport report) {
        if (report.specs().isEmpty() || isDryRun()) {
            printer.printResults(report);
            say(report.specs().isEmpty() ? nothingToDo() : "");
        } else {
            report.specs()
                    .forEach(
                            spec -> say((spec.before().equals(spec.after()) ? "Unchanged: " : "Wrote ") + spec.path()));
        }
    }

    @Override
    String nothingToDo() {
        return "No spec was written.";
    }
}
