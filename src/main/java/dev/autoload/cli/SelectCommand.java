package dev.autoload.cli;

import dev.autoload.source.Extraction;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "select",
        description = "Lists the tables and columns of a source that its select rules take, with methods and types.",
        footer = {"  autoload select shop", "  autoload select shop --all"})
final class SelectCommand extends SourceCommand {
    @Option(names = "--all", description = "Also lists what is left out.")
    private boolean all;

    @Override
    int run() throws IOException {
        return list(runOf(project()), Extraction.Request.ALL, all, true);
    }
}
