package dev.autoload.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "autoload", description = "Loads the files in incoming/<domain>/ into tables.")
final class AutoloadCommand extends BaseCommand {
    @Mixin
    final GlobalOptions globalOptions = new GlobalOptions();

    final Invocation invocation;

    AutoloadCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    int run() {
        spec().commandLine().usage(console().out());
        return ExitCode.USAGE;
    }
}
