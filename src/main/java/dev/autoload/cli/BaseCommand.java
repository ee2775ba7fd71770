package dev.autoload.cli;

import dev.autoload.io.Location;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.progress.RunListener;
import dev.autoload.report.Console;
import dev.autoload.report.ProgressBar;
import dev.autoload.report.RunPrinter;
import dev.autoload.spec.project.Project;
import dev.autoload.spec.setting.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** Every command extends this. It returns its exit code, or throws an {@link AutoloadException} for {@link Main} to print. */
abstract class BaseCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init") // set by picocli
    private CommandSpec spec;

    abstract int run() throws IOException;

    List<OutputFormat> formats() {
        return List.of(OutputFormat.TABLE, OutputFormat.JSON);
    }

    boolean takesDryRun() {
        return false;
    }

    @Override
    public final Integer call() throws IOException {
        if (!formats().contains(options().format)) {
            String known = formats().stream().map(Enum::name).collect(Collectors.joining(", "));
            throw usage(spec.name() + " takes --format " + known.toLowerCase(Locale.ROOT) + ".");
        }
        if (options().dryRun && !takesDryRun()) {
            throw usage(spec.name() + " takes no --dry-run.");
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
        Console console = invocation().console();
        return options().quiet ? console.quietened() : console;
    }

    final boolean wantsJson() {
        return options().format == OutputFormat.JSON;
    }

    /** Prints a line for a person, unless the output is quiet or JSON. */
    final void say(String line) {
        if (!options().quiet && !wantsJson()) {
            console().print(line);
        }
    }

    final RunPrinter runPrinter() {
        return new RunPrinter(console(), options().dryRun, options().verbose);
    }

    /** Returns how long to wait for another run to end. */
    final Duration patience() {
        return Duration.ofSeconds(options().waitSeconds);
    }

    /** Returns a listener that draws progress. From this call on, a first signal only asks the command to stop. */
    final RunListener stoppableListener() {
        RunListener listener = progressListener();
        listener.wantsStop();
        return listener;
    }

    final RunListener progressListener() {
        return new ProgressListener(new ProgressBar(console()), invocation().listener());
    }

    /** Resolves a path from the command line. */
    final Location locate(String path) {
        return Location.of(invocation().workingDirectory()).resolveSetting(path);
    }

    final String rootSetting() {
        return Objects.requireNonNullElse(
                options().root, invocation().environment().getOrDefault("SL_ROOT", "."));
    }

    /** Returns the metadata that this command lays over every table's own. */
    Settings triedSettings() {
        return Settings.NONE;
    }

    /** Reads the settings and specs as they are on disk now, whatever faults they have. */
    final Project readProject() {
        Location root = locate(rootSetting());
        if (root.localPath().filter(Files::isDirectory).isEmpty()) {
            throw usage("The data directory " + root + " does not exist. Check --root and SL_ROOT.");
        }
        Project project = Project.load(
                root, options().env, options().variables, invocation().environment(), triedSettings());
        top().redact = project.application()::redact;
        return project;
    }

    /** Reads the project, and throws when the application's own settings are at fault. */
    final Project project() {
        Project project = readProject();
        project.problem().ifPresent(problem -> {
            throw problem.toException();
        });
        return project;
    }

    /** Reads the project as {@link #project} does. From now on Spark and the other libraries log to the project's state folder. */
    final Project loggedProject() {
        Project project = project();
        project.application().stateDir().localPath().ifPresent(folder -> FileLogging.useIn(folder, project));
        return project;
    }

    static AutoloadException usage(String message) {
        return ErrorCode.USAGE.exception(message);
    }

    AutoloadCommand top() {
        return (AutoloadCommand) spec.root().userObject();
    }
}
