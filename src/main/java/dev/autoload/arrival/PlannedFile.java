package dev.autoload.arrival;

import dev.autoload.format.delivery.Manifest;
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
import java.io.IOException;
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
        List<Notice> notices;
        if (verdict instanceof Verdict.Superseded) {
            notices = List.of(Notice.warning(verdict.reason()));
        } else if (verdict instanceof Verdict.Duplicate) {
            notices = List.of(Notice.note(verdict.reason()));
        } else {
            notices = file.kind().noticesUnder(decision.strategy());
        }
        return new PlannedFile(file, identity, facts, decision.unit(), decision.strategy(), verdict, notices);
    }

    /** Returns {@code PENDING} for a file that is to be loaded. */
    public Outcome outcome() {
        if (verdict instanceof Verdict.Load) {
            return Outcome.PENDING;
        }
        return verdict instanceof Verdict.Held
                ? Outcome.FAILED
                : verdict instanceof Verdict.Duplicate ? Outcome.DUPLICATE : Outcome.SUPERSEDED;
    }

    /** Returns whether the file is still being hashed, so that {@link #identity} and {@link #facts} lack the hash. */
    public boolean hasPendingHash() {
        return identity.hash().equals(FileIdentities.PENDING_HASH);
    }

    /** Returns the identity with the file's hash, for which it may have to wait. */
    public FileIdentity awaitIdentity() throws IOException {
        return hasPendingHash() ? file.identity(file.arrival().hash(), identity.sizeBytes()) : identity;
    }

    public boolean loads() {
        return verdict instanceof Verdict.Load;
    }

    boolean isForced() {
        return file.isForced();
    }

    public @Nullable Hold hold() {
        return verdict instanceof Verdict.Held held ? held.hold() : null;
    }

    /** Returns the files whose rows this one takes the place of, unless it simply overwrites them all. */
    public List<Loaded> replaces() {
        return verdict instanceof Verdict.Load load ? load.replaces() : List.of();
    }

    public boolean replacesPlannedFile() {
        return replaces().stream().anyMatch(Loaded::isPlanned);
    }

    public boolean isLate() {
        return verdict instanceof Verdict.Load load && load.isLate();
    }

    /**
     * Returns whether the table must be worked out again from the archive. Otherwise the file can be written as if it
     * were the last, once the rows that it replaces are out.
     */
    public boolean needsHistoryRewrite(Rules rules) {
        boolean mayMerge = !strategy.ownsRows()
                || !rules.spec().writeStrategy().possibleTypes().stream().allMatch(Type::ownsRows);
        // A file that grew may share its name, and so its rows' lineage, with files that stay.
        boolean replacesItself =
                replaces().stream().anyMatch(earlier -> earlier.file().delivery() == facts.delivery());
        return replacesItself
                || (isLate() && (mayMerge || strategy.overwrites()))
                || (!replaces().isEmpty() && (mayMerge || !rules.hasLineage()));
    }

    /** Returns whether this snapshot begins a database's log. It may start its table over, so it leads its batch. */
    public boolean isLogSnapshot() {
        Manifest manifest = file.kind().sourceManifest().orElse(null);
        return manifest != null && manifest.strategy() == Manifest.Strategy.SNAPSHOT;
    }

    /** Returns whether one commit can apply this file and then the next. */
    boolean goesWith(PlannedFile next) {
        InputKind own = file.kind();
        InputKind other = next.file.kind();
        return strategy == next.strategy
                && own.isSelfDescribed() == other.isSelfDescribed()
                && own.sourceManifest().map(Manifest::expiry).isEmpty()
                && (strategy == Type.CHANGES || own.key().equals(other.key()));
    }

    public PlannedFile held(Hold hold) {
        return new PlannedFile(file, identity, facts, unit, strategy, new Verdict.Held(hold), List.of());
    }

    public PlannedFile refused(Problem problem) {
        return held(Hold.of(problem));
    }

    /** Returns the plan for a file that turns out to have nothing to add. */
    public PlannedFile skipped(Notice why) {
        return with(new Verdict.Duplicate(why.message()), why);
    }

    PlannedFile with(Verdict other, Notice notice) {
        return new PlannedFile(file, identity, facts, unit, strategy, other, List.of(notice));
    }
}
