package dev.autoload.cli;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** Holds the options that every command takes, before its name or after it. */
final class GlobalOptions {
    @Option(
            names = "--dry-run",
            scope = ScopeType.INHERIT,
            order = 90,
            description = "Shows what a command that changes something would do, and writes nothing.")
    boolean dryRun;

    @Option(
            names = "--wait",
            paramLabel = "SECONDS",
            scope = ScopeType.INHERIT,
            order = 91,
            description = "Waits this long for another run to end, before exiting with 3.")
    long waitSeconds;

    @Option(
            names = "--root",
            paramLabel = "DIR",
            scope = ScopeType.INHERIT,
            order = 100,
            description = "The data directory. Default: SL_ROOT, else the current directory.")
    @Nullable
    String root;

    @Option(
            names = "--env",
            paramLabel = "NAME",
            scope = ScopeType.INHERIT,
            order = 101,
            description = "Applies metadata/env.NAME.sl.yml. Default: SL_ENV.")
    @Nullable
    String env;

    @Option(
            names = "--options",
            paramLabel = "KEY=VALUE",
            split = ",",
            scope = ScopeType.INHERIT,
            order = 102,
            description = "Variables for {{KEY}} in specs.")
    Map<String, String> variables = new LinkedHashMap<>();

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            scope = ScopeType.INHERIT,
            order = 103,
            description = "table (the default) or json; for sql and show also csv and jsonl; for status prometheus.")
    OutputFormat format = OutputFormat.TABLE;

    @Option(
            names = {"-q", "--quiet"},
            scope = ScopeType.INHERIT,
            order = 104,
            description = "Prints only warnings, errors and what was asked for.")
    boolean quiet;

    @Option(
            names = {"-v", "--verbose"},
            scope = ScopeType.INHERIT,
            order = 105,
            description = "Prints a line for each file, every notice, and the stack trace of an error.")
    boolean verbose;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            order = 106,
            description = "Shows this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            scope = ScopeType.INHERIT,
            order = 107,
            description = "Shows the version.")
    boolean version;
}
