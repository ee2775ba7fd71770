package dev.autoload.watch;

import dev.autoload.ledger.Outcome;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.progress.RunReport;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Removes from the report of a watcher's round what the rounds before it said already. */
final class RepeatFilter {
    private static final int MOST_NOTICES_KEPT = 500;

    /** Identifies a failure by its first line, since a later line may count the files that wait. */
    private record Trouble(String subject, String cause) {
        static Trouble of(RunReport.Failure failure) {
            String cause = failure.problem().message().lines().findFirst().orElse("");
            return new Trouble(failure.subject(), cause);
        }
    }

    private final Set<Trouble> standing = new HashSet<>();
    private final Set<Notice> told = new LinkedHashSet<>();

    /**
     * Returns what is new in the round. A message about a file that the round settled is always new.
     *
     * @param failing the subjects that still fail, whether or not this round tried them
     */
    RunReport newsIn(RunReport round, Set<String> failing) {
        RunReport news = new RunReport();
        List<RunReport.FileLine> settled = round.files().stream()
                .filter(file -> file.outcome() != Outcome.PENDING)
                .toList();
        Set<Trouble> troubles = new HashSet<>();
        for (RunReport.Failure failure : round.failures()) {
            Trouble trouble = Trouble.of(failure);
            troubles.add(trouble);
            boolean isNew = !standing.contains(trouble) || mentions(failure.subject(), settled);
            if (isNew && failure.problem().code() != ErrorCode.INTERRUPTED) {
                news.fail(failure.subject(), failure.problem());
            }
        }
        standing.removeIf(trouble -> !failing.contains(trouble.subject())
                || troubles.stream().anyMatch(now -> now.subject().equals(trouble.subject())));
        standing.addAll(troubles);
        news.tellFrom(round, notice -> !remember(notice) || mentions(notice.message(), settled));
        settled.forEach(news::add);
        round.specs().forEach(news::add);
        for (RunReport.TableLine table : round.tables()) {
            if (table.filesWith(Outcome.PENDING) < table.files().size()) {
                table.files().stream()
                        .filter(file -> file.outcome() == Outcome.PENDING)
                        .forEach(news::add);
                news.spent(table.table(), table.time());
                news.removed(table.table(), table.removedRows());
            }
        }
        return news;
    }

    /** Remembers the notice, and returns whether it was told before. */
    private boolean remember(Notice notice) {
        boolean wasTold = told.remove(notice);
        told.add(notice);
        if (told.size() > MOST_NOTICES_KEPT) {
            told.remove(told.iterator().next());
        }
        return wasTold;
    }

    private static boolean mentions(String text, List<RunReport.FileLine> files) {
        return files.stream().anyMatch(file -> text.contains(file.name()));
    }
}
