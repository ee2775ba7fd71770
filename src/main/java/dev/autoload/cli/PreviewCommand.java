package dev.autoload.cli;

import dev.autoload.app.Workspace;
import dev.autoload.convert.Preview;
import dev.autoload.preview.Forecast;
import dev.autoload.preview.Previewed;
import dev.autoload.preview.Previewer;
import dev.autoload.progress.RunListener;
import dev.autoload.report.PreviewJson;
import dev.autoload.report.PreviewText;
import dev.autoload.spec.project.Project;
import dev.autoload.spec.read.TriedSettings;
import dev.autoload.spec.setting.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "preview",
        description = {
            "Shows how files would be read: layout, columns, types and first rows. Writes nothing.",
            "Types come from the whole file. A file in incoming/<domain>/ is read under its table's spec, if it has one.",
            "In a domain of change events, each source table's events are shown on their own."
        },
        footer = {
            "  autoload preview ~/Downloads/orders.csv",
            "  autoload preview --limit 50 incoming/sales/*.xlsx",
            "  autoload preview --set rowTag=line invoice.xml",
            "  autoload preview --raw delivery.zip                 the fields' text, for each member",
            "  autoload preview --all --format json a.csv b.xml    one line of JSON for each file"
        })
final class PreviewCommand extends BaseCommand {
    private static final long DEFAULT_LIMIT = 10;

    @Parameters(arity = "1..*", paramLabel = "FILE", description = "Files, workbooks or archives, anywhere.")
    private List<String> files = List.of();

    @Option(
            names = {"-n", "--limit"},
            paramLabel = "N",
            description = "How many rows to show. Default: " + DEFAULT_LIMIT + ".")
    private @Nullable Long limit;

    @Option(names = "--all", description = "Shows every row and every rejected record, with no value shortened.")
    private boolean all;

    @Option(names = "--raw", description = "Shows each field's text, untyped.")
    private boolean raw;

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            description = "Tries a key of a table's metadata, without writing it. It may be repeated.")
    private List<String> settings = new ArrayList<>();

    private boolean anyFailed;
    private @Nullable Workspace workspace;

    @Override
    int run() throws IOException {
        Previewed.Extent extent = new Previewed.Extent(rowLimit(), raw ? Preview.Values.RAW : Preview.Values.TYPED);
        Previewed.Printer printer =
                wantsJson() ? new PreviewJson(console(), extent) : new PreviewText(console(), extent);
        Project project = project();
        Previewer previewer = new Previewer(project, () -> forecast(project), file -> {
            anyFailed |= !printer.print(file);
            console().out().flush();
        });
        try {
            previewer.visit(files.stream()
                    .map(file -> new Previewer.Named(file, locate(file)))
                    .toList());
        } finally {
            if (workspace != null) {
                workspace.close();
            }
        }
        return anyFailed ? ExitCode.FAILED : ExitCode.OK;
    }

    @Override
    Settings triedSettings() {
        return TriedSettings.read(settings);
    }

    private Forecast forecast(Project project) throws IOException {
        workspace = Workspace.forDryRun(() -> project, RunListener.NONE);
        return workspace.services().forecast();
    }

    private long rowLimit() {
        if (limit == null) {
            return all ? Previewed.Extent.ALL : DEFAULT_LIMIT;
        }
        if (all || limit < 0) {
            throw usage(all ? "Give either --all or --limit." : "--limit takes a number of rows, from 0.");
        }
        return limit;
    }
}
