package dev.autoload.cli;

import dev.autoload.app.Workspace;
import dev.autoload.problem.Words;
import dev.autoload.progress.RunReport;
import dev.autoload.report.RunPrinter;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
        name = "stage",
        description = "Moves the files that a spec takes from incoming to stage. Infers and loads nothing.",
        footer = {"  autoload stage --domains sales && autoload load --domains sales"})
final class StageCommand extends ScopedCommand {
    @Override
    void carryOut(Workspace workspace) throws IOException {
        loader(workspace).stage();
    }

    @Override
    void printResults(RunPrinter printer, RunReport report) {
        list("Staged ", report.files());
    }

    @Override
    void printPlan(RunPrinter printer, RunReport report) {
        list("Would stage ", report.files());
    }

    private void list(String verb, List<RunReport.FileLine> files) {
        files.forEach(file -> say(file.table().domain() + "/" + file.name()));
        say(files.isEmpty() ? nothingToDo() : verb + Words.count(files.size(), "file") + ".");
    }

    @Override
    String nothingToDo() {
        return "Nothing to stage.";
    }
}
