package dev.autoload.intake;

import dev.autoload.intake.FileTimeline.Slot;
import dev.autoload.intake.Loaded.State;
import dev.autoload.landing.DeliveryFolder;
import dev.autoload.landing.FileName;
import dev.autoload.problem.AutoloadException;
import dev.autoload.spec.WriteStrategy.Type;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Plans under one order of day and month. It takes the files in turn, and applies each decision to the timeline. */
final class CandidatePlan {
    /** Tells what a decision does to the table's rows. The rank counts the files before it, where that matters. */
    private record Effect(Class<?> kind, Set<Long> replaces, int rank) {}

    private final FileTimeline timeline;
    private final Rules rules;
    private final List<Decision> decisions = new ArrayList<>();
    private final List<Slot> slots;
    private final Map<Integer, Slot> planned = new HashMap<>();

    /** The files in doubt are held whatever they would do. */
    CandidatePlan(List<Waiting> waiting, FileTimeline timeline, Rules rules, Set<Integer> inDoubt) {
        this.timeline = timeline;
        this.rules = rules;
        this.slots = new ArrayList<>(timeline.live());
        Map<Integer, Hold> holds = new HashMap<>();
        inDoubt.forEach(index -> holds.put(index, Reasons.dayOrMonth()));
        List<IdentifiedFile> files = IntStream.range(0, waiting.size())
                .mapToObj(index -> identified(index, waiting.get(index), holds))
                .sorted(order(waiting))
                .toList();
        Map<Long, List<IdentifiedFile>> byDelivery = files.stream()
                .filter(file -> !holds.containsKey(file.index()))
                .collect(Collectors.groupingBy(file -> file.file().delivery()));
        Set<Integer> decided = new HashSet<>();
        Set<Long> begun = new HashSet<>();
        VerdictRules verdicts = new VerdictRules(timeline, rules);
        for (IdentifiedFile file : files) {
            Hold hold = holds.get(file.index());
            if (hold != null) {
                apply(List.of(file), new Verdict.Held(hold));
            } else if (!decided.contains(file.index())) {
                boolean overwrites = file.strategy().overwrites();
                // Whether an archive replaces its earlier version is decided once, with all of its members in view.
                boolean isFirst = file.file().sizeBytes() > 0
                        && begun.add(file.file().delivery())
                        && !file.waiting().isRest();
                FileGroup group = overwrites || isFirst
                        ? FileGroup.around(
                                file, byDelivery.getOrDefault(file.file().delivery(), List.of()), decided, timeline)
                        : FileGroup.alone(file, timeline);
                Verdict verdict = verdicts.verdictOn(group);
                if (!overwrites
                        && group.files().size() > 1
                        && verdict instanceof Verdict.Load load
                        && load.replaces().isEmpty()) {
                    group = FileGroup.alone(file, timeline);
                    verdict = verdicts.verdictOn(group);
                }
                group.files().forEach(member -> decided.add(member.index()));
                apply(group.files(), verdict);
            }
        }
    }

    private IdentifiedFile identified(int index, Waiting waiting, Map<Integer, Hold> holds) {
        Type strategy = waiting.ownStrategy();
        try {
            strategy = strategy != null ? strategy : rules.strategyFor(waiting.file(), rules.now());
        } catch (AutoloadException none) {
            holds.put(index, Hold.of(none.problem()));
            strategy = Type.APPEND;
        }
        return new IdentifiedFile(index, waiting, timeline.identify(waiting.file(), strategy), strategy);
    }

    /** A source names its deliveries in their order. */
    private Comparator<IdentifiedFile> order(List<Waiting> waiting) {
        Comparator<IdentifiedFile> byTime =
                Comparator.comparing(file -> file.file().modified());
        Comparator<IdentifiedFile> byName = Comparator.<IdentifiedFile, String>comparing(
                        file -> file.identity().place())
                .thenComparing(file -> file.identity().version())
                .thenComparing(
                        file -> file.identity().part().hasJobId() ? file.file().modified() : Instant.MIN)
                .thenComparing(file -> FileName.of(file.file().landedName()), FileName.ORDER)
                .thenComparing(file -> FileName.of(file.file().name()), FileName.ORDER);
        boolean hasDeliveries = waiting.stream()
                .anyMatch(each -> DeliveryFolder.isManifest(each.file().path()));
        return rules.goesByArrival() && !hasDeliveries ? byTime.thenComparing(byName) : byName.thenComparing(byTime);
    }

    private void apply(List<IdentifiedFile> group, Verdict verdict) {
        IdentifiedFile first = group.get(0);
        group.forEach(file -> decisions.add(new Decision(file.index(), first.index(), file.strategy(), verdict)));
        if (!(verdict instanceof Verdict.Load load) || first.file().sizeBytes() == 0) {
            return;
        }
        boolean overwrites = first.strategy().overwrites();
        if (overwrites || !load.replaces().isEmpty()) {
            Set<Loaded> replaced = Set.copyOf(load.replaces());
            timeline.live().stream()
                    .filter(slot -> (overwrites && !load.isLate()) || replaced.contains(slot.loaded()))
                    .forEach(slot -> timeline.end(slot, overwrites ? State.OVERWRITTEN : State.REPLACED));
        }
        for (IdentifiedFile file : group) {
            Slot slot = timeline.add(
                    new Loaded(Loaded.FIRST_PLANNED + planned.size(), file.file(), file.strategy(), State.LIVE));
            planned.put(file.index(), slot);
            slots.add(slot);
        }
    }

    List<Decision> decisions() {
        return List.copyOf(decisions);
    }

    List<Integer> differencesFrom(CandidatePlan other) {
        Map<Integer, Effect> own = effects();
        Map<Integer, Effect> theirs = other.effects();
        return own.entrySet().stream()
                .filter(effect -> !effect.getValue().equals(theirs.get(effect.getKey())))
                .map(Map.Entry::getKey)
                .toList();
    }

    private Map<Integer, Effect> effects() {
        Map<Slot, Integer> ranks = new HashMap<>();
        slots.stream().sorted(Comparator.comparing(Slot::place)).forEachOrdered(slot -> ranks.put(slot, ranks.size()));
        boolean onlyAppends =
                slots.stream().noneMatch(slot -> slot.loaded().strategy().merges());
        Map<Integer, Effect> effects = new HashMap<>();
        for (Decision decision : decisions) {
            Slot slot = planned.get(decision.index());
            Set<Long> replaces = decision.verdict() instanceof Verdict.Load load
                    ? load.replaces().stream()
                            .map(each -> each.file().delivery())
                            .collect(Collectors.toSet())
                    : Set.of();
            boolean hasRank = slot != null && (slot.overwrites() || !onlyAppends);
            int rank = hasRank ? ranks.getOrDefault(slot, 0) : 0;
            effects.put(decision.index(), new Effect(decision.verdict().getClass(), replaces, rank));
        }
        return effects;
    }
}
