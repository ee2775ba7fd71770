package dev.autoload.cli;

import dev.autoload.report.monitor.Ledgers;
import dev.autoload.report.monitor.Overview;
import dev.autoload.report.monitor.StatusJson;
import dev.autoload.report.monitor.StatusMetrics;
import dev.autoload.report.monitor.StatusText;
import dev.autoload.spec.project.Project;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "status",
        description = "Shows each pipeline's state and last load, the files that wait, and what to do next.",
        footer = {
            "  autoload status",
            "  autoload status --check --quiet || echo 'look at the loads'",
            "  autoload status --format prometheus > autoload.prom.new && mv autoload.prom.new autoload.prom"
        })
final class StatusCommand extends BaseCommand {
    @Option(
            names = "--check",
            description = "Exits 1 while a pipeline is in error or past its freshness, or a file is unresolved.")
    private boolean check;

    @Override
    List<OutputFormat> formats() {
        return List.of(OutputFormat.TABLE, OutputFormat.JSON, OutputFormat.PROMETHEUS);
    }

    @Override
    int run() throws IOException {
        Project project = project();
        Overview overview = Ledgers.read(project.application(), ledger -> Overview.of(project, ledger, Instant.now()));
        if (wantsJson()) {
            StatusJson.print(overview, console());
        } else if (options().format == OutputFormat.PROMETHEUS) {
            new StatusMetrics(overview, console()).print();
        } else {
            StatusText.print(overview, console());
        }
        return check && !overview.isHealthy() ? ExitCode.FAILED : ExitCode.OK;
    }
}
