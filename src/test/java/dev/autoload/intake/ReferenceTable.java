package dev.autoload.intake;

import dev.autoload.spec.WriteStrategy.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What a table must hold: its live files, folded in the order of their days. It shares no code with the product. */
public final class ReferenceTable {
    /** Its value is its own, so that a row which is lost, doubled or from the wrong file shows. */
    public record Row(int id, String region, int hour, long value) {
        public String text() {
            return id + "|" + region + "|" + hour + "|" + value;
        }
    }

    /** One version of a day's data: a file, or an archive with a member for each list of rows. */
    public record Sending(int day, String name, List<List<Row>> files) {}

    private final Type strategy;

    /** The last of a day is live, and those before it come back in turn. A table of snapshots has one such pile. */
    private final Map<Integer, Deque<Sending>> piles = new TreeMap<>();

    public ReferenceTable(Type strategy) {
        this.strategy = strategy;
    }

    public void receive(Sending sending) {
        Deque<Sending> pile = piles.computeIfAbsent(
                strategy == Type.OVERWRITE || strategy == Type.SYNC ? 0 : sending.day(), unused -> new ArrayDeque<>());
        if (pile.isEmpty() || pile.getLast().day() <= sending.day()) {
            pile.addLast(sending);
        }
    }

    public void unload(Sending live) {
        piles.values().forEach(pile -> pile.remove(live));
    }

    public List<Sending> live() {
        return piles.values().stream()
                .filter(pile -> !pile.isEmpty())
                .map(Deque::getLast)
                .toList();
    }

    /** Sorted. A version that SCD2 has closed ends in {@code |closed}. */
    public List<String> rows(Predicate<Row> isAccepted) {
        return fold(live().stream()
                .flatMap(sending -> sending.files().stream())
                .map(file -> file.stream().filter(isAccepted).toList())
                .toList());
    }

    private List<String> fold(List<List<Row>> files) {
        List<Row> rows = new ArrayList<>();
        List<Row> closed = new ArrayList<>();
        for (List<Row> file : files) {
            List<Row> winners = file.stream()
                    .filter(row -> !strategy.needsTimestamp()
                            || rows.stream().noneMatch(old -> old.id() == row.id() && old.hour() >= row.hour()))
                    .toList();
            List<Row> losers = rows.stream()
                    .filter(old -> winners.stream()
                            .anyMatch(row -> strategy == Type.OVERWRITE_BY_PARTITION
                                    ? row.region().equals(old.region())
                                    : strategy.needsKey() && row.id() == old.id()))
                    .toList();
            rows.removeAll(losers);
            closed.addAll(strategy == Type.SCD2 ? losers : List.of());
            rows.addAll(winners);
        }
        return Stream.concat(rows.stream().map(Row::text), closed.stream().map(row -> row.text() + "|closed"))
                .sorted()
                .toList();
    }
}
