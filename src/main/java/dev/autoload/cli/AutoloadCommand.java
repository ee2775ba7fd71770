package dev.autoload.cli;

import dev.autoload.app.Workspace;
import dev.autoload.io.Location;
import dev.autoload.spec.Application;
import java.io.IOException;
import java.util.function.UnaryOperator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "autoload",
        description = {
            "Loads the files in incoming/<domain>/ into tables. It works out each file's format and types, writes a spec"
                    + " that you can edit, and archives the file."
        },
        footer = {
            "  autoload demo                          load the sample bakery",
            "  autoload                               load what has landed",
            "  autoload --dry-run                     show what that would do",
            "  autoload --domains sales --wait 60     one domain, after any other run has ended",
            "  autoload sql \"select * from sales.order\"",
            "",
            "Exit codes: 0 all loaded; 1 a file failed or waits on an error; 2 wrong usage or a faulty spec;",
            "3 another run holds the data directory."
        })
final class AutoloadCommand extends ScopedCommand {
    @Mixin
    final GlobalOptions globalOptions = new GlobalOptions();

    final Invocation invocation;

    /** Masks the secrets of the project that the command last read. */
    volatile UnaryOperator<String> redact = UnaryOperator.identity();

    AutoloadCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    AutoloadCommand top() {
        return this;
    }

    @Override
    int run() throws IOException {
        Application application = project().application();
        boolean isDataDirectory =
                application.metadata().exists() || application.datasets().exists();
        for (Location incoming : application.incomingFolders()) {
            isDataDirectory |= incoming.exists();
        }
        if (!isDataDirectory) {
            throw usage(
                    "There is no folder incoming in " + application.root() + ". Put files in incoming/<domain>/, name"
                            + " another data directory with --root, or try `autoload demo`.");
        }
        return super.run();
    }

    @Override
    void carryOut(Workspace workspace) throws IOException {
        loader(workspace).stageAndLoad();
    }
}
