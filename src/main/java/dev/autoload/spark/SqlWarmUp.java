package dev.autoload.spark;

import dev.autoload.io.Location;
import dev.autoload.spark.dataset.SparkTypes;
import dev.autoload.spec.Application;
import dev.autoload.spec.WriteStrategy;
import dev.autoload.target.Merge;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.List;
import org.apache.commons.io.function.Uncheck;
import org.apache.spark.sql.RowFactory;

/** Merges a row into itself in the background, so that a waiting process does not start Spark SQL only when a file comes. */
public final class SqlWarmUp {
    private static final DataType.Struct SCHEMA = new DataType.Struct(List.of(new Field("id", DataType.Scalar.LONG)));

    private SqlWarmUp() {}

    public static void start(Application application) {
        SparkEngine engine = new SparkEngine(application);
        SparkEngine.inBackground(() -> Uncheck.run(() -> {
            Location folder = engine.temporaryFolder("warm-up");
            try {
                merge(engine, folder);
            } finally {
                folder.deleteTree();
            }
        }));
    }

    /** Returns the merged rows' count. */
    static long merge(SparkEngine engine, Location folder) throws IOException {
        Rows row = new SparkRows(
                engine.session().createDataFrame(List.of(RowFactory.create(1L)), SparkTypes.of(SCHEMA)), SCHEMA);
        Rows stored = SparkRows.read(engine, row.write(List.of(), folder.resolve("stored")));
        Merge upsert = Merge.byKey(WriteStrategy.Type.UPSERT_BY_KEY, List.of("id"));
        return stored.with(stored.asBatchFor(SCHEMA, ZoneOffset.UTC), upsert)
                .write(List.of(), folder.resolve("merged"))
                .rowCount();
    }
}
