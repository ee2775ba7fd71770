package dev.autoload.acceptance.sources;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.progress.RunListener;
import dev.autoload.source.Shipment;
import dev.autoload.support.ChildProcess;
import dev.autoload.support.DataDirectory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;

/** Runs extracts of the source {@code shop} as real processes, and kills them, while a {@link Churn} writes. */
final class KilledExtracts {
    private static final String PARKED = "parked";

    private KilledExtracts() {}

    /** The source's spec must take the churn's tables. Afterwards the target must equal the source, row for row. */
    static void converge(SourceServer.Database database, Path scratch, long seed) throws Exception {
        DataDirectory data = database.data();
        Random random = new Random(seed);
        try (Churn churn = new Churn(database, seed)) {
            long start = System.nanoTime();
            killAt(Shipment.Step.WRITTEN, data, scratch);
            long millisToCommit = Duration.ofNanos(System.nanoTime() - start).toMillis();
            killAt(Shipment.Step.RECORDED, data, scratch);
            data.run("extract", "shop");
            for (Shipment.Step step : Shipment.Step.values()) {
                killAt(step, data, scratch);
                if (random.nextBoolean()) {
                    data.run();
                }
            }
            for (int i = 0; i < 2; i++) {
                try (ChildProcess unused = start("", data, scratch)) {
                    Thread.sleep(millisToCommit * (70 + random.nextInt(60)) / 100);
                }
                data.run("extract", "shop", "--no-load");
            }
            assertThat(churn.transactions())
                    .as("transactions beside the extracts")
                    .isGreaterThan(100);
        }
        data.run("extract", "shop");
        assertEqual(database);
        assertThat(data.files("incoming")).isEmpty();
    }

    static void assertEqual(SourceServer.Database database) throws IOException, SQLException {
        for (Map.Entry<String, String> table : Churn.COLUMNS.entrySet()) {
            assertThat(database.data().rows("shop." + table.getKey(), table.getValue()))
                    .as(table.getKey())
                    .isNotEmpty()
                    .isEqualTo(database.sql("SELECT " + table.getValue() + " FROM " + table.getKey()));
        }
    }

    /** SIGKILL, when the first commit that has deliveries gets to the step. */
    static void killAt(Shipment.Step step, DataDirectory data, Path scratch) throws Exception {
        killIn(step.name(), data, scratch);
    }

    /** The place is a step, or the class that is writing a delivery. */
    static void killIn(String place, DataDirectory data, Path scratch) throws Exception {
        try (ChildProcess process = start(place, data, scratch)) {
            process.await(
                    "the extract to get to " + place, () -> process.output().contains(PARKED));
        }
    }

    private static ChildProcess start(String step, DataDirectory data, Path scratch) throws IOException {
        return ChildProcess.java(
                scratch,
                List.of(
                        "-Duser.timezone=Pacific/Chatham",
                        KilledExtracts.class.getName(),
                        data.root().toString(),
                        step));
    }

    public static void main(String[] arguments) {
        DataDirectory data = new DataDirectory(Path.of(arguments[0]));
        RunListener parker = new RunListener() {
            private boolean hasDeliveries;
            private int looks;

            @Override
            public void shipping(Shipment.Step step) {
                hasDeliveries = hasDeliveries || isWriting(data);
                if (hasDeliveries && step.name().equals(arguments[1])) {
                    park();
                }
            }

            @Override
            public boolean wantsStop() {
                boolean isInside = StackWalker.getInstance()
                        .walk(frames ->
                                frames.anyMatch(frame -> frame.getClassName().endsWith("." + arguments[1])));
                if (isInside && isWriting(data) && ++looks == 2) {
                    park();
                }
                return false;
            }
        };
        System.out.println(data.attempt(parker, "extract", "shop").all());
        System.exit(0);
    }

    private static void park() {
        System.out.println(PARKED);
        new Semaphore(0).acquireUninterruptibly();
    }

    /** Whether a delivery has been begun and not yet revealed. */
    private static boolean isWriting(DataDirectory data) {
        Path incoming = data.root().resolve("incoming");
        try (Stream<Path> all = Files.exists(incoming) ? Files.walk(incoming) : Stream.empty()) {
            return all.anyMatch(
                    path -> path.toString().endsWith(".delivery") && !Files.exists(path.resolve("manifest.json")));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
