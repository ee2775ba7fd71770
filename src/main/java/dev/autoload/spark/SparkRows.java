package dev.autoload.spark;

import static dev.autoload.spark.dataset.SparkTypes.column;
import static org.apache.spark.sql.functions.lit;

import dev.autoload.convert.event.EventColumns;
import dev.autoload.io.Location;
import dev.autoload.parquet.Part;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spark.dataset.Casts;
import dev.autoload.spark.dataset.Datasets;
import dev.autoload.spark.dataset.KeyJoin;
import dev.autoload.spark.dataset.PartsTask;
import dev.autoload.spark.dataset.SparkFailures;
import dev.autoload.spark.dataset.SparkMerge;
import dev.autoload.spark.dataset.SparkTypes;
import dev.autoload.target.Filter;
import dev.autoload.target.Merge;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.Removal;
import dev.autoload.target.StoredFiles;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import dev.autoload.type.Lineage;
import java.io.IOException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.functions;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link Rows}. It shows Spark's own types, and so is only for {@code spark} and its subpackages. */
public record SparkRows(Dataset<Row> data, DataType.Struct schema) implements Rows {
    public static final String REWRITE_FAILED = "The table's rows could not be rewritten";

    public static SparkRows of(Rows rows) {
        return (SparkRows) rows;
    }

    public static SparkRows read(SparkEngine engine, ParquetFiles files) {
        return read(
                engine, files.schema(), files.files().stream().map(Part::file).toList());
    }

    public static SparkRows read(SparkEngine engine, StoredFiles files) {
        return files.partitionColumns().isEmpty() || files.files().isEmpty()
                ? read(engine, files.schema(), files.locations())
                : new SparkRows(new FilePaths(engine, files).rowsWithPaths().drop(FilePaths.PATH), files.schema());
    }

    /** Reads Parquet files. A column that a file lacks is null there. */
    public static SparkRows read(SparkEngine engine, DataType.Struct schema, List<Location> files) {
        Dataset<Row> data = files.isEmpty()
                ? engine.session().createDataFrame(List.<Row>of(), SparkTypes.of(schema))
                : reader(engine).schema(SparkTypes.of(schema)).parquet(pathsOf(files));
        return new SparkRows(data, schema);
    }

    /** Reads Parquet files with whatever columns they were written with. */
    public static Dataset<Row> readAsWritten(SparkEngine engine, List<Location> files) {
        return reader(engine).parquet(pathsOf(files));
    }

    private static DataFrameReader reader(SparkEngine engine) {
        return engine.session().read().option("__globPaths__", "false");
    }

    private static String[] pathsOf(List<Location> files) {
        return files.stream().map(LocalDisk::pathOf).toArray(String[]::new);
    }

    @Override
    public SparkRows conformedTo(DataType.Struct wanted, ZoneId zone) {
        return wanted.equals(schema) && data.columns().length == schema.fields().size()
                ? this
                : conformedTo(wanted, zone, Map.of());
    }

    /** Conforms the rows, taking the values of some columns from {@code given}. */
    public SparkRows conformedTo(DataType.Struct wanted, ZoneId zone, Map<String, Column> given) {
        Casts casts = new Casts(zone);
        Column[] columns = wanted.fields().stream()
                .map(field -> Optional.ofNullable(given.get(field.name()))
                        .or(() -> schema.field(field.name())
                                .map(stored -> casts.cast(column(stored.name()), stored.type(), field.type())))
                        .orElseGet(() -> Casts.nothing(field.type()))
                        .as(field.name()))
                .toArray(Column[]::new);
        return new SparkRows(data.select(columns), wanted);
    }

    @Override
    public SparkRows asBatchFor(DataType.Struct table, ZoneId zone) {
        List<Field> deletes = schema.field(EventColumns.DELETES.name()).stream().toList();
        return conformedTo(table.with(Lineage.ORDER).with(deletes), zone);
    }

    @Override
    public SparkRows asBatchOfOneFile() {
        SparkRows batch = this;
        for (Field order : Lineage.ORDER) {
            batch = batch.withColumn(order, lit(0).cast(SparkTypes.of(order.type())));
        }
        return batch;
    }

    public SparkRows select(List<String> columns) {
        List<Field> fields =
                columns.stream().map(name -> schema.field(name).orElseThrow()).toList();
        return conformedTo(new DataType.Struct(fields), ZoneOffset.UTC);
    }

    /** Adds a column at the end. */
    public SparkRows withColumn(Field field, Column value) {
        return new SparkRows(data.withColumn(field.name(), value), schema.with(List.of(field)));
    }

    public SparkRows where(Column condition) {
        return new SparkRows(data.where(condition), schema);
    }

    @Override
    public SparkRows where(Filter.Condition condition) {
        return where(columnOf(condition));
    }

    SparkRows without(Filter.Condition condition) {
        return where(functions.not(columnOf(condition).eqNullSafe(true)));
    }

    private static Column columnOf(Filter.Condition condition) {
        if (condition instanceof Filter.IsNull isNull) {
            return column(isNull.column()).isNull();
        }
        if (condition instanceof Filter.Before before) {
            return column(before.column()).lt(before.moment());
        }
        return condition instanceof Filter.RemovedBy removed ? isRemoved(removed.removal()) : lit(true);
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

    @Override
    public SparkRows without(Removal.@Nullable Expiry expiry) {
        if (expiry == null) {
            return this;
        }
        Column version = column(expiry.column());
        return where(version.isNull().or(version.geq(expiry.below())));
    }

    @Override
    public SparkRows ofFileRange(int first, int end) {
        return where(column(Lineage.ORDER_FILE).between(first, end - 1));
    }

    @Override
    public SparkRows sharingKeysWith(List<Integer> files, List<String> key) {
        Dataset<Row> touched = data.where(column(Lineage.ORDER_FILE).isInCollection(files));
        return new SparkRows(new KeyJoin(key).matching(data, touched), schema);
    }

    @Override
    public SparkRows with(Rows batch, @Nullable Merge merge) {
        Dataset<Row> incoming = of(batch).data;
        Dataset<Row> all = merge == null
                ? data.union(incoming.select(Datasets.columnsOf(data)))
                : new SparkMerge(merge).apply(data, incoming);
        return new SparkRows(all, schema);
    }

    @Override
    public long count() throws IOException {
        return SparkFailures.translate("The rows could not be counted", ErrorCode.INTERNAL, data::count);
    }

    @Override
    public ParquetFiles write(List<String> partitionColumns, Location folder) throws IOException {
        return SparkFailures.translate(
                REWRITE_FAILED, ErrorCode.SPEC_NO_LONGER_FITS, () -> writeUntranslated(partitionColumns, folder));
    }

    /** Writes the rows, and leaves Spark's failures for the caller to word. */
    public ParquetFiles writeUntranslated(List<String> partitionColumns, Location folder) {
        return writeBy(new PartsTask(schema, List.copyOf(partitionColumns), folder));
    }

    ParquetFiles writeBy(FlatMapFunction<Iterator<InternalRow>, Part> task) {
        RDD<InternalRow> rows = Datasets.gatheredIfSmall(data).queryExecution().toRdd();
        return new ParquetFiles(schema, rows.toJavaRDD().mapPartitions(task).collect());
    }

    @Override
    public void forEachAsJson(Consumer<String> action) throws IOException {
        SparkFailures.translate("The table could not be read", ErrorCode.INTERNAL, () -> {
            Iterator<String> rows = data.toJSON().toLocalIterator();
            rows.forEachRemaining(action);
            return rows;
        });
    }
}
