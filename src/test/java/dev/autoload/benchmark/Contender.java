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

    default Totals totals(Path folder) throws IOException, InterruptedException, SQLException {
        return Totals.of(folder, data().totals() != null);
    }

    record Autoload(String name, Dataset data, Start start) implements Contender {
        enum Start {
            NO_SPEC,
            /** There is no spec, and the domain has {@code nested: TABLES}. */
            CHILD_TABLES,
            WITH_SPEC,
            ALL_LOADED
        }

        @Override
        public List<String> prepare(Path root) throws IOException, InterruptedException {
            List<String> load = autoload(root);
            if (!Files.exists(root.resolve("incoming"))) {
                data.deliverTo(root.resolve("incoming/shop"));
                switch (start) {
                    case NO_SPEC -> {}
                    case CHILD_TABLES ->
                        Files.writeString(
                                Files.createDirectories(root.resolve("metadata/load/shop"))
                                        .resolve("_config.sl.yml"),
                                "version: 1\nload: {metadata: {nested: TABLES}}\n");
                    case WITH_SPEC -> Measurement.of(autoload(root, "infer"), root);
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
        public Totals totals(Path root) throws IOException, InterruptedException, SQLException {
            Totals loaded = Contender.super.totals(
                    root.resolve(start == Start.CHILD_TABLES ? "datasets/shop.db/sale" : "datasets/shop.db"));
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

    /** DuckDB, as it writes the rows of a query to one Parquet file. */
    record DuckDb(String name, Dataset data, String query) implements Contender {
        /** Reads the dataset's one file with a function such as {@code read_csv}, and that function's options. */
        static DuckDb reading(String name, Dataset data, String function, String... options) {
            List<String> arguments =
                    new ArrayList<>(List.of(DuckDbPeer.literal(data.files().get(0))));
            arguments.addAll(List.of(options));
            return new DuckDb(name, data, "from " + function + "(" + String.join(", ", arguments) + ")");
        }

        @Override
        public List<String> prepare(Path folder) {
            List<String> command = java("benchmark-lib");
            command.add(DuckDbPeer.class.getName());
            command.add(DuckDbPeer.copyToParquet(query, folder.resolve("sale.parquet")));
            return command;
        }
    }

    /** The command that runs Autoload on a data directory. Without arguments it loads what waits there. */
    static List<String> autoload(Path root, String... arguments) {
        List<String> command =
                new ArrayList<>(List.of(CHECKOUT.resolve("autoload").toString()));
        command.addAll(List.of(arguments));
        command.addAll(List.of("--root", root.toString()));
        return command;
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
