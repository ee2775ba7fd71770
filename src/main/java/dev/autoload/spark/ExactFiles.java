package dev.autoload.spark;

import dev.autoload.io.Location;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spark.dataset.SparkTypes;
import dev.autoload.type.DataType;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.InMemoryFileIndex;
import org.apache.spark.sql.execution.datasources.NoopCache$;
import org.apache.spark.sql.execution.datasources.PartitionSpec;
import org.apache.spark.sql.execution.datasources.PartitioningAwareFileIndex;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.execution.datasources.v2.parquet.ParquetTable;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import scala.Option;
import scala.collection.immutable.Map$;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Gives Spark exactly these Parquet files. Its own readers take a path with a bracket or a star for a pattern, and when
 * told not to, they read every file once for each such path. A column that a file lacks is null there.
 */
record ExactFiles(SparkSession session, DataType.Struct schema, List<Location> files) {
    Dataset<Row> rows() {
        return session.baseRelationToDataFrame(new HadoopFsRelation(
                index(),
                new StructType(),
                SparkTypes.of(schema),
                Option.empty(),
                new ParquetFileFormat(),
                Map$.MODULE$.empty(),
                session));
    }

    Table table(String name) {
        PartitioningAwareFileIndex index = index();
        return new ParquetTable(
                name,
                session,
                CaseInsensitiveStringMap.empty(),
                CollectionConverters.asScala(
                                files.stream().map(LocalDisk::pathOf).toList())
                        .toList(),
                Option.apply(SparkTypes.of(schema)),
                ParquetFileFormat.class) {
            @Override
            public PartitioningAwareFileIndex fileIndex() {
                return index;
            }
        };
    }

    private PartitioningAwareFileIndex index() {
        List<Path> paths =
                files.stream().map(file -> new Path(LocalDisk.pathOf(file))).toList();
        InMemoryFileIndex index = new InMemoryFileIndex(
                session,
                CollectionConverters.asScala(paths).toList(),
                Map$.MODULE$.empty(),
                Option.apply(SparkTypes.of(schema)),
                NoopCache$.MODULE$,
                Option.apply(PartitionSpec.emptySpec()),
                Option.empty());
        // The index passes over a file that is missing.
        if (index.allFiles().size() != files.size()) {
            throw ErrorCode.IO_FAILED.exception("Some of the data files beside " + files.get(0)
                    + " are missing. Try again, or rebuild their table.");
        }
        return index;
    }
}
