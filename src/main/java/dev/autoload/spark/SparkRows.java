package dev.autoload.spark;

import dev.autoload.io.Location;
import dev.autoload.parquet.Part;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.RowEngine;
import dev.autoload.type.DataType;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import scala.jdk.javaapi.CollectionConverters;

/** Rows that Spark SQL works on, which come from Parquet files and go back to them. */
record SparkRows(Dataset<Row> data, DataType.Struct schema) {
    static SparkRows read(SparkEngine engine, ParquetFiles files) {
        return read(
                engine, files.schema(), files.files().stream().map(Part::file).toList());
    }

    /** Reads Parquet files. A column that a file lacks is null there. */
    static SparkRows read(SparkEngine engine, DataType.Struct schema, List<Location> files) {
        return new SparkRows(new ExactFiles(engine.session(), schema, files).rows(), schema);
    }

    /** Writes the rows, in one task if they come from few bytes. */
    ParquetFiles writeBy(FlatMapFunction<Iterator<InternalRow>, Part> task) {
        double bytes = 0;
        for (LogicalPlan leaf :
                CollectionConverters.asJava(data.queryExecution().analyzed().collectLeaves())) {
            bytes += leaf.stats().sizeInBytes().doubleValue();
        }
        Dataset<Row> shared = bytes <= RowEngine.SMALL_BYTES ? data.coalesce(1) : data;
        return new ParquetFiles(
                schema,
                shared.queryExecution().toRdd().toJavaRDD().mapPartitions(task).collect());
    }
}
