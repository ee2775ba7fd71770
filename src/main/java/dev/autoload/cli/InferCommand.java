package dev.autoload.cli;

import dev.autoload.app.Workspace;
import dev.autoload.load.SpecDrafter;
import dev.autoload.progress.RunReport;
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

    /** Inferring changes no table and moves no file, so it needs no lock. */
    @Override
    Workspace open() throws IOException {
        return Workspace.forDryRun(this::project, progressListener());
    }

    @Override
    void carryOut(Workspace workspace) throws IOException {
        SpecDrafter drafter = workspace.services().specDrafter();
        SpecDrafter.Existing existing = clean ? SpecDrafter.Existing.INFER_AGAIN : SpecDrafter.Existing.KEEP;
        drafter.draft(scope(), existing).forEach(options().dryRun ? workspace.report()::add : drafter::write);
    }

    @Override
    void printResults(RunReport report) {
        if (options().dryRun || report.specs().isEmpty()) {
            runPrinter().printResults(report);
            say(report.specs().isEmpty() ? "No spec was written." : "");
            return;
        }
        for (RunReport.SpecLine spec : report.specs()) {
            say((spec.before().equals(spec.after()) ? "Unchanged: " : "Wrote ") + spec.path());
        }
    }
}
