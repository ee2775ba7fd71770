package dev.autoload.spark;

import static dev.autoload.spark.SparkTypes.column;
import static org.apache.spark.sql.functions.lit;

import dev.autoload.convert.event.EventColumns;
import dev.autoload.io.Location;
import dev.autoload.parquet.Part;
import dev.autoload.problem.ErrorCode;
import dev.autoload.target.Lineage;
import dev.autoload.target.Merge;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.Removal;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import java.io.IOException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/** Rows that Spark SQL can work on, for packages that know nothing of Spark. Nothing is read until a result is asked for. */
public record Rows(Dataset<Row> data, DataType.Struct schema) {
    public static final String READING = "The table's rows could not be rewritten";

    /** Up to so much Parquet, one task is done sooner than Spark has spread the work. */
    public static final long SMALL_BYTES = 1 << 20;

    public static Rows empty(SparkEngine engine, DataType.Struct schema) {
        return new Rows(engine.session().createDataFrame(List.<Row>of(), SparkTypes.of(schema)), schema);
    }

    public static Rows of(SparkEngine engine, ParquetFiles parts) {
        return ofFiles(
                engine, parts.schema(), parts.files().stream().map(Part::file).toList());
    }

    /** Parquet files, in which a column that one lacks is null. */
    public static Rows ofFiles(SparkEngine engine, DataType.Struct schema, List<Location> files) {
        if (files.isEmpty()) {
            return empty(engine, schema);
        }
        return new Rows(reader(engine).schema(SparkTypes.of(schema)).parquet(pathsOf(files)), schema);
    }

    public static DataFrameReader reader(SparkEngine engine) {
        return engine.session().read().option("__globPaths__", "false");
    }

    public static String[] pathsOf(List<Location> files) {
        return files.stream()
                .map(file -> new org.apache.hadoop.fs.Path(file.uri()).toString())
                .toArray(String[]::new);
    }

    /** With exactly these columns: widened where the type differs, and null where it is new. */
    public Rows conformedTo(DataType.Struct wanted, ZoneId zone) {
        return wanted.equals(schema) && data.columns().length == schema.fields().size()
                ? this
                : conformedTo(wanted, zone, Map.of());
    }

    /** The same, with the values of some columns given by name. */
    public Rows conformedTo(DataType.Struct wanted, ZoneId zone, Map<String, Column> given) {
        Casts casts = new Casts(zone);
        Column[] columns = wanted.fields().stream()
                .map(field -> Optional.ofNullable(given.get(field.name()))
                        .or(() -> schema.field(field.name())
                                .map(stored -> casts.cast(column(stored.name()), stored.type(), field.type())))
                        .orElseGet(() -> Casts.nothing(field.type()))
                        .as(field.name()))
                .toArray(Column[]::new);
        return new Rows(data.select(columns), wanted);
    }

    /** With the table's columns, and then those that order a batch. */
    public Rows asBatchFor(DataType.Struct table, ZoneId zone) {
        List<Field> fields = new ArrayList<>(table.fields());
        fields.addAll(Lineage.ORDER);
        schema.field(EventColumns.DELETES.name()).ifPresent(fields::add);
        return conformedTo(new DataType.Struct(fields), zone);
    }

    public Rows only(List<String> columns) {
        List<Field> fields =
                columns.stream().map(name -> schema.field(name).orElseThrow()).toList();
        return conformedTo(new DataType.Struct(fields), ZoneOffset.UTC);
    }

    /** With one more column, at the end. */
    public Rows with(Field field, Column value) {
        List<Field> fields = new ArrayList<>(schema.fields());
        fields.add(field);
        return new Rows(data.withColumn(field.name(), value), new DataType.Struct(fields));
    }

    public Rows distinct() {
        return new Rows(gatheredIfSmall(data).distinct(), schema);
    }

    /** Of a batch: without the rows that stand for the delete of their key. */
    public Rows withoutDeletes() {
        return new Rows(withoutDeletes(data), schema);
    }

    static Dataset<Row> withoutDeletes(Dataset<Row> batch) {
        String deletes = EventColumns.DELETES.name();
        return List.of(batch.columns()).contains(deletes)
                ? batch.where(column(deletes).isNull())
                : batch;
    }

    public Rows without(Removal.@Nullable Expiry expiry) {
        if (expiry == null) {
            return this;
        }
        Column version = column(expiry.column());
        return new Rows(data.where(version.isNull().or(version.geq(expiry.below()))), schema);
    }

    public Rows without(Removal removal) {
        return removal.equals(Removal.NONE)
                ? this
                : new Rows(data.where(isRemoved(removal).eqNullSafe(true).unary_$bang()), schema);
    }

    private static Column isRemoved(Removal removal) {
        Column any = lit(removal.all());
        for (Removal.Match match : removal.matches()) {
            Column fits = column(match.column()).isInCollection(match.values());
            for (Removal.Equal equal : match.within()) {
                fits = fits.and(column(equal.column()).equalTo(equal.value()));
            }
            any = any.or(fits);
        }
        return any;
    }

    /** The rows of a batch that came from its files with an index in this range; the end is exclusive. */
    public Rows ofFileRange(int first, int end) {
        return new Rows(data.where(column(Lineage.ORDER_FILE).between(first, end - 1)), schema);
    }

    /** This table after the batch, which comes from {@link #asBatchFor}, is merged into it or, with no merge, added. */
    public Rows with(Rows batch, @Nullable Merge merge) {
        return new Rows(
                merge == null
                        ? data.union(batch.data.select(columnsOf(data)))
                        : new Merges(merge).apply(data, batch.data),
                schema);
    }

    public long count() throws IOException {
        return SparkFailures.translate("The rows could not be counted", ErrorCode.INTERNAL, data::count);
    }

    public ParquetFiles write(List<String> partitionColumns, Location folder) throws IOException {
        return SparkFailures.translate(
                READING, ErrorCode.SPEC_NO_LONGER_FITS, () -> writeUntranslated(partitionColumns, folder));
    }

    public ParquetFiles writeUntranslated(List<String> partitionColumns, Location folder) {
        return new ParquetFiles(
                schema,
                gatheredIfSmall(data)
                        .queryExecution()
                        .toRdd()
                        .toJavaRDD()
                        .mapPartitions(new PartsTask(schema, List.copyOf(partitionColumns), folder))
                        .collect());
    }

    /** Hands over each row as a JSON object, without its nulls. */
    public void forEachAsJson(Consumer<String> action) throws IOException {
        SparkFailures.translate("The table could not be read", ErrorCode.INTERNAL, () -> {
            Iterator<String> rows = data.toJSON().toLocalIterator();
            rows.forEachRemaining(action);
            return rows;
        });
    }

    /** By the size of the files that it reads. */
    public static boolean isSmall(Dataset<Row> rows) {
        double bytes = 0;
        for (LogicalPlan leaf :
                CollectionConverters.asJava(rows.queryExecution().analyzed().collectLeaves())) {
            bytes += leaf.stats().sizeInBytes().doubleValue();
        }
        return bytes <= SMALL_BYTES;
    }

    /** Rows in one partition are grouped, sorted and joined without a shuffle, which would be a job of its own. */
    public static Dataset<Row> gatheredIfSmall(Dataset<Row> rows) {
        return isSmall(rows) ? rows.coalesce(1) : rows;
    }

    /** With the rows that are equal in these columns in one partition. */
    public static Dataset<Row> groupedBy(Dataset<Row> rows, Column... columns) {
        return isSmall(rows) ? rows.coalesce(1) : rows.repartition(columns);
    }

    /** Without a job to broadcast or shuffle either side, if both are small. */
    public static Dataset<Row> join(Dataset<Row> left, Dataset<Row> right, Column condition, String type) {
        return isSmall(left) && isSmall(right)
                ? left.coalesce(1).join(right.coalesce(1).hint("shuffle_hash"), condition, type)
                : left.join(right, condition, type);
    }

    public static Column[] columnsOf(Dataset<Row> rows) {
        return Arrays.stream(rows.columns()).map(SparkTypes::column).toArray(Column[]::new);
    }
}
