package dev.autoload.cli;

import dev.autoload.app.Workspace;
import dev.autoload.progress.Failures;
import dev.autoload.progress.RunReport;
import dev.autoload.report.Json;
import dev.autoload.report.RunJson;
import dev.autoload.report.RunPrinter;
import java.io.IOException;
import java.util.function.BiConsumer;

/**
 * A command that changes the data directory under its lock, and ends with a report. Each of its three steps has a twin
 * for {@code --dry-run}, and {@link #run} chooses between the two sets.
 */
abstract class WritingCommand extends BaseCommand {
    @FunctionalInterface
    private interface Work {
        void in(Workspace workspace) throws IOException;
    }

    /** Returns the line to print when the report is empty. */
    abstract String nothingToDo();

    @Override
    boolean takesDryRun() {
        return true;
    }

    @Override
    int run() throws IOException {
        return options().dryRun
                ? print(reportOf(openForDryRun(), this::plan), this::printPlan)
                : print(reportOf(open(), this::carryOut), this::printResults);
    }

    Workspace open() throws IOException {
        return Workspace.open(this::loggedProject, patience(), stoppableListener());
    }

    Workspace openForDryRun() throws IOException {
        return Workspace.forDryRun(this::project, stoppableListener());
    }

    abstract void carryOut(Workspace workspace) throws IOException;

    /** Reports what {@link #carryOut} would do. The default suits a command of batches, which a dry run only prepares. */
    void plan(Workspace workspace) throws IOException {
        carryOut(workspace);
    }

    void printResults(RunPrinter printer, RunReport report) {
        if (report.tables().isEmpty()
                && report.files().isEmpty()
                && report.failures().isEmpty()) {
            say(nothingToDo());
        } else {
            printer.printResults(report);
        }
    }

    void printPlan(RunPrinter printer, RunReport report) {
        printResults(printer, report);
    }

    Json.Value json(RunReport report, int exitCode) {
        return new RunJson(report, options().dryRun, exitCode);
    }

    /** Does the work, and closes the workspace. */
    private static RunReport reportOf(Workspace workspace, Work work) throws IOException {
        RunReport report = workspace.report();
        try (workspace) {
            try {
                work.in(workspace);
            } catch (IOException | RuntimeException failure) {
                // What was done before the failure is told too.
                if (report.isEmpty()) {
                    throw failure;
                }
                report.fail("", Failures.explain(failure, workspace.application()));
            }
        }
        return report;
    }

    private int print(RunReport report, BiConsumer<RunPrinter, RunReport> text) throws IOException {
        int exitCode = ExitCode.of(report.failures());
        RunPrinter printer = new RunPrinter(console(), options().dryRun, options().verbose);
        if (wantsJson()) {
            Json.print(console(), json(report, exitCode));
        } else {
            text.accept(printer, report);
        }
        printer.printMessages(report);
        return exitCode;
    }
}
