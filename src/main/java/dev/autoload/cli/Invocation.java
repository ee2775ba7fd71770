package dev.autoload.cli;

import dev.autoload.progress.RunListener;
import dev.autoload.report.Console;
import java.nio.file.Path;
import java.util.Map;

/** Holds what a command gets from the process that runs it. */
record Invocation(Console console, Path workingDirectory, Map<String, String> environment, RunListener listener) {}
