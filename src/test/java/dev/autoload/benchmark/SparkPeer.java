package dev.autoload.benchmark;

import dev.autoload.format.Input;
import dev.autoload.format.Limits;
import dev.autoload.format.ReadOptions;
import dev.autoload.format.detect.Formats;
import dev.autoload.io.Location;
import dev.autoload.spec.LayoutFacts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.SparkSession;

/**
 * Plain Spark as a process: {@code FOLDER (FILE FORMAT OPTION VALUE)...}. It infers each file's schema and writes it as
 * a Delta table. It is set up as for one machine, and is told each file's layout, as its user would have to.
 */
final class SparkPeer {
    private SparkPeer() {}

    /** The four arguments for a file. */
    static List<String> argumentsFor(Path file) throws IOException {
        Input input = new Input(Location.of(file), file.getFileName().toString(), Limits.DEFAULT);
        LayoutFacts facts = Formats.detect(input, ReadOptions.DETECT_ALL).facts();
        return switch (facts.format()) {
            case DSV -> List.of(file.toString(), "csv", "sep", facts.separator());
            case JSON -> List.of(file.toString(), "json", "multiLine", "false");
            case JSON_ARRAY -> List.of(file.toString(), "json", "multiLine", "true");
            case XML -> List.of(file.toString(), "xml", "rowTag", facts.rowTag());
            default -> throw new IllegalArgumentException("No workload has a file like " + file);
        };
    }

    static SparkSession start() {
        int cores = Runtime.getRuntime().availableProcessors();
        SparkSession spark = SparkSession.builder()
                .master("local[*]")
                .config("spark.ui.enabled", false)
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.sql.session.timeZone", "UTC")
                .config("spark.sql.shuffle.partitions", cores)
                .config("spark.databricks.delta.snapshotPartitions", cores)
                .config("spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension")
                .config("spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog")
                .getOrCreate();
        spark.sparkContext().setLogLevel("WARN");
        return spark;
    }

    public static void main(String[] args) {
        SparkSession spark = start();
        for (int i = 1; i < args.length; i += 4) {
            DataFrameReader reader = spark.read()
                    .format(args[i + 1])
                    .option(args[i + 2], args[i + 3])
                    .option("inferSchema", true)
                    .option("header", true)
                    .option("escape", "\"");
            reader.load(args[i]).write().format("delta").save(args[0] + "/table" + i);
        }
        spark.stop();
    }
}
