package dev.autoload.cli;

import dev.autoload.progress.RunListener;
import dev.autoload.report.Console;
import java.nio.file.Path;
import java.util.Map;

/** What a command gets from the process that runs it. */
record Invocation(Console console, Path workingDirectory, Map<String, String> environment, RunListener observer) {
    Invocation(Console console, Path workingDirectory, Map<String, String> environment) {
        this(console, workingDirectory, environment, RunListener.NONE);
    }
}
