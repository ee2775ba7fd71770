package dev.autoload.cli;

import dev.autoload.app.Workspace;
import dev.autoload.problem.Words;
import dev.autoload.progress.RunReport;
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
    void printResults(RunReport report) {
        List<RunReport.FileLine> files = report.files();
        String verb = options().dryRun ? "Would stage " : "Staged ";
        files.forEach(file -> say(file.table().domain() + "/" + file.name()));
        say(files.isEmpty() ? "Nothing to stage." : verb + Words.count(files.size(), "file") + ".");
    }
}
