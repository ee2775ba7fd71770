package dev.autoload.cli;

import dev.autoload.report.RunPrinter;
import dev.autoload.run.Inference;
import dev.autoload.run.RunReport;
import dev.autoload.run.Workspace;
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
        new Inference(workspace, scope(), clean ? Inference.Existing.INFER_AGAIN : Inference.Existing.KEEP, !isDryRun())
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
