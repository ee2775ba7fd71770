package dev.autoload.cli;

import dev.autoload.io.Scratch;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.Words;
import dev.autoload.report.Console;
import dev.autoload.report.Console.Screen;
import dev.autoload.report.Text;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code autoload} command. Every Java package of this program is internal: the command line is the interface. */
public final class Main {
    private static final List<String> NEEDS_ALL_COMMANDS = List.of("-h", "--help", "completion");

    private Main() {}

    public static void main(String[] args) {
        Locale.setDefault(Locale.ROOT);
        FileLogging.install();
        shortenStart();
        Console console = new Console(
                writer(FileDescriptor.out),
                writer(FileDescriptor.err),
                screen("out"),
                screen("err"),
                Integer.getInteger("autoload.columns", 100),
                false);
        int exitCode = run(
                new Invocation(console, Path.of("").toAbsolutePath(), System.getenv(), new StopSignal()),
                List.of(args));
        Scratch.remove();
        System.exit(exitCode);
    }

    /**
     * The first search for a class that no jar has opens all three hundred of them. So picocli is kept from looking for
     * Groovy, and the jars are opened on another core meanwhile, ahead of the libraries that search.
     */
    private static void shortenStart() {
        System.setProperty("picocli.disable.closures", "true");
        System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
        Thread opener = new Thread(() -> ClassLoader.getSystemResource("in no jar"), "open-jars");
        opener.setDaemon(true);
        opener.start();
    }

    static int run(Invocation invocation, List<String> args) {
        AutoloadCommand top = new AutoloadCommand(invocation);
        Console console = invocation.console();
        try {
            return commandLine(top, args)
                    .setOut(console.out())
                    .setErr(console.err())
                    .setCaseInsensitiveEnumValuesAllowed(true)
                    .setExpandAtFiles(false)
                    .setColorScheme(CommandLine.Help.defaultColorScheme(
                            console.outScreen() == Screen.COLOUR ? Ansi.ON : Ansi.OFF))
                    .setParameterExceptionHandler((wrong, unused) -> explainUsage(console, wrong))
                    .setExecutionExceptionHandler((failure, command, parsed) -> explain(top, failure))
                    .execute(args.toArray(String[]::new));
        } catch (OutOfMemoryError full) {
            console.error("Out of memory. Nothing is lost. Give Java more, as in AUTOLOAD_JAVA_OPTS=-Xmx4g.");
            return ExitCode.FAILED;
        } finally {
            console.out().flush();
            console.err().flush();
        }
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

    private static int explain(AutoloadCommand top, Exception failure) {
        Console console = top.invocation.console();
        Throwable cause = failure instanceof UncheckedIOException unchecked ? unchecked.getCause() : failure;
        String message = "A fault in Autoload: " + failure + ". Run again with --verbose to see where.";
        if (cause instanceof AutoloadException known) {
            message = known.problem().message();
        } else if (cause instanceof IOException io) {
            message = Words.reason(io) + ". Nothing is lost: mend that, and run the command again.";
        }
        console.error(top.redact.apply(message));
        if (top.globalOptions.verbose) {
            StringWriter trace = new StringWriter();
            failure.printStackTrace(new PrintWriter(trace));
            top.redact
                    .apply(trace.toString())
                    .lines()
                    .forEach(line -> console.err().println(Text.safe(line.replace('\t', ' '))));
        }
        return cause instanceof AutoloadException known ? ExitCode.of(known.code()) : ExitCode.FAILED;
    }

    private static PrintWriter writer(FileDescriptor stream) {
        return new PrintWriter(
                new BufferedWriter(new OutputStreamWriter(new FileOutputStream(stream), StandardCharsets.UTF_8)));
    }

    // Java 17 cannot tell which stream is a terminal, so the launcher says.
    private static Screen screen(String stream) {
        if (!System.getProperty("autoload.terminal", "").contains(stream) || "dumb".equals(System.getenv("TERM"))) {
            return Screen.NONE;
        }
        return System.getenv().getOrDefault("NO_COLOR", "").isEmpty() ? Screen.COLOUR : Screen.PLAIN;
    }
}
