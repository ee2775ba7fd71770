package dev.autoload.spark;

import static dev.autoload.spark.dataset.SparkTypes.column;

import dev.autoload.io.Location;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spark.dataset.Datasets;
import dev.autoload.spark.dataset.KeyJoin;
import dev.autoload.spark.dataset.SparkFailures;
import dev.autoload.spark.dataset.SparkTypes;
import dev.autoload.target.StoredFiles;
import dev.autoload.type.DataType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructType;

/** Reads a table's files so that each row knows its file, and through that its partition, which the file itself may lack. */
record FilePaths(SparkEngine engine, StoredFiles stored) {
    static final String PATH = "_autoload_path";
    private static final String PARTITION = "_autoload_partition";

    /** Returns those of the files that hold a row with a key of the batch. */
    Set<Location> holdingKeys(SparkRows batch, List<String> key) throws IOException {
        Set<String> paths = new HashSet<>(SparkFailures.translate(
                SparkRows.REWRITE_FAILED,
                ErrorCode.INTERNAL,
                () -> new KeyJoin(key)
                        .matching(rowsWithPaths(), batch.data())
                        .select(column(PATH))
                        .distinct()
                        .as(Encoders.STRING())
                        .collectAsList()));
        Set<Location> holding = stored.locations().stream()
                .filter(file -> paths.contains(file.uri().getPath()))
                .collect(Collectors.toSet());
        if (holding.size() != paths.size()) {
            throw new IllegalStateException("Spark named files that are not the table's: " + paths);
        }
        return holding;
    }

    Dataset<Row> rowsWithPaths() {
        DataType.Struct schema = stored.schema();
        List<String> partitionColumns = stored.partitionColumns();
        // This decodes the path of the URI. On its own, url_decode would take a plus for a space.
        Column path = functions.expr(
                "url_decode(replace(regexp_replace(_metadata.file_path, '^[^:/]+:(//[^/]*)?', ''), '+', '%2B'))");
        Dataset<Row> rows =
                SparkRows.read(engine, schema, stored.locations()).data().withColumn(PATH, path);
        if (partitionColumns.isEmpty()) {
            return rows;
        }
        Column[] columns = Datasets.columnsOf(rows);
        List<Row> partitions = new ArrayList<>();
        for (StoredFiles.File file : stored.files()) {
            Object[] values =
                    partitionColumns.stream().map(file.partitionValues()::get).toArray();
            partitions.add(RowFactory.create(file.location().uri().getPath(), values));
        }
        Dataset<Row> known = engine.session()
                .createDataFrame(partitions, StructType.fromDDL(PATH + " string, " + PARTITION + " array<string>"));
        rows = rows.join(functions.broadcast(known), PATH, "left");
        for (int i = 0; i < partitionColumns.size(); i++) {
            String name = partitionColumns.get(i);
            Column value = functions.get(column(PARTITION), functions.lit(i));
            Column lost = functions.raise_error(functions.lit("a file has no partition"));
            rows = rows.withColumn(
                    name,
                    functions
                            .when(column(PARTITION).isNull(), lost)
                            .otherwise(value)
                            .cast(SparkTypes.of(schema.field(name).orElseThrow().type())));
        }
        return rows.select(columns);
    }
}
