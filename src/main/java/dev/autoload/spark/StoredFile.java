package dev.autoload.spark;

import static dev.autoload.spark.SparkTypes.column;

import dev.autoload.io.Location;
import dev.autoload.problem.ErrorCode;
import dev.autoload.target.Merge;
import dev.autoload.type.DataType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A Parquet file of a table. Other writers keep a partition's values in the table's log alone, so they count. */
public record StoredFile(Location location, Map<String, @Nullable String> partitionValues) {
    private static final String PATH = "_autoload_path";
    private static final String PARTITION = "_autoload_partition";

    public static Rows read(
            SparkEngine engine, DataType.Struct schema, List<String> partitionColumns, List<StoredFile> files) {
        if (files.isEmpty()) {
            return Rows.empty(engine, schema);
        }
        return new Rows(withPaths(engine, schema, partitionColumns, files).drop(PATH), schema);
    }

    /** Those of the files that hold a row with a key of the batch. */
    public static Set<Location> holdingKeys(
            SparkEngine engine,
            DataType.Struct schema,
            List<String> partitionColumns,
            List<StoredFile> files,
            Rows batch,
            Merge merge)
            throws IOException {
        Set<String> paths = new HashSet<>(SparkFailures.translate(
                Rows.READING,
                ErrorCode.INTERNAL,
                () -> new Merges(merge)
                        .joinKeys(withPaths(engine, schema, partitionColumns, files), batch.data(), "left_semi")
                        .select(column(PATH))
                        .distinct()
                        .as(Encoders.STRING())
                        .collectAsList()));
        Set<Location> holding = files.stream()
                .map(StoredFile::location)
                .filter(file -> paths.contains(file.uri().getPath()))
                .collect(Collectors.toSet());
        if (holding.size() != paths.size()) {
            throw new IllegalStateException("Spark named files that are not the table's: " + paths);
        }
        return holding;
    }

    private static Dataset<Row> withPaths(
            SparkEngine engine, DataType.Struct schema, List<String> partitionColumns, List<StoredFile> files) {
        // The path of the URI, decoded; url_decode would take a plus for a space.
        Column path = functions.expr(
                "url_decode(replace(regexp_replace(_metadata.file_path, '^[^:/]+:(//[^/]*)?', ''), '+', '%2B'))");
        Dataset<Row> rows = Rows.ofFiles(
                        engine, schema, files.stream().map(StoredFile::location).toList())
                .data()
                .withColumn(PATH, path);
        if (partitionColumns.isEmpty()) {
            return rows;
        }
        Column[] columns = Rows.columnsOf(rows);
        List<Row> partitions = new ArrayList<>();
        for (StoredFile file : files) {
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
