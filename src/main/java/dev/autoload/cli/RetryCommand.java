package dev.autoload.cli;

import dev.autoload.app.Workspace;
import dev.autoload.correct.ColumnRenames;
import dev.autoload.correct.FileChoice;
import dev.autoload.correct.UnresolvedFiles;
import dev.autoload.io.Location;
import dev.autoload.landing.Landed;
import dev.autoload.load.Loader;
import dev.autoload.spec.Scope;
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

    /** A dry run loads under these specs, which a run would have written. */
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
    Workspace open() throws IOException {
        return options().dryRun ? Workspace.forDryRun(this::assumedProject, progressListener()) : super.open();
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
        UnresolvedFiles unresolved = workspace.services().unresolvedFiles();
        List<Landed> chosen = unresolved.chosenBy(new FileChoice(files, locate(".")));
        if (!renames.isEmpty()) {
            ColumnRenames aliases = workspace.services().columnRenames();
            aliases.apply(aliases.plan(renames, chosen), options().dryRun ? assumed::add : RetryCommand::write);
        }
        for (List<Landed> group : unresolved.planRetries(chosen)) {
            Loader loader = workspace.services().loader(Loader.Options.of(Scope.ALL));
            List<Landed> staged = options().dryRun
                    ? group.stream().map(unresolved::underItsOwnName).toList()
                    : unresolved.restage(group);
            loader.retry(staged, force);
            workspace.specs().reload();
        }
    }

    private static void write(TableDocument spec) throws IOException {
        spec.location().replace(Location.Content.of(spec.text()));
    }

    @Override
    String nothingToDo() {
        return "Nothing is unresolved.";
    }
}
