package dev.autoload.cli;

import dev.autoload.io.Location;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.report.Console;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command. It returns its exit code, or throws an {@link AutoloadException} for {@link Main} to print. */
abstract class BaseCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init") // set by picocli
    private CommandSpec spec;

    abstract int run() throws IOException;

    /** What this command takes for {@code --format}. */
    List<OutputFormat> formats() {
        return List.of(OutputFormat.TABLE, OutputFormat.JSON);
    }

    @Override
    public final Integer call() throws IOException {
        if (!formats().contains(options().format)) {
            String known = formats().stream().map(Enum::name).collect(Collectors.joining(", "));
            throw usage(spec.name() + " takes --format " + known.toLowerCase(Locale.ROOT) + ".");
        }
        return run();
    }

    final CommandSpec spec() {
        return spec;
    }

    final GlobalOptions options() {
        return top().globalOptions;
    }

    final Invocation invocation() {
        return top().invocation;
    }

    final Console console() {
        return options().quiet
                ? invocation().console().quietened()
                : invocation().console();
    }

    final boolean wantsJson() {
        return options().format == OutputFormat.JSON;
    }

    /** A path from the command line. */
    final Location locate(String path) {
        return Location.of(invocation().workingDirectory()).resolveSetting(path);
    }

    final Location root() throws IOException {
        String stated = options().root;
        Location root = locate(
                Objects.requireNonNullElse(stated, invocation().environment().getOrDefault("SL_ROOT", ".")));
        if (!root.exists()) {
            throw usage("The data directory " + root + " does not exist. Check --root and SL_ROOT.");
        }
        return root;
    }

    static AutoloadException usage(String message) {
        return new AutoloadException(ErrorCode.USAGE, message);
    }

    private AutoloadCommand top() {
        return (AutoloadCommand) spec.root().userObject();
    }
}
