package dev.autoload.cli;

import dev.autoload.app.Workspace;
import dev.autoload.correct.FileChoice;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "replay",
        description = "Loads the rejected rows in datasets/replay that now pass. What still fails stays there.",
        footer = {"  autoload replay", "  autoload replay order_20240228.replay.csv --dry-run"})
final class ReplayCommand extends WritingCommand {
    @Parameters(paramLabel = "FILE", description = "Replay files, by path or name. Default: all.")
    private List<String> files = new ArrayList<>();

    @Override
    void carryOut(Workspace workspace) throws IOException {
        workspace.services().replay().run(new FileChoice(files, locate(".")));
    }

    @Override
    String nothingToDo() {
        return "Nothing to replay.";
    }
}
