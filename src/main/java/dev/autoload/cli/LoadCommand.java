package dev.autoload.cli;

import dev.autoload.app.Workspace;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(
        name = "load",
        description = "Loads the files in stage. One that no spec takes goes to unresolved.",
        footer = {"  autoload load", "  autoload load --tables sales.order --dry-run"})
final class LoadCommand extends ScopedCommand {
    @Override
    void carryOut(Workspace workspace) throws IOException {
        loader(workspace).loadStaged();
    }

    @Override
    String nothingToDo() {
        return "Nothing is in stage.";
    }
}
