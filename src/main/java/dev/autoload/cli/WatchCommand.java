package dev.autoload.cli;

import dev.autoload.io.Location;
import dev.autoload.problem.Notice;
import dev.autoload.progress.RunReport;
import dev.autoload.report.Console;
import dev.autoload.report.Json;
import dev.autoload.report.RunJson;
import dev.autoload.watch.Watch;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "watch",
        description =
                "Keeps running, loads files as they land, and extracts each source at its interval. SIGTERM or Ctrl-C stops it cleanly.",
        footer = {
            "  autoload watch",
            "  autoload watch --domains sales --format json     a line for each round that did something"
        })
final class WatchCommand extends BaseCommand {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

    @Mixin
    private final ScopeOptions limits = new ScopeOptions();

    @Option(
            names = "--interval",
            paramLabel = "SECONDS",
            description = "The pause between looks at incoming. Default: 0.2.")
    private double intervalSeconds = 0.2;

    @Override
    int run() throws IOException {
        if (!(intervalSeconds >= 0.01 && intervalSeconds <= 86_400)) {
            throw usage("--interval takes a number of seconds from 0.01 to 86400.");
        }
        Location root = loggedProject().application().root();
        ScopeOptions before = top().limits();
        Watch watch = new Watch(this::project, limits.scope(before), limits.parallel(before), stoppableListener());
        console().tell(Notice.note("Watching " + root + ". Ctrl-C stops."));
        watch.run(Duration.ofMillis((long) (intervalSeconds * 1000)), this::print);
        console().tell(Notice.note("Stopped."));
        return ExitCode.OK;
    }

    private void print(RunReport round) throws IOException {
        if (wantsJson()) {
            Json.print(console(), new RunJson(round, false, ExitCode.of(round.failures())));
        } else if (!round.tables().isEmpty() && !options().quiet) {
            console().print(Console.Style.DIM, TIME.format(Instant.now()));
            runPrinter().printResults(round);
        }
        console().out().flush();
        runPrinter().printMessages(round);
    }
}
