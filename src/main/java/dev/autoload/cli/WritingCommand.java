package dev.autoload.cli;

import dev.autoload.app.Workspace;
import dev.autoload.progress.Failures;
import dev.autoload.progress.RunListener;
import dev.autoload.progress.RunReport;
import dev.autoload.report.Json;
import dev.autoload.report.RunJson;
import dev.autoload.report.RunPrinter;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** A command that changes the data directory under its lock, and ends with a report. */
abstract class WritingCommand extends BaseCommand {
    /** What the command does while it holds the directory. */
    abstract void work(Workspace workspace) throws IOException;

    /** Printed when the report is empty. */
    abstract String nothingToDo();

    @Override
    int run() throws IOException {
        RunReport report;
        try (Workspace workspace = open()) {
            report = workspace.report();
            try {
                work(workspace);
            } catch (IOException | RuntimeException failure) {
                // What was done before the failure is told too.
                if (report.isEmpty()) {
                    throw failure;
                }
                workspace.report().fail("", Failures.explain(failure, workspace.application()));
            }
        }
        return print(report);
    }

    Workspace open() throws IOException {
        RunListener observer = observer();
        observer.wantsStop();
        if (isDryRun()) {
            return Workspace.forDryRun(this::project, observer);
        }
        return Workspace.open(this::loggedProject, Duration.ofSeconds(options().waitSeconds), observer);
    }

    final boolean isDryRun() {
        return options().dryRun;
    }

    @Override
    boolean takesDryRun() {
        return true;
    }

    final int print(RunReport report) throws IOException {
        int exitCode = exitCodeOf(report.failures());
        RunPrinter printer = new RunPrinter(console(), isDryRun(), options().verbose);
        if (wantsJson()) {
            Json.print(console(), json(report, exitCode));
        } else {
            printResults(printer, report);
        }
        printer.printMessages(report);
        return exitCode;
    }

    Json.Value json(RunReport report, int exitCode) {
        return new RunJson(report, isDryRun(), exitCode);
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

    final void say(String line) {
        if (!options().quiet && !wantsJson()) {
            console().print(line);
        }
    }

    static int exitCodeOf(List<RunReport.Failure> failures) {
        return failures.stream()
                .map(failure -> failure.problem().code())
                .mapToInt(ExitCode::of)
                .max()
                .orElse(ExitCode.OK);
    }

    final RunListener observer() {
        return new ProgressObserver(console(), invocation().observer());
    }
}
