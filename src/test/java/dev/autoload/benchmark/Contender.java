package dev.autoload.benchmark;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** One way to load a dataset, as a process that works in a folder of its own. */
interface Contender {
    Path CHECKOUT = Path.of(System.getProperty("autoload.checkout", "")).toAbsolutePath();

    String name();

    Dataset data();

    /** Sets the folder up, outside the timing, and returns the command to time. */
    List<String> prepare(Path folder) throws IOException, InterruptedException, SQLException;

    /** Whether each run needs an empty folder. */
    default boolean startsAfresh() {
        return true;
    }

    default Totals totals(Path folder) throws IOException, SQLException {
        return Totals.of(folder, data().totals() != null);
    }

    record Autoload(String name, Dataset data, Start start) implements Contender {
        enum Start {
            NO_SPEC,
            WITH_SPEC,
            ALL_LOADED
        }

        @Override
        public List<String> prepare(Path root) throws IOException, InterruptedException {
            String launcher = CHECKOUT.resolve("autoload").toString();
            List<String> load = List.of(launcher, "--root", root.toString());
            if (!Files.exists(root.resolve("incoming"))) {
                data.deliverTo(root.resolve("incoming/shop"));
                switch (start) {
                    case NO_SPEC -> {}
                    case WITH_SPEC -> Measurement.of(List.of(launcher, "infer", "--root", root.toString()), root);
                    case ALL_LOADED -> Measurement.of(load, root);
                }
            }
            return load;
        }

        @Override
        public boolean startsAfresh() {
            return start != Start.ALL_LOADED;
        }

        /** The samples have bad rows, which plain Spark loads and we reject; generated sales must all load. */
        @Override
        public Totals totals(Path root) throws IOException, SQLException {
            Totals loaded = Contender.super.totals(root.resolve("datasets/shop.db"));
            return data.totals() != null
                    ? loaded
                    : loaded.plus(Totals.of(root.resolve("datasets/audit.db/rejected"), false));
        }
    }

    record PlainSpark(Dataset data) implements Contender {
        @Override
        public String name() {
            return "plain Spark";
        }

        @Override
        public List<String> prepare(Path folder) throws IOException {
            List<String> command = spark(SparkPeer.class);
            command.add(folder.toString());
            for (Path file : data.files()) {
                command.addAll(SparkPeer.argumentsFor(file));
            }
            return command;
        }
    }

    record DuckDb(String name, Dataset data, List<String> options) implements Contender {
        @Override
        public List<String> prepare(Path folder) {
            List<String> command = java("duckdb");
            command.addAll(List.of(
                    DuckDbPeer.class.getName(),
                    data.files().get(0).toString(),
                    folder.resolve("sale.parquet").toString()));
            command.addAll(options);
            return command;
        }
    }

    /** The command that runs a peer on the package's libraries, Spark and the drivers among them. */
    static List<String> spark(Class<?> peer) {
        List<String> command = java("lib");
        command.add("@" + CHECKOUT.resolve("src/main/dist/bin/jvm.options"));
        command.addAll(List.of("-XX:+UseParallelGC", "-Xmx2g", peer.getName()));
        return command;
    }

    /** This JVM's {@code java}, with the peers' classes and the jars of one folder under {@code target}. */
    static List<String> java(String jars) {
        Path target = CHECKOUT.resolve("target");
        return new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                target.resolve("test-classes") + File.pathSeparator + target.resolve(jars) + File.separator + "*"));
    }
}
