package dev.autoload.spark;

import dev.autoload.io.Location;
import dev.autoload.spark.dataset.PartsTask;
import dev.autoload.spark.dataset.SparkTypes;
import dev.autoload.spec.Application;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import java.util.List;
import org.apache.commons.io.function.Uncheck;
import org.apache.spark.sql.RowFactory;

/** Writes and counts a row in the background, so that a waiting process does not start Spark SQL only when a file comes. */
public final class SqlWarmUp {
    private static final DataType.Struct SCHEMA = new DataType.Struct(List.of(new Field("id", DataType.Scalar.LONG)));

    private SqlWarmUp() {}

    public static void start(Application application) {
        SparkEngine engine = new SparkEngine(application);
        SparkEngine.inBackground(() -> Uncheck.run(() -> {
            Location folder = engine.temporaryFolder("warm-up");
            try {
                countGroups(engine, folder);
            } finally {
                folder.deleteTree();
            }
        }));
    }

    /** Does what a spec's SQL does to a batch, and returns the count. */
    static int countGroups(SparkEngine engine, Location folder) {
        SparkRows row = new SparkRows(
                engine.session().createDataFrame(List.of(RowFactory.create(1L)), SparkTypes.of(SCHEMA)), SCHEMA);
        return SparkRows.read(engine, row.writeBy(new PartsTask(SCHEMA, folder)))
                .data()
                .groupBy("id")
                .count()
                .collectAsList()
                .size();
    }
}
