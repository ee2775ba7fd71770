package dev.autoload.cli;

import dev.autoload.run.FileChoice;
import dev.autoload.run.UnresolvedFiles;
import dev.autoload.run.Workspace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "retry",
        description = "Tries the files in datasets/unresolved again.",
        footer = {"  autoload retry", "  autoload retry product.xml --force"})
final class RetryCommand extends WritingCommand {
    @Parameters(paramLabel = "FILE", description = "Unresolved files, by path or name. Default: all.")
    private List<String> files = new ArrayList<>();

    @Option(names = "--force", description = "Lifts maxShrink and maxRejected for these files.")
    private boolean force;

    @Override
    void work(Workspace workspace) throws IOException {
        new UnresolvedFiles(workspace).retry(new FileChoice(files, locate(".")), force);
    }

    @Override
    String nothingToDo() {
        return "Nothing is unresolved.";
    }
}
