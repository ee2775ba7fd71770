package dev.autoload.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.autoload.benchmark.Workload.Target;
import dev.autoload.benchmark.Workload.Trial;
import dev.autoload.io.Location;
import dev.autoload.problem.Words;
import java.io.IOException;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.SQLException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Change events onto a large Delta table, which each contender has built from the same snapshot, outside the timing. */
final class ChangesWorkload {
    private static final int ROWS = 5_000_000;
    private static final int EVENTS = 1_000_000;
    private static final String TABLE = "datasets/shop.db/orders";
    private static final String DOMAIN = """
            version: 1
            load:
              name: shop
              metadata:
                changes:
                  qualifiedNames: false
                  keys: {orders: [id]}
                  types: {price: "Decimal(12,2)", changed_at: MicroTimestamp}
            """;

    private ChangesWorkload() {}

    static Trial plan(Path cache, double scale) throws IOException, InterruptedException {
        int rows = (int) Math.ceil(ROWS * scale);
        Path folder = cache.resolve("changes");
        Location.of(folder).deleteTree();
        Path snapshot = Files.createDirectories(folder).resolve("orders_1.jsonl");
        Path changes = folder.resolve("orders_2.jsonl");
        System.err.println("Generating " + folder);
        OrderEvents events = new OrderEvents(rows, (int) Math.ceil(EVENTS * scale));
        try (Writer first = Files.newBufferedWriter(snapshot);
                Writer second = Files.newBufferedWriter(changes)) {
            events.writeSnapshot(first);
            events.writeChanges(second);
        }
        Dataset data = new Dataset(List.of(changes), events.totals());
        Applier ours = new Applier("Autoload", data, folder.resolve("ours"), false);
        Applier peer = new Applier("Spark, last event and MERGE", data, folder.resolve("peer"), true);
        for (Applier applier : List.of(ours, peer)) {
            Path start = Files.createDirectories(applier.start());
            Measurement.of(applier.command(start, snapshot), start);
        }
        return new Trial(
                "Change events onto " + Words.count(rows, "row"),
                ours,
                List.of(new Target(peer, 1)),
                Location.of(folder)::deleteTree);
    }

    /** @param start holds the table as the snapshot left it */
    private record Applier(String name, Dataset data, Path start, boolean isPeer) implements Contender {
        @Override
        public List<String> prepare(Path folder) throws IOException {
            try (Stream<Path> files = Files.walk(start)) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    Path copy = folder.resolve(start.relativize(file));
                    Files.createDirectories(copy.getParent());
                    // The archived snapshot is large, and no run changes it.
                    if (file.toString().endsWith(".jsonl")) {
                        Files.createLink(copy, file);
                    } else {
                        Files.copy(file, copy, StandardCopyOption.COPY_ATTRIBUTES);
                    }
                }
            }
            return command(folder, data.files().get(0));
        }

        List<String> command(Path folder, Path events) throws IOException {
            if (isPeer) {
                List<String> command = Contender.spark(MergePeer.class);
                command.addAll(List.of(folder.resolve(TABLE).toString(), events.toString()));
                return command;
            }
            Files.writeString(
                    Files.createDirectories(folder.resolve("metadata/load/shop"))
                            .resolve("_config.sl.yml"),
                    DOMAIN);
            new Dataset(List.of(events), null).deliverTo(folder.resolve("incoming/shop"));
            return List.of(CHECKOUT.resolve("autoload").toString(), "--root", folder.toString());
        }

        /** Of the files that the table's log has added and not removed. */
        @Override
        public Totals totals(Path folder) throws IOException, SQLException {
            Path table = folder.resolve(TABLE);
            Set<String> live = new LinkedHashSet<>();
            ObjectMapper json = new ObjectMapper();
            try (Stream<Path> log = Files.list(table.resolve("_delta_log"))) {
                for (Path commit : log.filter(file -> file.toString().matches(".*/\\d{20}\\.json"))
                        .sorted()
                        .toList()) {
                    for (String line : Files.readAllLines(commit)) {
                        JsonNode action = json.readTree(line);
                        live.remove(action.at("/remove/path").asText());
                        if (action.has("add")) {
                            live.add(action.at("/add/path").asText());
                        }
                    }
                }
            }
            return Totals.of(
                    live.stream()
                            .map(part ->
                                    table.resolve(URI.create(part).getPath()).toString())
                            .toList(),
                    true);
        }
    }
}
