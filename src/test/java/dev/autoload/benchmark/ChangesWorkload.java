package dev.autoload.benchmark;

import dev.autoload.benchmark.Workload.Target;
import dev.autoload.benchmark.Workload.Trial;
import dev.autoload.io.Location;
import dev.autoload.problem.Words;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;

/** Change events onto a large Delta table, which each contender has built from the same snapshot, outside the timing. */
final class ChangesWorkload {
    private static final int ROWS = 5_000_000;
    private static final int EVENTS = 1_000_000;
    private static final long MEMORY_TARGET_BYTES = 700_000_000;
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
        Applier ours = new Applier("Autoload", data, StartingFolder.empty(cache, "ours"), false);
        Applier peer = new Applier("Spark, last event and MERGE", data, StartingFolder.empty(cache, "peer"), true);
        for (Applier applier : List.of(ours, peer)) {
            Path start = applier.start().root();
            Measurement.of(applier.command(start, snapshot), start);
        }
        return new Trial(
                        "Change events onto " + Words.count(rows, "row"),
                        ours,
                        List.of(new Target(peer, 0.25)),
                        Location.of(folder)::deleteTree)
                .withMemoryTarget(MEMORY_TARGET_BYTES);
    }

    /** @param start holds the table as the snapshot left it */
    private record Applier(String name, Dataset data, StartingFolder start, boolean isPeer) implements Contender {
        @Override
        public List<String> prepare(Path folder) throws IOException {
            start.copyTo(folder);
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
            return Contender.autoload(folder);
        }

        @Override
        public Totals totals(Path folder) throws IOException, SQLException {
            return Totals.of(DeltaFiles.liveIn(folder.resolve(TABLE)), true);
        }
    }
}
