package dev.autoload.run;

import dev.autoload.ledger.FileIdentity;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.LedgerFiles;
import dev.autoload.ledger.Outcome;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.problem.Words;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.WriteStrategy.Type;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What is to happen to a file, decided from its name, its bytes and the table's history before it is read.
 *
 * @param verdict {@code PENDING} to load it, {@code DUPLICATE} or {@code FAILED}
 * @param replaces the earlier versions of the file whose rows it takes the place of
 */
record Admission(
        Candidate file,
        FileIdentity identity,
        Type strategy,
        Outcome verdict,
        List<LedgerFile> replaces,
        List<Notice> notices,
        @Nullable Problem problem) {
    static Admission decide(Candidate file, FileIdentity identity, TableSpec spec, LedgerFiles history) {
        Type strategy;
        try {
            strategy = file.described() != null
                    ? file.described().strategyUnder(spec)
                    : spec.strategyFor(
                                    file.name().withoutFolder(), identity.sizeBytes(), file.modified(), Instant.now())
                            .forFile(file.isOneOfMany());
        } catch (AutoloadException none) {
            return refused(file, identity, none.problem());
        }
        List<Notice> notices = file.described() instanceof Delivered delivery && delivery.ownStrategy() != strategy
                ? List.of(Notice.note("Written by the spec's " + strategy + ", where its source asks for "
                        + delivery.ownStrategy() + "."
                        + (delivery.expiry() == null || delivery.expiresUnder(strategy)
                                ? ""
                                : " Rows of older versions stay.")))
                : List.of();
        Admission load = new Admission(file, identity, strategy, Outcome.PENDING, List.of(), notices, null);
        // An empty file holds no row to double, and must not stand in the way of the real one.
        if (identity.sizeBytes() == 0) {
            return load;
        }
        List<LedgerFile> earlier = load.isSnapshot()
                ? history.lastLive(spec.id()).stream()
                        .filter(last -> last.identity().resendKey().equals(identity.resendKey()))
                        .toList()
                : history.rememberedAs(spec.id(), identity.resendKey());
        if (earlier.stream().anyMatch(other -> other.identity().hash().equals(identity.hash()))) {
            return load.with(
                    Outcome.DUPLICATE,
                    List.of(),
                    Notice.note("A duplicate of a file that is loaded already: skipped, and archived."));
        }
        // Events carry their own order, so a name that is used again is no correction.
        if (strategy == Type.CHANGES) {
            return load;
        }
        if (!earlier.isEmpty() && !load.isSnapshot()) {
            return load.resent(spec, earlier);
        }
        Optional<LedgerFile> twin =
                history.liveWithHash(spec.id(), identity.hash()).filter(other -> load.canBeTwin());
        return twin.map(other -> load.twinOf(other.name())).orElse(load);
    }

    static Admission refused(Candidate file, FileIdentity identity, Problem problem) {
        return new Admission(file, identity, Type.APPEND, Outcome.FAILED, List.of(), List.of(), problem);
    }

    /** Its name is used again for each new state of the table, so only the latest file makes it a duplicate. */
    boolean isSnapshot() {
        return strategy == Type.OVERWRITE || (strategy != Type.APPEND && !file.isOneOfMany());
    }

    /** Such a one may start its table over, which is settled for a whole batch. */
    boolean isLogSnapshot() {
        return file.described() instanceof Delivered delivery && delivery.isLogSnapshot();
    }

    /** Whether the same bytes under another name hint at a copy, whose rows would be doubled. */
    boolean canBeTwin() {
        return strategy == Type.APPEND && file.described() == null && identity.sizeBytes() > 0;
    }

    /** Whether one commit can apply this file and then the next. */
    boolean goesWith(Admission next) {
        SelfDescribed own = file.described();
        SelfDescribed other = next.file.described();
        if (own == null || other == null) {
            return strategy == next.strategy && own == null && other == null;
        }
        return strategy == next.strategy
                && own.expiry() == null
                && (strategy == Type.CHANGES || own.key().equals(other.key()));
    }

    boolean loads() {
        return verdict == Outcome.PENDING;
    }

    Admission twinOf(String earlierName) {
        return with(
                verdict,
                replaces,
                Notice.warning(
                        "It has the same bytes as %s, and is loaded too. If it is a copy, `autoload unload` takes it out."
                                .formatted(earlierName)));
    }

    /** For a delivery that comes after a later one of its source, whose rows it could undo or double. */
    Admission behind(String laterName) {
        String what =
                "The later delivery " + laterName + " is loaded already, and this one would put older rows over it.";
        if (file.arrival().isForced()) {
            return with(verdict, replaces, Notice.warning(what + " It is loaded all the same, as you forced it."));
        }
        return refused(
                file,
                identity,
                new Problem(
                        ErrorCode.FILE_OUT_OF_ORDER,
                        what + " Dismiss it and extract the table with --full-refresh, or retry it with --force."));
    }

    private Admission resent(TableSpec spec, List<LedgerFile> earlier) {
        String table = Words.shellWord(spec.id().toString());
        return switch (spec.get(MetadataKeys.ON_RESEND)) {
            case REPLACE -> new Admission(file, identity, strategy, verdict, earlier, List.of(), null);
            case APPEND ->
                strategy != Type.APPEND
                        ? this
                        : with(
                                verdict,
                                List.of(),
                                Notice.warning(
                                        "A file of this name was loaded before, with other bytes, and the rows of both"
                                                + " are now in the table. `onResend: REPLACE` would swap them."));
            case FAIL ->
                refused(
                        file,
                        identity,
                        new Problem(
                                ErrorCode.FILE_RESENT,
                                ("A file of this name was loaded before, with other bytes. If this one corrects it, run"
                                                + " `autoload unload %s %s` or set `onResend: REPLACE`; if it adds to it,"
                                                + " rename it or set `onResend: APPEND`.")
                                        .formatted(
                                                table,
                                                Words.shellWord(earlier.get(0).name()))));
        };
    }

    Admission with(Outcome newVerdict, List<LedgerFile> replaced, Notice notice) {
        return new Admission(file, identity, strategy, newVerdict, replaced, List.of(notice), null);
    }
}
