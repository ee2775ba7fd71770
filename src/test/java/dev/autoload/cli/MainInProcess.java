package dev.autoload.cli;

import dev.autoload.progress.RunListener;
import dev.autoload.report.Console;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Lets the tests of other packages run the command line in their own process. */
public final class MainInProcess {
    private MainInProcess() {}

    /** Runs a command and returns its exit code. */
    public static int run(
            Console console, Path root, Map<String, String> environment, RunListener listener, List<String> args) {
        return Main.run(new Invocation(console, root, environment, listener), args);
    }

    public static Set<String> commandNames() {
        return Commands.all().keySet();
    }
}
