package dev.autoload.cli;

import dev.autoload.ledger.Incident;
import dev.autoload.ledger.Incidents.Filter;
import dev.autoload.ledger.Ledger;
import dev.autoload.problem.Notice;
import dev.autoload.report.monitor.ErrorList;
import dev.autoload.report.monitor.Ledgers;
import dev.autoload.report.monitor.SourceHistory;
import dev.autoload.spec.TableId;
import dev.autoload.spec.project.Project;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "errors",
        description = "Lists recent errors, warnings and rejected rows, newest first.",
        footer = {
            "  autoload errors",
            "  autoload errors starbake.order --since 2d",
            "  autoload errors --limit 1000 --format json"
        })
final class ErrorsCommand extends BaseCommand {
    private static final int REJECTS_PER_FILE = 3;

    @Parameters(arity = "0..1", paramLabel = "DOMAIN[.TABLE]", description = "Only those of this domain or table.")
    private @Nullable String scope;

    @Option(names = "--since", paramLabel = "AGE", description = "Only those of the last AGE: 90s, 15m, 6h, 7d.")
    private @Nullable String since;

    @Option(names = "--limit", paramLabel = "N", description = "How many to list. Default: ${DEFAULT-VALUE}.")
    private int limit = 20;

    @Override
    int run() throws IOException {
        if (limit < 1) {
            throw usage("--limit takes 1 or more.");
        }
        Project project = project();
        // One file's thousand rejected rows must not push all else off a person's screen.
        int perFile = options().verbose || wantsJson() ? Integer.MAX_VALUE : REJECTS_PER_FILE;
        int oneMore = Math.min(limit, Integer.MAX_VALUE - 1) + 1;
        List<Incident> found = Ledgers.read(project.application(), ledger -> {
            Filter filter = filter(project, ledger);
            return new SourceHistory(project)
                    .among(ledger.history().incidents().newest(filter, oneMore, perFile), filter, oneMore);
        });
        ErrorList list = new ErrorList(found.subList(0, Math.min(limit, found.size())), project.application());
        if (wantsJson()) {
            list.printJson(console());
        } else if (found.isEmpty() && !console().quiet()) {
            say("No errors, warnings or rejected rows" + (since == null ? "." : " in the last " + since + "."));
        } else {
            list.printText(console());
        }
        if (found.size() > limit) {
            console().tell(Notice.note("There are more; --limit N lists them."));
        }
        return ExitCode.OK;
    }

    private Filter filter(Project project, Ledger ledger) throws IOException {
        Instant start = since == null ? Instant.EPOCH : Instant.now().minus(age(since));
        if (scope == null) {
            return new Filter(null, null, start);
        }
        SortedSet<TableId> known = new TreeSet<>();
        ledger.pipelines().all().forEach(pipeline -> known.add(pipeline.id()));
        project.domains().forEach(domain -> {
            domain.tables().forEach(table -> known.add(table.id()));
            domain.brokenTables().forEach(table -> known.add(table.id()));
        });
        new SourceHistory(project).incidents().forEach(incident -> known.add(incident.table()));
        project.sources().forEach(source -> known.add(new TableId(source.domain(), "")));
        for (TableId table : known) {
            if (table.toString().equals(scope)) {
                return new Filter(table.domain(), table.table(), start);
            }
        }
        // A domain may have had nothing but files that no table takes.
        Filter ever = new Filter(scope, null, Instant.EPOCH);
        if (known.stream().noneMatch(table -> table.domain().equals(scope))
                && ledger.history().incidents().newest(ever, 1, 1).isEmpty()) {
            throw usage("There is no domain or pipeline " + scope + ". `autoload status` lists them.");
        }
        return new Filter(scope, null, start);
    }

    private static Duration age(String text) {
        if (!text.matches("\\d{1,7}[smhd]")) {
            throw usage("--since takes a number and a unit, such as 90s, 15m, 6h or 7d.");
        }
        return Duration.parse((text.endsWith("d") ? "P" : "PT") + text.toUpperCase(Locale.ROOT));
    }
}
