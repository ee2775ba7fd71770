package dev.autoload.intake;

import dev.autoload.intake.Loaded.State;
import dev.autoload.io.Location;
import dev.autoload.spec.TableId;
import dev.autoload.spec.project.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** A ledger in memory that carries out the planner's decisions, so that thousands of histories take seconds. */
final class PlannedTable {
    static final Instant NOW = Instant.parse("2026-01-10T00:00:00Z");

    private final Rules rules;
    private final Map<Long, Loaded> history = new TreeMap<>();
    private final Map<Long, List<Long>> displaced = new HashMap<>();
    private long deliveries;

    PlannedTable(Rules rules) {
        this.rules = rules;
    }

    /** For the table {@code shop.sale}, from what goes under its spec's {@code table} key. */
    static Rules rules(Path root, String spec) throws IOException {
        Path file = Files.createDirectories(root.resolve("metadata/load/shop")).resolve("sale.sl.yml");
        Files.writeString(file, "version: 1\ntable:\n  name: sale\n" + spec.indent(2));
        return Rules.of(
                Project.load(Location.of(root), null, Map.of(), Map.of()).table(new TableId("shop", "sale")), NOW);
    }

    /** A plain file, whose content stands for its hash. */
    List<FileFacts> file(String path, String content) {
        return List.of(new FileFacts(++deliveries, path, path, null, null, content, 1, NOW.plusSeconds(deliveries)));
    }

    /** From the members' names and contents, in turns. */
    List<FileFacts> archive(String path, String... members) {
        deliveries++;
        return IntStream.range(0, members.length / 2)
                .mapToObj(i -> new FileFacts(
                        deliveries,
                        path,
                        path + "/" + members[2 * i],
                        members[2 * i],
                        null,
                        members[2 * i + 1],
                        1,
                        NOW.plusSeconds(deliveries)))
                .toList();
    }

    /** The verdict on each file, in the order given. */
    List<Verdict> run(List<FileFacts> files, Waiting.Attempt attempt) {
        List<Waiting> waiting = files.stream()
                .map(file -> new Waiting(file, attempt, false, null))
                .toList();
        Map<Integer, Verdict> verdicts = new TreeMap<>();
        Map<FileFacts, Long> planned = new HashMap<>();
        Map<Integer, List<Long>> endedByUnit = new HashMap<>();
        for (Decision decision : IntakePlanner.plan(waiting, List.copyOf(history.values()), rules)) {
            verdicts.put(decision.index(), decision.verdict());
            if (decision.verdict() instanceof Verdict.Load load) {
                boolean overwrites = decision.strategy().overwrites();
                List<Long> ended = endedByUnit.computeIfAbsent(
                        decision.unit(),
                        unused -> (overwrites && !load.isLate() ? live() : load.replaces())
                                .stream()
                                        .map(file -> file.isPlanned() ? planned.get(file.file()) : file.id())
                                        .toList());
                ended.forEach(id -> set(id, overwrites ? State.OVERWRITTEN : State.REPLACED));
                long id = history.size() + 1L;
                history.put(id, new Loaded(id, files.get(decision.index()), decision.strategy(), State.LIVE));
                planned.put(files.get(decision.index()), id);
                displaced.put(id, ended);
                List<Loaded> inOrder = live();
                boolean hasRefolded = load.isLate() || !load.replaces().isEmpty();
                if (!hasRefolded && inOrder.get(inOrder.size() - 1).id() != id) {
                    throw new AssertionError(
                            files.get(decision.index()) + " went the quick way, and is not the last in order");
                }
            }
        }
        return List.copyOf(verdicts.values());
    }

    void unload(String path) {
        List<Loaded> gone =
                live().stream().filter(file -> file.file().path().equals(path)).toList();
        gone.forEach(file -> set(file.id(), State.UNLOADED));
        List<Loaded> staying = live();
        gone.stream()
                .flatMap(file -> DisplacedFiles.restoredBy(
                        file,
                        displaced.get(file.id()).stream().map(history::get).toList(),
                        staying,
                        rules)
                        .stream())
                .toList()
                .forEach(file -> set(file.id(), State.LIVE));
    }

    /** In the order in which a rebuild reads them. */
    List<Loaded> live() {
        return FileTimeline.inOrder(List.copyOf(history.values()), rules);
    }

    List<String> liveContents() {
        return live().stream().map(file -> file.file().hash()).toList();
    }

    private void set(long id, State state) {
        history.put(id, history.get(id).as(state));
    }
}
