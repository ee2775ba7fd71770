package dev.autoload.intake;

import dev.autoload.intake.FileTimeline.Slot;
import dev.autoload.intake.Verdict.Duplicate;
import dev.autoload.intake.Verdict.Held;
import dev.autoload.intake.Verdict.Load;
import dev.autoload.intake.Verdict.Superseded;
import dev.autoload.landing.DeliveryFolder;
import dev.autoload.landing.NameParts;
import dev.autoload.landing.Period;
import dev.autoload.spec.MetadataKeys.OnResend;
import dev.autoload.spec.WriteStrategy.Type;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Decides what a file does to its table. Stored rows go only on proof, and a file with two meanings is held. */
record VerdictRules(FileTimeline timeline, Rules rules) {
    /** Clocks and copies shift a modification time by hours, so less than this shows nothing. */
    private static final Duration CLEARLY_OLDER = Duration.ofDays(1);

    Verdict verdictOn(FileGroup group) {
        IdentifiedFile file = group.first();
        // An empty file holds no row to double, and must not stand in the way of the real one.
        if (file.file().sizeBytes() == 0) {
            return plainLoad(Reasons.EMPTY);
        }
        if (isDuplicate(group)) {
            return new Duplicate(Reasons.DUPLICATE);
        }
        if (file.isSelfDescribed()) {
            // Events carry their own order, so a name that is used again is no correction.
            return file.strategy().overwrites()
                    ? plainLoad(Reasons.OVERWRITES)
                    : file.strategy() == Type.CHANGES ? plainLoad(Reasons.inTurn(Type.CHANGES)) : added(group);
        }
        return higherVersion(group)
                .or(() -> knownBytes(group))
                .or(() -> undated(group))
                .orElseGet(() -> file.strategy().overwrites()
                        ? overwrite(group)
                        : behindOverwrite(file).orElseGet(() -> added(group)));
    }

    private static Load plainLoad(String reason) {
        return new Load(reason, List.of(), false);
    }

    /** An undated snapshot may go back to an earlier state, so only the latest one makes it a duplicate. */
    private boolean isDuplicate(FileGroup group) {
        if (!group.first().isSnapshot() || group.first().identity().isDated()) {
            return group.isCopyOfOneAmong(group.namesakes());
        }
        List<Slot> live = liveOf(group);
        return group.isCopyOfOneAmong(live.stream()
                .filter(slot -> slot.file().delivery()
                        == live.get(live.size() - 1).file().delivery())
                .toList());
    }

    private Optional<Verdict> higherVersion(FileGroup group) {
        return group.namesakes().stream()
                .filter(slot -> !group.first().identity().isRevised()
                        && slot.identity().version() > group.first().identity().version())
                .findFirst()
                .map(slot -> new Superseded(Reasons.higherVersion(slot.file())));
    }

    /** In a table that merges, the same rows at another place can undo what came between, which may be meant. */
    private Optional<Verdict> knownBytes(FileGroup group) {
        Identity own = group.first().identity();
        boolean merges = group.first().strategy().merges();
        return twinsOf(group).stream()
                .filter(twin -> merges
                        ? own.isDated() && own.hasPeriodOf(twin.identity())
                        : !own.isDated() || !twin.identity().isDated() || own.hasPeriodOf(twin.identity()))
                .findFirst()
                .map(twin -> new Duplicate(Reasons.sameBytes(twin.file())));
    }

    private List<Slot> twinsOf(FileGroup group) {
        IdentifiedFile file = group.first();
        String partitions = file.identity().partitions();
        return timeline.liveWithHash(file.file().hash()).stream()
                .filter(twin -> group.files().size() == 1 && !group.namesakes().contains(twin))
                .filter(twin -> twin.identity().partitions().equals(partitions))
                .toList();
    }

    /** A table that began with an undated file has a full export and its deltas, and takes the next export. */
    private Optional<Verdict> undated(FileGroup group) {
        IdentifiedFile file = group.first();
        boolean erasesByName = file.strategy().overwrites() && rules.goesBySuffix();
        if (file.identity().isDated()
                || file.isForced()
                || rules.statesAppend()
                || (!erasesByName && (rules.goesByArrival() || !liveOf(group).isEmpty()))) {
            return Optional.empty();
        }
        return timeline.first()
                .filter(first ->
                        erasesByName ? !first.overwrites() && !first.identity().isPlain() : isSurelyDated(first))
                .map(first -> new Held(Reasons.undated(first.file(), file.strategy())));
    }

    private boolean isSurelyDated(Slot slot) {
        return slot.identity().isDated()
                && Identity.periodsOf(slot.file(), rules.table())
                        .anyMatch(period -> period.grain() != Period.Grain.NUMBER);
    }

    private Verdict overwrite(FileGroup group) {
        IdentifiedFile file = group.first();
        Identity own = file.identity();
        Slot stored = timeline.overwrite().orElse(null);
        if (file.isForced()) {
            return plainLoad(Reasons.OVERWRITES);
        }
        if (stored != null) {
            Identity other = stored.identity();
            if (arePiecesOfOneSnapshot(own, other)) {
                return new Held(Reasons.piece(stored.file()));
            }
            if (isRival(file, stored) && (group.namesakes().contains(stored) || areOneState(own, other))) {
                return new Held(Reasons.landedTogether(stored.file()));
            }
            boolean hasOtherName =
                    !other.key().equals(own.key()) && !other.landedKey().equals(own.landedKey());
            // Rows that came from a source have a hold of their own, which names it.
            if (hasOtherName
                    && rules.goesBySuffix()
                    && !DeliveryFolder.isManifest(stored.file().path())) {
                return new Held(Reasons.otherSnapshot(stored.file()));
            }
            if (!own.isDated() && isClearlyOlder(file, stored)) {
                return new Superseded(Reasons.olderByTime(stored.file()));
            }
        }
        Optional<Slot> newer = timeline.liveAfter("")
                .filter(last -> !own.isDated() && last.identity().isDated() && isClearlyOlder(file, last));
        if (newer.isPresent()) {
            return new Held(Reasons.maybeOlder(newer.get().file()));
        }
        // Job ids have no order, and without a date nothing else in the name has.
        boolean hasPlace =
                !rules.goesByArrival() && (own.isDated() || own.part().isCounter());
        if (!hasPlace || timeline.liveAfter(own.place()).isEmpty()) {
            return plainLoad(Reasons.OVERWRITES);
        }
        if (stored != null && stored.place().compareTo(own.place()) > 0) {
            if (own.isDated() && !own.hasPeriodOf(stored.identity())) {
                return new Superseded(Reasons.newerSnapshot(stored.file()));
            }
            return group.namesakes().contains(stored)
                    ? plainLoad(Reasons.OVERWRITES)
                    : new Held(Reasons.maybeOlder(stored.file()));
        }
        List<Loaded> earlier = timeline.live().stream()
                .filter(slot -> slot.place().compareTo(own.place()) <= 0)
                .map(Slot::loaded)
                .toList();
        return new Load(Reasons.LATE_OVERWRITE, earlier, true);
    }

    private static boolean arePiecesOfOneSnapshot(Identity own, Identity other) {
        return own.isDated()
                && own.hasPeriodOf(other)
                && own.part().isPiece()
                && other.part().isPiece()
                && !own.key().equals(other.key());
    }

    /** Counters tell one snapshot from the next. A shared period, part numbers or plain names do not. */
    private boolean areOneState(Identity own, Identity other) {
        return !rules.goesByArrival()
                && own.hasPeriodOf(other)
                && (own.isDated() || !own.part().isCounter());
    }

    /** Returns whether the two landed together, and neither is a higher version of the other. */
    private static boolean isRival(IdentifiedFile file, Slot other) {
        return (other.loaded().isPlanned() || file.waiting().attempt() == Waiting.Attempt.AFTER_DOUBT)
                && file.identity().version() <= other.identity().version();
    }

    private boolean isClearlyOlder(IdentifiedFile file, Slot stored) {
        Instant bound = file.file().modified().plus(CLEARLY_OLDER);
        return !rules.goesByArrival() && bound.isBefore(stored.file().modified());
    }

    /** Returns the verdict on a file that belongs before the snapshot which the table holds. */
    private Optional<Verdict> behindOverwrite(IdentifiedFile file) {
        if (!file.identity().isDated() || file.isForced() || rules.goesByArrival()) {
            return Optional.empty();
        }
        String place = file.identity().place();
        return timeline.overwrite().flatMap(snapshot -> {
            if (snapshot.identity().isDated()) {
                return snapshot.place().compareTo(place) > 0
                                && !snapshot.identity().hasPeriodOf(file.identity())
                        ? Optional.of(new Superseded(Reasons.newerSnapshot(snapshot.file())))
                        : Optional.empty();
            }
            return (timeline.wasOverwrittenUpTo(place) || isClearlyOlder(file, snapshot))
                            && timeline.withKey(file.identity().key()).stream().noneMatch(timeline::isLive)
                    ? Optional.of(new Held(Reasons.behindExport(snapshot.file())))
                    : Optional.empty();
        });
    }

    private Verdict added(FileGroup group) {
        IdentifiedFile file = group.first();
        List<Slot> earlier = liveOf(group);
        if (earlier.isEmpty()) {
            return doubling(file).or(() -> misordering(file)).orElseGet(() -> load(group, List.of()));
        }
        List<Slot> itself =
                earlier.stream().filter(slot -> isSameDelivery(file, slot)).toList();
        if (!itself.isEmpty()) {
            return load(group, itself);
        }
        Slot last = earlier.get(earlier.size() - 1);
        if (file.isSnapshot()) {
            return isClearlyOlder(file, last) && !file.isForced()
                    ? new Held(Reasons.maybeOlder(last.file()))
                    : load(group, List.of());
        }
        OnResend meaning = meaningOf(file, last);
        if (meaning == OnResend.APPEND) {
            return load(group, List.of());
        }
        if (file.isForced()) {
            return load(group, earlier);
        }
        if (isRival(file, last)) {
            return new Held(Reasons.landedTogether(last.file()));
        }
        if (meaning == OnResend.FAIL) {
            return new Held(
                    earlier.size() > 1 && last.file().member() != null
                            ? Reasons.resentArchive(last.file(), earlier.size())
                            : Reasons.resent(last.file()));
        }
        return rules.hasLineage() || file.strategy().merges()
                ? load(group, earlier)
                : new Held(Reasons.resentWithoutLineage(last.file()));
    }

    private Optional<Verdict> doubling(IdentifiedFile file) {
        if (!mayDouble(file) || !file.identity().isDated()) {
            return Optional.empty();
        }
        return timeline.liveOverlapping(file.identity(), file.file())
                .or(() -> timeline.liveWithContentOf(file.identity()).stream()
                        .filter(other -> mayBeSameSender(file, other))
                        .findFirst())
                .map(other ->
                        new Held(Reasons.overlaps(other.file(), rules.spec().id())));
    }

    /** An archive or a folder can stand for a sender. A file that has only its table's name may be from any of them. */
    private boolean mayBeSameSender(IdentifiedFile file, Slot other) {
        return file.identity().hasSenderOf(other.identity())
                || (isBare(file.file()) && isWrapped(other.file()))
                || (isWrapped(file.file()) && isBare(other.file()));
    }

    private boolean isBare(FileFacts file) {
        return !isWrapped(file) && NameParts.of(file.path()).table().equals(rules.table());
    }

    private static boolean isWrapped(FileFacts file) {
        return file.member() != null || file.path().contains("/");
    }

    private Optional<Verdict> misordering(IdentifiedFile file) {
        Identity own = file.identity();
        if (!file.strategy().merges() || file.isForced() || own.isDated()) {
            return Optional.empty();
        }
        return timeline.liveAfter(timeline.placeOf(own))
                .filter(last -> SixDigitDates.mayBeLater(
                        own.part().text(), last.identity().part().text(), rules.now()))
                .map(last -> new Held(Reasons.counterOrDate(last.file())));
    }

    private boolean mayDouble(IdentifiedFile file) {
        return file.strategy() == Type.APPEND
                && !file.isForced()
                && !file.isSelfDescribed()
                && rules.onResend() != OnResend.APPEND;
    }

    /** Returns whether it is the very file that was loaded, which has since grown or been mended. */
    private static boolean isSameDelivery(IdentifiedFile file, Slot loaded) {
        return !loaded.loaded().isPlanned()
                && loaded.file().delivery() == file.file().delivery()
                && loaded.file().name().equals(file.file().name());
    }

    private OnResend meaningOf(IdentifiedFile file, Slot earlier) {
        if (rules.onResend() != OnResend.BY_NAME) {
            return rules.onResend();
        }
        Identity own = file.identity();
        // A file that is called a correction may hold only the rows that were wrong.
        if (own.isRevised() && !earlier.identity().isRevised()) {
            return OnResend.FAIL;
        }
        if (file.isSelfDescribed() || own.version() > earlier.identity().version()) {
            return OnResend.REPLACE;
        }
        if (own.isDated()) {
            // The archives of two days may repeat a day's file, or each bring more of its rows.
            boolean isInOtherArchive = file.file().member() != null
                    && earlier.file().member() != null
                    && !own.landedKey().equals(earlier.identity().landedKey());
            return isInOtherArchive ? OnResend.FAIL : OnResend.REPLACE;
        }
        return rules.goesBySuffix() ? OnResend.FAIL : OnResend.APPEND;
    }

    private Load load(FileGroup group, List<Slot> replaced) {
        IdentifiedFile file = group.first();
        Identity own = file.identity();
        boolean keepsPlace = !replaced.isEmpty() && !rules.goesByArrival() && !own.isPlain();
        boolean isLate = timeline.liveAfter(keepsPlace ? own.place() : timeline.placeOf(own))
                .isPresent();
        String inTurn = isLate && file.strategy().merges() ? Reasons.LATE : Reasons.inTurn(file.strategy());
        List<Slot> twins = mayDouble(file) ? twinsOf(group) : List.of();
        return new Load(
                replaced.isEmpty() ? inTurn : Reasons.RESENT,
                replaced.stream().map(Slot::loaded).toList(),
                isLate,
                twins.isEmpty() ? null : twins.get(0).loaded(),
                replaced.isEmpty() && mayDouble(file) ? timeline.lookalikesOf(own, file.file()) : List.of());
    }

    private List<Slot> liveOf(FileGroup group) {
        return group.namesakes().stream().filter(timeline::isLive).toList();
    }
}
