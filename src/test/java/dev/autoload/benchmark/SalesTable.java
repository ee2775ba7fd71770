package dev.autoload.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.util.List;

/** Builds the data directories that hold the table {@code shop.sale} before a run. */
final class SalesTable {
    private static final String KEYED_DOMAIN = """
            version: 1
            load:
              name: shop
              metadata:
                writeStrategy: {type: UPSERT_BY_KEY, key: [id]}
            """;

    private SalesTable() {}

    /** Returns a directory in which the table, once a file creates it, merges by {@code id}. */
    static StartingFolder keyedAndEmpty(Path cache, String name) throws IOException {
        StartingFolder start = StartingFolder.empty(cache, name);
        Path specs = Files.createDirectories(start.root().resolve("metadata/load/shop"));
        Files.writeString(specs.resolve("_config.sl.yml"), KEYED_DOMAIN);
        return start;
    }

    static StartingFolder keyed(Path cache, String name, Dataset rows) throws IOException, InterruptedException {
        return load(keyedAndEmpty(cache, name), rows);
    }

    static StartingFolder appended(Path cache, Dataset rows) throws IOException, InterruptedException {
        return load(StartingFolder.empty(cache, "appended"), rows);
    }

    static StartingFolder withExpectation(Path cache, Dataset rows, String expectation)
            throws IOException, InterruptedException {
        StartingFolder start = StartingFolder.empty(cache, "with-expectation");
        Path root = start.root();
        rows.deliverTo(root.resolve("incoming/shop"));
        Measurement.of(Contender.autoload(root, "infer"), root);
        Files.writeString(
                root.resolve("metadata/load/shop/sale.sl.yml"),
                "  expectations:\n    - expect: " + expectation + "\n",
                StandardOpenOption.APPEND);
        Measurement.of(Contender.autoload(root), root);
        return start;
    }

    static List<String> liveFilesIn(Path root) throws IOException {
        return DeltaFiles.liveIn(root.resolve("datasets/shop.db/sale"));
    }

    private static StartingFolder load(StartingFolder start, Dataset rows) throws IOException, InterruptedException {
        rows.deliverTo(start.root().resolve("incoming/shop"));
        Measurement.of(Contender.autoload(start.root()), start.root());
        return start;
    }

    /** Autoload, as it loads a file into the table of a starting folder. */
    record Load(String name, Dataset data, StartingFolder start) implements Contender {
        @Override
        public List<String> prepare(Path root) throws IOException {
            start.copyTo(root);
            data.deliverTo(root.resolve("incoming/shop"));
            return Contender.autoload(root);
        }

        @Override
        public Totals totals(Path root) throws IOException, SQLException {
            return Totals.of(liveFilesIn(root), true);
        }
    }
}
