package dev.autoload.cli;

import dev.autoload.app.Workspace;
import dev.autoload.correct.FileChoice;
import dev.autoload.correct.UnresolvedFiles;
import dev.autoload.landing.Landed;
import dev.autoload.ledger.Outcome;
import dev.autoload.progress.RunReport;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "dismiss",
        description = "Archives files in datasets/unresolved without loading them.",
        footer = {"  autoload dismiss floorplan.png", "  autoload dismiss datasets/unresolved/sales/*"})
final class DismissCommand extends WritingCommand {
    @Parameters(paramLabel = "FILE", arity = "1..*", description = "Unresolved files, by path or name.")
    private List<String> files = new ArrayList<>();

    @Override
    void carryOut(Workspace workspace) throws IOException {
        UnresolvedFiles unresolved = workspace.services().unresolvedFiles();
        unresolved.dismiss(unresolved.chosenBy(new FileChoice(files, locate("."))));
    }

    @Override
    void plan(Workspace workspace) throws IOException {
        UnresolvedFiles unresolved = workspace.services().unresolvedFiles();
        for (Landed file : unresolved.chosenBy(new FileChoice(files, locate(".")))) {
            workspace.report().add(unresolved.planDismissal(file));
        }
    }

    @Override
    void printResults(RunReport report) {
        String verb = options().dryRun ? "Would archive " : "Archived ";
        List<RunReport.FileLine> dismissed = report.files().stream()
                .filter(file -> file.outcome() == Outcome.DISMISSED)
                .toList();
        dismissed.forEach(file -> say(verb + file.name() + ", unloaded."));
        if (dismissed.isEmpty()) {
            say("Nothing was dismissed.");
        }
    }
}
