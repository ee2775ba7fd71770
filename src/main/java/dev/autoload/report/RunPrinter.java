package dev.autoload.report;

import static dev.autoload.report.TextTable.Column.left;
import static dev.autoload.report.TextTable.Column.right;

import dev.autoload.ledger.Outcome;
import dev.autoload.ledger.RowCounts;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.problem.Words;
import dev.autoload.progress.MessageKind;
import dev.autoload.progress.RunReport;
import dev.autoload.report.Console.Style;
import dev.autoload.report.TextTable.Cell;
import dev.autoload.spec.write.TextDiff;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Prints a run for a person: a line for each table, then what they should know and what to do about it. */
public record RunPrinter(Console console, boolean isDryRun, boolean verbose) {
    private static final int MOST_MESSAGES = 25;
    private static final int MOST_ERRORS_ALIKE = 10;

    public void printResults(RunReport report) {
        if (console.quiet()) {
            return;
        }
        if (verbose || isDryRun) {
            printFiles(report);
        }
        printTables(report);
        if (isDryRun) {
            report.specs().forEach(this::printDiff);
            console.print(Style.DIM, "A dry run: nothing was written.");
        }
    }

    private void printFiles(RunReport report) {
        if (report.files().isEmpty()) {
            return;
        }
        TextTable table =
                new TextTable(left("file"), left("table"), left("outcome"), right("rows"), right("rejected"), left(""));
        for (RunReport.FileLine file : report.files()) {
            String outcome =
                    file.outcome() == Outcome.PENDING ? "waits" : file.outcome().name();
            boolean isLoaded = file.outcome() == Outcome.LOADED;
            table.add(
                    file.name(),
                    file.table().isDomainOnly() ? "" : file.table().toString(),
                    (file.strategy() == null ? outcome : file.strategy())
                            .toLowerCase(Locale.ROOT)
                            .replace('_', ' '),
                    // What an unload takes out is known for the table, and not for each file.
                    file.outcome() == Outcome.UNLOADED
                            ? ""
                            : Text.count(isLoaded ? file.counts().accepted() : 0),
                    Text.count(file.counts().rejected()),
                    isLoaded ? file.reason() : "");
        }
        table.print(console);
        console.print("");
    }

    private void printTables(RunReport report) {
        if (report.tables().isEmpty()) {
            return;
        }
        TextTable table = new TextTable(
                left("table"), right("files"), right("loaded"), right("rejected"), right("time"), left(""));
        for (RunReport.TableLine line : report.tables()) {
            RowCounts counts = line.counts();
            boolean wentWrong = line.filesWith(Outcome.FAILED) + line.filesWith(Outcome.PENDING) > 0;
            table.add(List.of(
                    new Cell(line.table().toString(), wentWrong ? Style.RED : Style.BOLD),
                    Cell.of(Text.count(line.files().size())),
                    new Cell(Text.count(counts.accepted()), counts.accepted() > 0 ? Style.GREEN : Style.PLAIN),
                    new Cell(Text.count(counts.rejected()), counts.rejected() > 0 ? Style.YELLOW : Style.PLAIN),
                    Cell.of(Text.duration(line.time())),
                    new Cell(remarks(report, line), Style.DIM)));
        }
        table.print(console);
    }

    private static String remarks(RunReport report, RunReport.TableLine line) {
        List<String> remarks = new ArrayList<>();
        report.specs().stream()
                .filter(spec -> spec.table().equals(line.table()))
                .forEach(spec -> remarks.add(spec.before().isEmpty() ? "new spec" : "spec changed"));
        RowCounts.Changes changes = line.counts().changes();
        if (changes != null) {
            remarks.add(Words.count(changes.inserts(), "insert"));
            remarks.add(Words.count(changes.updates(), "update"));
            remarks.add(Words.count(changes.deletes(), "delete"));
            long truncates = line.counts().accepted()
                    + line.counts().filtered()
                    - changes.inserts()
                    - changes.updates()
                    - changes.deletes();
            boolean holdsOnlyEvents = line.files().stream()
                    .allMatch(file ->
                            file.counts().changes() != null || file.counts().read() == 0);
            if (truncates > 0 && holdsOnlyEvents) {
                remarks.add(Words.count(truncates, "truncate"));
            }
        }
        if (line.removedRows() > 0) {
            boolean onlyRemoves = line.filesWith(Outcome.LOADED) == 0;
            remarks.add((onlyRemoves ? "removed " : "replaced ") + Words.count(line.removedRows(), "row"));
        }
        if (line.counts().filtered() > 0) {
            remarks.add(Words.count(line.counts().filtered(), "row") + " filtered");
        }
        for (Outcome outcome : Outcome.values()) {
            long files = line.filesWith(outcome);
            String count = Words.count(files, "file");
            String remark =
                    switch (outcome) {
                        case LOADED -> "";
                        case PENDING -> count + " waiting";
                        case DUPLICATE -> Words.count(files, "duplicate") + " skipped";
                        case SUPERSEDED -> count + " superseded";
                        case NO_DATA -> count + " with no data";
                        case FAILED -> count + " failed";
                        case DISMISSED -> count + " dismissed";
                        case UNLOADED -> count + " unloaded";
                    };
            if (files > 0 && !remark.isEmpty()) {
                remarks.add(remark);
            }
        }
        return String.join(", ", remarks);
    }

    private void printDiff(RunReport.SpecLine spec) {
        console.print("");
        TextDiff.unified(spec.path(), spec.before(), spec.after())
                .lines()
                .forEach(line -> console.print(
                        line.startsWith("+") ? Style.GREEN : line.startsWith("-") ? Style.RED : Style.PLAIN, line));
    }

    /** Prints notes, then warnings, then errors on standard error, so that the worst is the last thing on the screen. */
    public void printMessages(RunReport report) {
        printMessages(report, report.failures());
    }

    /** Prints the report's messages on standard error, with these failures in place of the report's own. */
    public void printMessages(RunReport report, List<RunReport.Failure> failures) {
        // Returning early spares a run with nothing to load the start-up cost of the code below.
        if (report.isEmpty() && failures.isEmpty()) {
            return;
        }
        List<Notice> notices = verbose ? report.notices() : report.noticeSummary();
        for (Notice.Level level : Notice.Level.values()) {
            List<Notice> ofLevel =
                    notices.stream().filter(notice -> notice.level() == level).toList();
            int shown = verbose ? ofLevel.size() : Math.min(ofLevel.size(), MOST_MESSAGES);
            ofLevel.subList(0, shown).forEach(console::tell);
            if (shown < ofLevel.size()) {
                String where = level == Notice.Level.WARNING && !isDryRun
                        ? "`autoload errors` lists them."
                        : "--verbose shows all.";
                console.tell(new Notice(level, Text.count(ofLevel.size() - shown) + " more. " + where));
            }
        }
        printFailures(failures);
    }

    private void printFailures(List<RunReport.Failure> failures) {
        Map<Problem, Long> counts =
                failures.stream().collect(Collectors.groupingBy(RunPrinter::kindOf, Collectors.counting()));
        Set<Problem> counted = new HashSet<>();
        for (RunReport.Failure failure : failures) {
            String text = (failure.subject().isEmpty() ? "" : Text.safe(failure.subject()) + ": ")
                    + failure.problem().message();
            long count = counts.getOrDefault(kindOf(failure), 0L);
            // Only a fault of the data is about a file.
            if (verbose
                    || count <= MOST_ERRORS_ALIKE
                    || failure.problem().code().owner() != ErrorCode.Owner.DATA) {
                console.error(text);
            } else if (counted.add(kindOf(failure))) {
                console.error(MessageKind.withCount(text, count));
            }
        }
    }

    private static Problem kindOf(RunReport.Failure failure) {
        return new Problem(
                failure.problem().code(), MessageKind.of(failure.problem().message()));
    }
}
