package dev.autoload.arrival;

import dev.autoload.intake.Decision;
import dev.autoload.intake.FileFacts;
import dev.autoload.intake.Hold;
import dev.autoload.intake.Loaded;
import dev.autoload.intake.Rules;
import dev.autoload.intake.Verdict;
import dev.autoload.ledger.FileIdentity;
import dev.autoload.ledger.Outcome;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.spec.WriteStrategy.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A waiting file with the planner's decision on it.
 *
 * @param unit equal for files that load in one commit, or not at all
 */
public record PlannedFile(
        WaitingFile file,
        FileIdentity identity,
        FileFacts facts,
        int unit,
        Type strategy,
        Verdict verdict,
        List<Notice> notices) {

    static PlannedFile of(WaitingFile file, FileIdentity identity, FileFacts facts, Decision decision) {
        Verdict verdict = decision.verdict();
        List<Notice> notices = new ArrayList<>();
        if (verdict instanceof Verdict.Superseded) {
            notices.add(Notice.warning(verdict.reason()));
        } else if (verdict instanceof Verdict.Duplicate) {
            notices.add(Notice.note(verdict.reason()));
        } else if (file.described() instanceof SourceDelivery delivery
                && delivery.ownStrategy() != decision.strategy()) {
            notices.add(Notice.note("Written by the spec's " + decision.strategy() + ", where its source asks for "
                    + delivery.ownStrategy() + "."
                    + (delivery.expiry() == null || delivery.expiresUnder(decision.strategy())
                            ? ""
                            : " Rows of older versions stay.")));
        }
        return new PlannedFile(file, identity, facts, decision.unit(), decision.strategy(), verdict, notices);
    }

    /** {@code PENDING} for a file that is to be loaded. */
    public Outcome outcome() {
        if (verdict instanceof Verdict.Load) {
            return Outcome.PENDING;
        }
        return verdict instanceof Verdict.Held
                ? Outcome.FAILED
                : verdict instanceof Verdict.Duplicate ? Outcome.DUPLICATE : Outcome.SUPERSEDED;
    }

    public boolean loads() {
        return verdict instanceof Verdict.Load;
    }

    public @Nullable Hold hold() {
        return verdict instanceof Verdict.Held held ? held.hold() : null;
    }

    /** The files whose rows it takes the place of, unless it simply overwrites them all. */
    public List<Loaded> replaces() {
        return verdict instanceof Verdict.Load load ? load.replaces() : List.of();
    }

    public boolean replacesPlannedFile() {
        return replaces().stream().anyMatch(Loaded::isPlanned);
    }

    public boolean isLate() {
        return verdict instanceof Verdict.Load load && load.isLate();
    }

    /** Whether it is not enough to take out the replaced files' rows, and then apply it as if it were the last file. */
    public boolean needsRefold(Rules rules) {
        boolean mayMerge = strategy.merges()
                || rules.spec().writeStrategy().possibleTypes().stream().anyMatch(Type::merges);
        // A file that grew may share its name, and so its rows' lineage, with files that stay.
        boolean replacesItself =
                replaces().stream().anyMatch(earlier -> earlier.file().delivery() == facts.delivery());
        return replacesItself
                || (isLate() && (mayMerge || strategy == Type.OVERWRITE))
                || (!replaces().isEmpty() && (mayMerge || !rules.hasLineage()));
    }

    /** Such a one may start its table over, which is settled for a whole batch. */
    public boolean isLogSnapshot() {
        return file.described() instanceof SourceDelivery delivery && delivery.isLogSnapshot();
    }

    /** Whether one commit can apply this file and then the next. */
    boolean goesWith(PlannedFile next) {
        SelfDescribed own = file.described();
        SelfDescribed other = next.file.described();
        if (own == null || other == null) {
            return strategy == next.strategy && own == null && other == null;
        }
        return strategy == next.strategy
                && own.expiry() == null
                && (strategy == Type.CHANGES || own.key().equals(other.key()));
    }

    public PlannedFile held(Hold hold) {
        return new PlannedFile(file, identity, facts, unit, strategy, new Verdict.Held(hold), List.of());
    }

    public PlannedFile refused(Problem problem) {
        return held(Hold.of(problem));
    }

    /** For a file that turns out to have nothing to add. */
    public PlannedFile skipped(Notice why) {
        return with(new Verdict.Duplicate(why.message()), why);
    }

    PlannedFile with(Verdict other, Notice notice) {
        return new PlannedFile(file, identity, facts, unit, strategy, other, List.of(notice));
    }
}
