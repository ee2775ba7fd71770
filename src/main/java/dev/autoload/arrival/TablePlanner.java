package dev.autoload.arrival;

import dev.autoload.archive.TableHistory;
import dev.autoload.intake.Decision;
import dev.autoload.intake.Hold;
import dev.autoload.intake.IntakePlanner;
import dev.autoload.intake.Loaded;
import dev.autoload.intake.RowGuards;
import dev.autoload.intake.Rules;
import dev.autoload.intake.Verdict;
import dev.autoload.intake.Waiting;
import dev.autoload.ledger.FileIdentity;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.Outcome;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.progress.PipelineLog;
import dev.autoload.spec.TableId;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.WriteStrategy;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Asks the planner about a table's waiting files: it gathers their hashes and the table's history. Close
 * it when the files are settled, since it may be hashing one of them until then.
 */
public final class TablePlanner implements AutoCloseable {
    private final Ledger ledger;
    private final PipelineLog log;
    private final TableId id;
    private final FileIdentities identities = new FileIdentities();
    private final Set<WaitingFile> inDoubt = new HashSet<>();

    public TablePlanner(Ledger ledger, PipelineLog log, TableId id) {
        this.ledger = ledger;
        this.log = log;
        this.id = id;
    }

    /** Returns the files in the order in which to settle them. One that has vanished is left out. */
    public List<PlannedFile> of(List<WaitingFile> queue, Rules rules) throws IOException {
        List<PlannedFile> plan = new ArrayList<>();
        List<WaitingFile> files = new ArrayList<>();
        List<FileIdentity> known = new ArrayList<>();
        List<Waiting> waiting = new ArrayList<>();
        Map<Arrival, Attempt> attempts = new HashMap<>();
        Map<WaitingFile, Problem> unreadable = new HashMap<>();
        for (int i = 0; i < queue.size(); i++) {
            WaitingFile file = queue.get(i);
            FileIdentity identity;
            try {
                identity = queue.size() == 1
                        ? identities.ofOnly(file, size -> ledger.files().anyHasSize(id, size))
                        : identities.ofFirst(queue.subList(i, queue.size()));
            } catch (AccessDeniedException denied) {
                identity = file.identity("", 0);
                unreadable.put(file, WaitingFile.unreadable(denied));
            } catch (NoSuchFileException gone) {
                log.warn(id, file.label() + " vanished from stage before it was loaded.");
                continue;
            }
            Attempt attempt = attempts.computeIfAbsent(file.arrival(), this::attemptOf);
            files.add(file);
            known.add(identity);
            boolean wasInDoubt = attempt.wasInDoubt() || inDoubt.contains(file);
            Waiting.Attempt unforced = wasInDoubt ? Waiting.Attempt.AFTER_DOUBT : Waiting.Attempt.FIRST;
            waiting.add(new Waiting(
                    file.facts(attempt.delivery(), identity),
                    file.isForced() ? Waiting.Attempt.FORCED : unforced,
                    attempt.isPartlySettled(),
                    file.kind().ownStrategy(rules.spec()).orElse(null)));
        }
        List<Loaded> history = new TableHistory(ledger, rules).bearingOn(waiting, known);
        for (Decision decision : IntakePlanner.plan(waiting, history, rules)) {
            int index = decision.index();
            WaitingFile file = files.get(index);
            PlannedFile planned =
                    PlannedFile.of(file, known.get(index), waiting.get(index).file(), decision);
            planned = file.isGap() ? asGap(planned, rules) : planned;
            Hold hold = planned.hold();
            // Once its rival is loaded, a new plan could no longer tell that the two came together.
            if (hold != null && hold.code() == ErrorCode.FILE_IN_DOUBT) {
                inDoubt.add(file);
            }
            Problem denied = unreadable.get(file);
            plan.add(denied == null ? planned : planned.refused(denied));
        }
        return plan;
    }

    /** Rows that an archive no longer brings go only when a person says so. */
    private PlannedFile asGap(PlannedFile gap, Rules rules) {
        List<Loaded> earlier = new TableHistory(ledger, rules).broughtBy(gap.facts());
        if (earlier.isEmpty()) {
            return gap.skipped(Notice.note("It holds nothing for " + id + "."));
        }
        String reason = "The rows that its earlier version gave " + id + " are taken out.";
        return gap.isForced()
                ? gap.with(new Verdict.Load(reason, earlier, false), Notice.note(reason))
                : gap.held(RowGuards.againstWithdrawal(earlier.get(0)));
    }

    /** Tells what became of the delivery's files for this table in earlier batches. */
    private record Attempt(long delivery, boolean wasInDoubt, boolean isPartlySettled) {}

    private Attempt attemptOf(Arrival arrival) {
        long delivery = arrival.id();
        if (delivery < 0) {
            return new Attempt(delivery, false, false);
        }

        List<LedgerFile> tried = ledger.files().everOf(delivery).stream()
                .filter(file -> file.table().equals(id))
                .toList();
        boolean isPartlySettled = tried.stream()
                .anyMatch(file -> file.outcome() == Outcome.LOADED || file.outcome() == Outcome.DUPLICATE);
        return new Attempt(delivery, wasInDoubt(ledger, tried), isPartlySettled);
    }

    /** Returns whether one of these attempts ended in a hold. */
    public static boolean wasInDoubt(Ledger ledger, List<LedgerFile> attempts) {
        return attempts.stream()
                .filter(file -> file.outcome() == Outcome.FAILED)
                .flatMap(file -> ledger.entries().lastOf(file.id()).stream())
                .anyMatch(entry -> entry.errorCode() == ErrorCode.FILE_IN_DOUBT);
    }

    /** Returns the order in which a table without history would take the files. It reads none of them. */
    public static Comparator<WaitingFile> orderOf(TableSpec spec, List<WaitingFile> files) {
        List<Waiting> waiting = new ArrayList<>();
        for (WaitingFile file : files) {
            WriteStrategy.Type own = file.kind().ownStrategy(spec).orElse(null);
            waiting.add(new Waiting(file.factsOfName(), Waiting.Attempt.FORCED, false, own));
        }
        Map<WaitingFile, Integer> ranks = new HashMap<>();
        IntakePlanner.plan(waiting, List.of(), new Rules(spec, true, Instant.now()))
                .forEach(decision -> ranks.put(files.get(decision.index()), ranks.size()));
        return Comparator.comparing(file -> ranks.getOrDefault(file, 0));
    }

    @Override
    public void close() {
        identities.close();
    }
}
