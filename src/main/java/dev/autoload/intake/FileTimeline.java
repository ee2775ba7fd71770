package dev.autoload.intake;

import dev.autoload.intake.Loaded.State;
import dev.autoload.landing.Days;
import dev.autoload.landing.DeliveryFolder;
import dev.autoload.spec.MetadataKeys.NameDateOrder;
import dev.autoload.spec.MetadataKeys.OnResend;
import dev.autoload.spec.WriteStrategy.Type;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a table's files in the order in which they count: by period, then by part, then by arrival. A file whose name
 * gives it no place of its own stands after all that came before it.
 */
public final class FileTimeline {
    record Slot(Loaded loaded, Identity identity, String place) {
        FileFacts file() {
            return loaded.file();
        }

        boolean overwrites() {
            return loaded.strategy().overwrites();
        }

        // A timeline has one slot for each id, and hashing all fields is slow for thousands of files.
        @Override
        public boolean equals(Object other) {
            return other instanceof Slot slot && slot.loaded.id() == loaded.id();
        }

        @Override
        public int hashCode() {
            return Long.hashCode(loaded.id());
        }
    }

    private static final Comparator<Slot> BY_PLACE = Comparator.comparing(Slot::place)
            .thenComparing(slot -> slot.loaded().id());

    private final Rules rules;
    private final NameDateOrder order;
    private final Set<Slot> byArrival = new LinkedHashSet<>();
    private final NavigableSet<Slot> live = new TreeSet<>(BY_PLACE);
    private final NavigableSet<Slot> overwritten = new TreeSet<>(BY_PLACE);
    private final List<Slot> overwrites = new ArrayList<>();
    private final Set<Slot> ofSeveralDays = new LinkedHashSet<>();
    private final Map<String, List<Slot>> byKey = new HashMap<>();
    private final Map<String, List<Slot>> byLandedKey = new HashMap<>();
    private final Map<String, List<Slot>> byHash = new HashMap<>();
    private final Map<String, List<Slot>> byContent = new HashMap<>();
    private final Lookalikes lookalikes = new Lookalikes();
    private String highestPlace = "";

    FileTimeline(Rules rules, NameDateOrder order, List<Loaded> history) {
        this.rules = rules;
        this.order = order;
        history.stream()
                .filter(file -> file.state() != State.UNLOADED)
                .sorted(Comparator.comparing(Loaded::id))
                .forEach(this::add);
    }

    /** Returns a table's live files in order. One that overwrote the table precedes those that it left. */
    public static List<Loaded> inOrder(List<Loaded> history, Rules rules) {
        return of(history, rules).live.stream()
                .sorted(Comparator.comparing(slot -> !slot.overwrites()))
                .map(Slot::loaded)
                .toList();
    }

    /** Returns the history with these files, each in the state that it is given with. */
    public static List<Loaded> edited(List<Loaded> history, List<Loaded> added, List<Loaded> removed) {
        Map<Long, Loaded> files = new TreeMap<>();
        Stream.of(history, added, removed).flatMap(List::stream).forEach(file -> files.put(file.id(), file));
        return List.copyOf(files.values());
    }

    /** Returns whether the files that are in both lists have the same order in each. */
    public static boolean keepOrder(List<Loaded> before, List<Loaded> after) {
        List<Loaded> staying =
                before.stream().filter(Set.copyOf(after)::contains).toList();
        return staying.equals(
                after.stream().filter(Set.copyOf(before)::contains).toList());
    }

    /** Returns the live files of an earlier version of this archive or workbook, if its name gives a place. */
    public static List<Loaded> broughtBy(FileFacts archive, List<Loaded> history, Rules rules) {
        FileTimeline timeline = of(history, rules);
        Identity own = timeline.identify(archive, Type.APPEND);
        return own.isPlain() || rules.onResend() == OnResend.APPEND
                ? List.of()
                : timeline.withLandedKey(own.landedKey()).stream()
                        .filter(slot -> timeline.isLive(slot)
                                && (slot.file().member() != null || slot.file().sheet() != null)
                                && slot.file().delivery() != archive.delivery()
                                && (own.isRevised() || slot.identity().version() <= own.version()))
                        .map(Slot::loaded)
                        .toList();
    }

    /** The names of a source's deliveries and of change events say nothing about their rows. */
    public static boolean hasTellingName(FileFacts file, Type strategy) {
        return strategy != Type.CHANGES && !DeliveryFolder.isManifest(file.path());
    }

    /** Returns whether the two are members of one snapshot, so that the second does not overwrite the first. */
    public static boolean areOneSnapshot(FileFacts first, FileFacts second, Rules rules) {
        return first.delivery() == second.delivery()
                && Identity.of(first, rules.table(), NameDateOrder.DMY)
                        .hasPeriodOf(Identity.of(second, rules.table(), NameDateOrder.DMY));
    }

    static FileTimeline of(List<Loaded> history, Rules rules) {
        List<FileFacts> files = history.stream()
                .filter(file -> file.state() != State.UNLOADED)
                .map(Loaded::file)
                .toList();
        return new FileTimeline(rules, rules.dateOrdersOf(files).get(0), history);
    }

    Identity identify(FileFacts file, Type strategy) {
        return hasTellingName(file, strategy) ? Identity.of(file, rules.table(), order) : Identity.byNameAlone(file);
    }

    /** Returns where a file would stand if it came now. An undated name that is used again goes last. */
    String placeOf(Identity identity) {
        boolean goesLast = rules.goesByArrival()
                || identity.isPlain()
                || (!identity.isDated()
                        && (identity.part().isJobIdAlone()
                                || withKey(identity.key()).stream().anyMatch(this::isLive)));
        return goesLast && identity.place().compareTo(highestPlace) < 0 ? highestPlace : identity.place();
    }

    Slot add(Loaded file) {
        Identity identity = identify(file.file(), file.strategy());
        Slot slot = new Slot(file, identity, placeOf(identity));
        highestPlace = slot.place().compareTo(highestPlace) > 0 ? slot.place() : highestPlace;
        if (file.state() == State.REPLACED) {
            return slot;
        }
        if (file.state() == State.LIVE) {
            live.add(slot);
            byArrival.add(slot);
            lookalikes.add(slot);
            index(byHash, slot.file().hash(), slot);
            index(byContent, identity.content(), slot);
            if (slot.overwrites()) {
                overwrites.add(slot);
            }
            if (!identity.reach().isEmpty()) {
                ofSeveralDays.add(slot);
            }
        } else {
            overwritten.add(slot);
        }
        index(byKey, identity.key(), slot);
        index(byLandedKey, identity.landedKey(), slot);
        return slot;
    }

    private static void index(Map<String, List<Slot>> index, String key, Slot slot) {
        index.computeIfAbsent(key, unused -> new ArrayList<>()).add(slot);
    }

    void end(Slot slot, State state) {
        live.remove(slot);
        byArrival.remove(slot);
        overwrites.remove(slot);
        ofSeveralDays.remove(slot);
        if (state == State.OVERWRITTEN) {
            overwritten.add(slot);
        }
    }

    boolean isLive(Slot slot) {
        return live.contains(slot);
    }

    /** Returns those that are live or were overwritten, in the order of arrival. */
    List<Slot> withKey(String key) {
        return find(byKey, key, this::isRemembered);
    }

    /** Does what {@link #withKey} does, for all that landed under one name. */
    List<Slot> withLandedKey(String key) {
        return find(byLandedKey, key, this::isRemembered);
    }

    List<Slot> liveWithHash(String hash) {
        return find(byHash, hash, this::isLive);
    }

    List<Slot> liveWithContentOf(Identity identity) {
        return find(byContent, identity.content(), this::isLive);
    }

    List<Loaded> lookalikesOf(Identity identity, FileFacts file) {
        return lookalikes.of(identity, slot -> slot.file().delivery() != file.delivery() && isLive(slot));
    }

    /** Returns a live file of the same sender and another period that covers some of this one's days. */
    Optional<Slot> liveOverlapping(Identity identity, FileFacts file) {
        Days own = daysOf(identity, file);
        if (own == null) {
            return Optional.empty();
        }
        for (Slot slot : own.areSeveral() ? live : ofSeveralDays) {
            Identity other = slot.identity();
            Days days = daysOf(other, slot.file());
            if (days != null && own.overlap(days) && !identity.hasPeriodOf(other) && identity.hasSenderOf(other)) {
                return Optional.of(slot);
            }
        }
        return Optional.empty();
    }

    private static @Nullable Days daysOf(Identity identity, FileFacts file) {
        Days days = identity.days();
        return days == null ? null : days.before(LocalDate.ofInstant(file.modified(), ZoneOffset.UTC));
    }

    private boolean isRemembered(Slot slot) {
        return isLive(slot) || overwritten.contains(slot);
    }

    private static List<Slot> find(Map<String, List<Slot>> index, String key, Predicate<Slot> test) {
        List<Slot> slots = index.get(key);
        return slots == null ? List.of() : slots.stream().filter(test).toList();
    }

    List<Slot> live() {
        return List.copyOf(live);
    }

    Optional<Slot> first() {
        return byArrival.stream().findFirst();
    }

    /** Returns the live file that overwrote the table or, of several members, the last. */
    Optional<Slot> overwrite() {
        return overwrites.stream().max(BY_PLACE);
    }

    Optional<Slot> liveAfter(String place) {
        return live.isEmpty() || live.last().place().compareTo(place) <= 0
                ? Optional.empty()
                : Optional.of(live.last());
    }

    boolean wasOverwrittenUpTo(String place) {
        return !overwritten.isEmpty() && overwritten.last().place().compareTo(place) >= 0;
    }
}
