package dev.autoload.cli;

import dev.autoload.app.Workspace;
import dev.autoload.correct.ColumnRenames;
import dev.autoload.correct.FileChoice;
import dev.autoload.correct.UnresolvedFiles;
import dev.autoload.spec.project.Project;
import dev.autoload.spec.project.TableDocument;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "retry",
        description = "Tries the files in datasets/unresolved again.",
        footer = {
            "  autoload retry",
            "  autoload retry product.xml --force",
            "  autoload retry --rename amt=amount order_20240302.csv"
        })
final class RetryCommand extends WritingCommand {
    @Parameters(paramLabel = "FILE", description = "Unresolved files, by path or name. Default: all.")
    private List<String> files = new ArrayList<>();

    @Option(names = "--force", description = "Loads held files as they are, and lifts maxShrink and maxRejected.")
    private boolean force;

    @Option(
            names = "--rename",
            paramLabel = "NEW=OLD",
            description =
                    "The file's column NEW is the table's column OLD: writes the alias into the spec. Repeatable.")
    private List<String> renames = new ArrayList<>();

    /** The specs that a dry run would have written. */
    private final List<TableDocument> assumed = new ArrayList<>();

    @Override
    int run() throws IOException {
        for (String rename : renames) {
            if (!rename.matches("(?s).+=.+")) {
                throw usage("--rename takes NEW=OLD, such as amt=amount, and not '" + rename + "'.");
            }
        }
        return super.run();
    }

    @Override
    Workspace openForDryRun() throws IOException {
        return Workspace.forDryRun(this::assumedProject, progressListener());
    }

    private Project assumedProject() {
        Project project = project();
        for (TableDocument edited : assumed) {
            project = project.with(edited);
        }
        return project;
    }

    @Override
    void carryOut(Workspace workspace) throws IOException {
        FileChoice choice = new FileChoice(files, locate("."));
        if (!renames.isEmpty()) {
            new ColumnRenames(workspace).apply(renames, choice, assumed::add);
        }
        new UnresolvedFiles(workspace).retry(choice, force);
    }

    @Override
    String nothingToDo() {
        return "Nothing is unresolved.";
    }
}
