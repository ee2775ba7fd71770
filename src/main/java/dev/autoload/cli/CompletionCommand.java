package dev.autoload.cli;

import java.util.List;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
        name = "completion",
        description = "Prints a completion script for bash and zsh.",
        footer = {"  source <(autoload completion)"})
final class CompletionCommand extends BaseCommand {
    @Override
    List<OutputFormat> formats() {
        return List.of(OutputFormat.TABLE);
    }

    @Override
    int run() {
        console().out().print(AutoComplete.bash("autoload", spec().root().commandLine()));
        return ExitCode.OK;
    }
}
