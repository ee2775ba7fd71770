package dev.autoload.cli;

import dev.autoload.report.Console;
import dev.autoload.report.Console.Screen;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Reads a command line with picocli, and runs the command or shows its help. */
final class ArgumentParser {
    private static final List<String> NEEDS_ALL_COMMANDS = List.of("-h", "--help", "completion");

    private ArgumentParser() {}

    static int execute(AutoloadCommand top, List<String> args) {
        Console console = top.invocation.console();
        return commandLine(top, args)
                .setOut(console.out())
                .setErr(console.err())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setColorScheme(
                        CommandLine.Help.defaultColorScheme(console.outScreen() == Screen.COLOUR ? Ansi.ON : Ansi.OFF))
                .setParameterExceptionHandler((wrong, unused) -> explainUsage(console, wrong))
                .setExecutionExceptionHandler((failure, command, parsed) -> Main.explain(top, failure))
                .execute(args.toArray(String[]::new));
    }

    // Reading a command's annotations takes milliseconds, so only the commands that may be meant are added.
    private static CommandLine commandLine(AutoloadCommand top, List<String> args) {
        CommandLine line = new CommandLine(top);
        boolean all = args.stream().anyMatch(NEEDS_ALL_COMMANDS::contains);
        for (Map.Entry<String, Supplier<BaseCommand>> command : Commands.all().entrySet()) {
            if (all || args.contains(command.getKey())) {
                line.addSubcommand(command.getKey(), command.getValue().get());
            }
        }
        style(line.getCommandSpec());
        return line;
    }

    private static void style(CommandSpec command) {
        command.version("autoload "
                + Objects.requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "(unpackaged)"));
        command.usageMessage()
                .width(110)
                .sortOptions(false)
                .abbreviateSynopsis(true)
                .descriptionHeading("%n")
                .parameterListHeading("%n")
                .optionListHeading("%nOptions:%n")
                .commandListHeading("%nCommands:%n")
                .footerHeading("%nExamples:%n");
        command.subcommands().values().forEach(child -> style(child.getCommandSpec()));
    }

    private static int explainUsage(Console console, ParameterException wrong) {
        CommandSpec command = wrong.getCommandLine().getCommandSpec();
        String advice = "See `" + command.qualifiedName() + " --help`.";
        if (wrong instanceof UnmatchedArgumentException unmatched) {
            if (command.parent() == null && command.subcommands().isEmpty()) {
                Commands.all().forEach((name, missing) -> command.addSubcommand(name, new CommandLine(missing.get())));
            }
            advice = unmatched.getSuggestions().stream()
                    .findFirst()
                    .map(nearest -> "Did you mean `" + nearest + "`? ")
                    .orElse("")
                    .concat(advice);
        }
        console.error(wrong.getMessage() + "\n" + advice);
        return ExitCode.USAGE;
    }
}
