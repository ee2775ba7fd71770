package dev.autoload.spark;

import dev.autoload.io.Location;
import dev.autoload.spark.dataset.PartsTask;
import dev.autoload.spec.project.Project;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.StoredFiles;
import dev.autoload.type.DataType;
import java.nio.file.Path;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Gives tests the product's Spark SQL, as a second opinion on the code that does without it. */
public final class SparkSql {
    private SparkSql() {}

    public static SparkEngine engine(Path root) {
        return new SparkEngine(
                Project.load(Location.of(root), null, Map.of(), Map.of()).application());
    }

    /** Returns a new session, whose settings no other test sees. */
    public static SparkSession session(Path root) {
        SparkSession session = engine(root).session();
        session.conf().set("spark.sql.shuffle.partitions", 1);
        return session;
    }

    public static Dataset<Row> read(SparkSession spark, ParquetFiles files) {
        return new ExactFiles(spark, files.schema(), StoredFiles.of(files).locations()).rows();
    }

    public static ParquetFiles write(Dataset<Row> rows, DataType.Struct schema, Location folder) {
        return new SparkRows(rows, schema).writeBy(new PartsTask(schema, folder));
    }
}
