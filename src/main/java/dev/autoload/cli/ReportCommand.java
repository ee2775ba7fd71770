package dev.autoload.cli;

import dev.autoload.io.FileInfo;
import dev.autoload.io.Location;
import dev.autoload.report.Json;
import dev.autoload.report.monitor.Ledgers;
import dev.autoload.report.page.ReportPage;
import dev.autoload.spec.project.Project;
import java.io.IOException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "report",
        description = "Writes one self-contained HTML page on the pipelines, their rows, rejects and schema changes.",
        footer = {
            "  autoload report",
            "  autoload report --days 90 --out /var/www/loads.html",
            "  autoload report --out - | gzip > report.html.gz"
        })
final class ReportCommand extends BaseCommand {
    private static final int MOST_DAYS = 3660;

    @Option(
            names = "--out",
            paramLabel = "FILE",
            description = "Where to write it; - for standard output. Default: datasets/report.html.")
    private @Nullable String out;

    @Option(names = "--days", paramLabel = "N", description = "How far back it looks. Default: ${DEFAULT-VALUE}.")
    private int days = 30;

    @Override
    int run() throws IOException {
        if (days < 1 || days > MOST_DAYS) {
            throw usage("--days takes 1 to " + MOST_DAYS + ".");
        }
        Project project = project();
        String page =
                Ledgers.read(project.application(), ledger -> ReportPage.render(project, ledger, Instant.now(), days));
        if ("-".equals(out)) {
            console().out().print(page);
            return ExitCode.OK;
        }
        Location file = out == null ? project.application().datasets().resolve("report.html") : locate(out);
        // The page takes the file's place in one step, which a folder or a device must not give up.
        if (file.stat().filter(found -> found.kind() != FileInfo.Kind.FILE).isPresent()) {
            throw usage(file + " is not a regular file. Give --out a file's name, or - for standard output.");
        }
        file.replace(Location.Content.of(page));
        if (wantsJson()) {
            Json.print(console(), json -> {
                json.writeStartObject();
                json.writeStringField("file", file.toString());
                json.writeEndObject();
            });
        } else {
            say("Wrote " + file + ". Open it in a browser.");
        }
        return ExitCode.OK;
    }
}
