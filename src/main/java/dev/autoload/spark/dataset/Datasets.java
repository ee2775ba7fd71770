package dev.autoload.spark.dataset;

import static dev.autoload.spark.dataset.SparkTypes.column;

import dev.autoload.convert.event.EventColumns;
import dev.autoload.target.RowEngine;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.functions;
import scala.jdk.javaapi.CollectionConverters;

/** Groups and joins Spark's rows, and spares small ones the jobs that a shuffle or a broadcast would take. */
public final class Datasets {
    private Datasets() {}

    /** Judges by the size of the files that the rows are read from. */
    public static boolean isSmall(Dataset<Row> rows) {
        double bytes = 0;
        for (LogicalPlan leaf :
                CollectionConverters.asJava(rows.queryExecution().analyzed().collectLeaves())) {
            bytes += leaf.stats().sizeInBytes().doubleValue();
        }
        return bytes <= RowEngine.SMALL_BYTES;
    }

    /** Puts small rows into one partition, where they are grouped, sorted and joined without a shuffle. */
    public static Dataset<Row> gatheredIfSmall(Dataset<Row> rows) {
        return isSmall(rows) ? rows.coalesce(1) : rows;
    }

    /** Puts the rows that are equal in these columns into one partition. */
    public static Dataset<Row> groupedBy(Dataset<Row> rows, Column... columns) {
        return isSmall(rows) ? rows.coalesce(1) : rows.repartition(columns);
    }

    public static Dataset<Row> join(Dataset<Row> left, Dataset<Row> right, Column condition, String type) {
        return isSmall(left) && isSmall(right)
                ? left.coalesce(1).join(right.coalesce(1).hint("shuffle_hash"), condition, type)
                : left.join(right, condition, type);
    }

    public static Column[] columnsOf(Dataset<Row> rows) {
        return Arrays.stream(rows.columns()).map(SparkTypes::column).toArray(Column[]::new);
    }

    /** Returns the condition that a row of a batch is one to store, and does not stand for the delete of its key. */
    public static Column isNoDelete(Dataset<Row> batch) {
        String deletes = EventColumns.DELETES.name();
        return List.of(batch.columns()).contains(deletes) ? column(deletes).isNull() : functions.lit(true);
    }
}
