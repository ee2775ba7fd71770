package dev.autoload.report.monitor;

import static dev.autoload.report.TextTable.Column.left;
import static dev.autoload.report.TextTable.Column.right;

import dev.autoload.ledger.BatchHistory.Summary;
import dev.autoload.problem.Words;
import dev.autoload.report.Console;
import dev.autoload.report.Console.Style;
import dev.autoload.report.Text;
import dev.autoload.report.TextTable;
import dev.autoload.report.TextTable.Cell;
import java.time.Instant;
import java.util.List;

/** Prints {@code status}: a line for each pipeline, then what to do. Under {@code --quiet}, only what is wrong. */
public final class StatusText {
    private StatusText() {}

    public static void print(Overview overview, Console console) {
        List<Concern> concerns = overview.concerns().stream()
                .filter(concern -> !console.quiet() || concern.level() != Concern.Level.NOTE)
                .toList();
        if (!console.quiet()) {
            if (!overview.sources().isEmpty()) {
                sources(overview).print(console);
                console.print("");
            }
            if (overview.pipelines().isEmpty()) {
                console.print("No pipelines yet. Put files in incoming/<domain>/ and run `autoload`.");
            } else {
                table(overview).print(console);
                console.print("");
                if (overview.isHealthy()) {
                    String count = Words.count(overview.pipelines().size(), "pipeline");
                    console.print(Style.GREEN, count + "; none is in error or stale, and no file is unresolved.");
                }
            }
        }
        concerns.forEach(concern -> print(concern, console));
    }

    private static TextTable table(Overview overview) {
        TextTable table = new TextTable(
                left("pipeline"),
                left("state"),
                left("last load"),
                right("files"),
                right("loaded"),
                right("rejected"),
                right("waiting"),
                right("unresolved"));
        for (PipelineStatus pipeline : overview.pipelines()) {
            Instant loaded = pipeline.recorded().lastLoaded();
            Summary last = pipeline.lastLoad();
            table.add(List.of(
                    Cell.of(pipeline.id().toString()),
                    state(pipeline, overview.isLoading()),
                    Cell.of(loaded == null ? "never" : Times.ago(loaded, overview.time())),
                    count(last == null ? 0 : last.files().size(), Style.PLAIN),
                    count(last == null ? 0 : last.rowsWritten(), Style.PLAIN),
                    count(last == null ? 0 : last.rowsRejected(), Style.YELLOW),
                    count(pipeline.waiting().size(), Style.PLAIN),
                    count(pipeline.unresolved().size(), Style.RED)));
        }
        return table;
    }

    private static TextTable sources(Overview overview) {
        TextTable table = new TextTable(left("source"), left("state"), left("last success"));
        for (SourceHistory.Status source : overview.sources()) {
            Instant succeeded = source.log().succeeded();
            table.add(List.of(
                    Cell.of(source.spec().name()),
                    source.isFailing() ? new Cell("Error", Style.RED) : new Cell("Ready", Style.GREEN),
                    Cell.of(succeeded == null ? "never" : Times.ago(succeeded, overview.time()))));
        }
        return table;
    }

    private static Cell state(PipelineStatus pipeline, boolean isLoading) {
        String text = pipeline.state().toString();
        if (pipeline.unfinished() != null) {
            text += isLoading ? ", loading" : ", cut off";
        }
        if (pipeline.overdue() != null) {
            text += ", " + pipeline.freshness();
        }
        if (pipeline.state() == PipelineStatus.State.ERROR || pipeline.isStale()) {
            return new Cell(text, Style.RED);
        }
        boolean isFine = pipeline.state() == PipelineStatus.State.RUNNING && pipeline.overdue() == null;
        return new Cell(text, isFine ? Style.GREEN : Style.YELLOW);
    }

    private static Cell count(long count, Style unlessZero) {
        return new Cell(Text.count(count), count == 0 ? Style.DIM : unlessZero);
    }

    private static void print(Concern concern, Console console) {
        Style style =
                switch (concern.level()) {
                    case ERROR -> Style.RED;
                    case WARNING -> Style.YELLOW;
                    case NOTE -> Style.DIM;
                };
        String lead = console.outScreen().paint(style, concern.level() + ":") + " "
                + (concern.subject().isEmpty() ? "" : Text.safe(concern.subject()) + ": ");
        for (String line : concern.message().lines().toList()) {
            console.out().println(lead + Text.safe(line));
            lead = "  ";
        }
        console.print("  " + concern.advice());
    }
}
