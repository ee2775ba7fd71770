package dev.autoload.cli;

import dev.autoload.app.Workspace;
import dev.autoload.progress.Failures;
import dev.autoload.progress.RunReport;
import dev.autoload.report.Json;
import dev.autoload.report.RunJson;
import java.io.IOException;

/** Runs a command that changes the data directory under its lock, or only plans that, and ends with a report. */
abstract class WritingCommand extends BaseCommand {
    /** Returns the line that the usual {@link #printResults} prints when the report is empty. */
    String nothingToDo() {
        return "Nothing to load.";
    }

    @Override
    boolean takesDryRun() {
        return true;
    }

    @Override
    int run() throws IOException {
        RunReport report = reportOf(open());
        int exitCode = ExitCode.of(report.failures());
        if (wantsJson()) {
            Json.print(console(), json(report, exitCode));
        } else {
            printResults(report);
        }
        runPrinter().printMessages(report);
        return exitCode;
    }

    Workspace open() throws IOException {
        return options().dryRun
                ? Workspace.forDryRun(this::project, stoppableListener())
                : Workspace.open(this::loggedProject, patience(), stoppableListener());
    }

    abstract void carryOut(Workspace workspace) throws IOException;

    /** Reports what {@link #carryOut} would do. The default suits work that minds a dry run itself, as batches do. */
    void plan(Workspace workspace) throws IOException {
        carryOut(workspace);
    }

    void printResults(RunReport report) {
        if (report.tables().isEmpty()
                && report.files().isEmpty()
                && report.failures().isEmpty()) {
            say(nothingToDo());
        } else {
            runPrinter().printResults(report);
        }
    }

    Json.Value json(RunReport report, int exitCode) {
        return new RunJson(report, options().dryRun, exitCode);
    }

    /** Does the work, and closes the workspace. */
    private RunReport reportOf(Workspace workspace) throws IOException {
        RunReport report = workspace.report();
        try (workspace) {
            try {
                if (options().dryRun) {
                    plan(workspace);
                } else {
                    carryOut(workspace);
                }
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
}
