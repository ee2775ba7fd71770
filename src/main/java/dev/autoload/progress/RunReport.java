package dev.autoload.progress;

import dev.autoload.ledger.Outcome;
import dev.autoload.ledger.RowCounts;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.spec.TableId;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Collects what a command did, or under {@code --dry-run} would do. Threads may add to it. */
public final class RunReport {
    /**
     * Tells what became of one file. The outcome of one that still waits is {@code PENDING}.
     *
     * @param table its name is empty when no table takes the file
     * @param strategy null unless it was loaded
     * @param reason the planner's, from the file's name and bytes; empty for what it did not plan
     */
    public record FileLine(
            TableId table,
            String name,
            Outcome outcome,
            @Nullable String strategy,
            RowCounts counts,
            @Nullable Problem problem,
            String reason) {
        public FileLine(
                TableId table,
                String name,
                Outcome outcome,
                @Nullable String strategy,
                RowCounts counts,
                @Nullable Problem problem) {
            this(table, name, outcome, strategy, counts, problem, "");
        }

        /** Makes the line of a file that was not read. */
        public FileLine(TableId table, String name, Outcome outcome) {
            this(table, name, outcome, null, RowCounts.NONE, null);
        }
    }

    /** Sums up one table. The removed rows are those that an overwrite, a resend or an unload took out. */
    public record TableLine(TableId table, List<FileLine> files, long removedRows, Duration time) {
        public long filesWith(Outcome outcome) {
            return files.stream().filter(file -> file.outcome() == outcome).count();
        }

        /** The rows of failed files are in no sum. */
        public RowCounts counts() {
            return files.stream()
                    .filter(file -> file.outcome() == Outcome.LOADED)
                    .map(FileLine::counts)
                    .reduce(RowCounts.NONE, RowCounts::plus);
        }
    }

    /** A spec that was written or changed; the path is relative to the root, and {@code before} is empty for a new one. */
    public record SpecLine(TableId table, String path, String before, String after) {}

    /** Names something that was not done. The subject is a table or a file, or empty. */
    public record Failure(String subject, Problem problem) {}

    private final List<FileLine> files = new ArrayList<>();
    private final Map<TableId, Long> removedRows = new TreeMap<>();
    private final Map<TableId, Duration> times = new TreeMap<>();
    private final Map<TableId, SpecLine> specs = new TreeMap<>();
    private final NoticeList notices = new NoticeList();
    private final List<Failure> failures = new ArrayList<>();

    public synchronized void add(FileLine file) {
        files.add(file);
    }

    public synchronized void removed(TableId table, long rows) {
        removedRows.merge(table, rows, Long::sum);
    }

    public synchronized void spent(TableId table, Duration time) {
        times.merge(table, time, Duration::plus);
    }

    public synchronized void add(SpecLine spec) {
        specs.merge(
                spec.table(),
                spec,
                (first, last) -> new SpecLine(last.table(), last.path(), first.before(), last.after()));
    }

    public void note(Object subject, String message) {
        tell(subject, Notice.note(message));
    }

    public void warn(Object subject, String message) {
        tell(subject, Notice.warning(message));
    }

    public synchronized void tell(Object subject, Notice notice) {
        notices.add(subject, notice);
    }

    /** Repeats the notices of a finished report that pass the test, which sees each as {@link #notices} gives it. */
    public synchronized void tellFrom(RunReport other, Predicate<Notice> isWanted) {
        notices.addFrom(other.notices, isWanted);
    }

    public synchronized void fail(Object subject, Problem problem) {
        // A database that cannot be opened is told of once, however many tables wait for it.
        String firstLine = problem.message().lines().findFirst().orElse("");
        Failure failure = problem.code() == ErrorCode.CONNECTION_FAILED
                ? new Failure("", problem.code().problem(firstLine))
                : new Failure(subject.toString(), problem);
        if (!failures.contains(failure)) {
            failures.add(failure);
        }
    }

    public synchronized List<FileLine> files() {
        return List.copyOf(files);
    }

    public synchronized List<TableLine> tables() {
        Map<TableId, List<FileLine>> byTable = new TreeMap<>();
        times.keySet().forEach(table -> byTable.put(table, new ArrayList<>()));
        files.stream()
                .filter(file -> !file.table().isDomainOnly())
                .forEach(file -> byTable.computeIfAbsent(file.table(), unused -> new ArrayList<>())
                        .add(file));
        List<TableLine> lines = new ArrayList<>();
        byTable.forEach((id, own) -> lines.add(
                new TableLine(id, own, removedRows.getOrDefault(id, 0L), times.getOrDefault(id, Duration.ZERO))));
        return lines;
    }

    public synchronized List<SpecLine> specs() {
        return List.copyOf(specs.values());
    }

    /** Returns each notice once, however many files it is about. */
    public synchronized List<Notice> notices() {
        return notices.each();
    }

    /** Returns the notices for a person. Many that differ only in lines or examples become one, with a count. */
    public synchronized List<Notice> noticeSummary() {
        return notices.summary();
    }

    public synchronized List<Failure> failures() {
        return List.copyOf(failures);
    }

    public synchronized boolean isEmpty() {
        return files.isEmpty() && times.isEmpty() && specs.isEmpty() && notices.isEmpty() && failures.isEmpty();
    }
}
