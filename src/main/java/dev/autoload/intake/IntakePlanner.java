package dev.autoload.intake;

import dev.autoload.spec.MetadataKeys.NameDateOrder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Decides what each waiting file does to its table. It reads and changes nothing. */
public final class IntakePlanner {
    private IntakePlanner() {}

    /**
     * Returns a decision for each file, in the order in which to carry them out. Each assumes that those before it load
     * as planned.
     *
     * @param history the table's files. Those that stand before all waiting ones may be left out, but for the first live one and
     *     any with a waiting file's bytes; {@link PlaceBounds} gives the bounds.
     */
    public static List<Decision> plan(List<Waiting> waiting, List<Loaded> history, Rules rules) {
        List<FileFacts> names = Stream.concat(
                        history.stream().map(Loaded::file), waiting.stream().map(Waiting::file))
                .toList();
        List<NameDateOrder> orders = rules.dateOrdersOf(names);
        Set<Integer> inDoubt = new HashSet<>();
        while (true) {
            List<CandidatePlan> candidates = new ArrayList<>();
            for (NameDateOrder order : orders) {
                candidates.add(new CandidatePlan(waiting, new FileTimeline(rules, order, history), rules, inDoubt));
            }
            List<Integer> differing = candidates.stream()
                    .skip(1)
                    .flatMap(other -> candidates.get(0).differencesFrom(other).stream())
                    .filter(index -> !waiting.get(index).isForced())
                    .toList();
            if (!inDoubt.addAll(differing)) {
                return candidates.get(0).decisions();
            }
        }
    }
}
