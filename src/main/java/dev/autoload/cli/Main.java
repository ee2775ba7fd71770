package dev.autoload.cli;

import dev.autoload.io.Scratch;
import dev.autoload.ledger.NativeLibrary;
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
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Starts the {@code autoload} command. Every Java package of this program is internal: the command line is the interface. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        StopSignal signal = prepareProcess();
        int columns = Integer.getInteger("autoload.columns", 100);
        Console console = new Console(
                writer(FileDescriptor.out), writer(FileDescriptor.err), screen("out"), screen("err"), columns, false);
        int exitCode =
                run(new Invocation(console, Path.of("").toAbsolutePath(), System.getenv(), signal), List.of(args));
        Scratch.remove();
        System.exit(exitCode);
    }

    /** Does what must come before any command, and returns what will listen for signals. */
    static StopSignal prepareProcess() {
        Locale.setDefault(Locale.ROOT);
        FileLogging.install();
        // The first search for a class that no jar has opens all three hundred of them, so picocli must not look.
        System.setProperty("picocli.disable.closures", "true");
        System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
        StopSignal signal = new StopSignal();
        startAhead(signal);
        return signal;
    }

    /** Another core gets ready what a run needs once it has read the specs. */
    private static void startAhead(StopSignal signal) {
        Thread starter = new Thread(
                () -> {
                    signal.prepare();
                    NativeLibrary.load();
                },
                "start-ahead");
        // A failure comes again, and is reported, where the thing is needed.
        starter.setUncaughtExceptionHandler((thread, failure) -> {});
        starter.setDaemon(true);
        starter.start();
    }

    static int run(Invocation invocation, List<String> args) {
        AutoloadCommand top = new AutoloadCommand(invocation);
        Console console = invocation.console();
        try {
            return PlainArguments.read(args, top.globalOptions) ? call(top) : ArgumentParser.execute(top, args);
        } catch (OutOfMemoryError full) {
            console.error("Out of memory. Nothing is lost. Give Java more, as in AUTOLOAD_JAVA_OPTS=-Xmx4g.");
            return ExitCode.FAILED;
        } finally {
            console.out().flush();
            console.err().flush();
        }
    }

    private static int call(AutoloadCommand top) {
        try {
            return top.call();
        } catch (IOException | RuntimeException failure) {
            return explain(top, failure);
        }
    }

    static int explain(AutoloadCommand top, Exception failure) {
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
            String trace = top.redact.apply(ExceptionUtils.getStackTrace(failure));
            trace.lines().forEach(line -> console.err().println(Text.safe(line.replace('\t', ' '))));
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
