package dev.autoload.engine;

import static dev.autoload.engine.SparkTypes.column;
import static org.apache.spark.sql.functions.when;

import com.fasterxml.jackson.core.JacksonException;
import dev.autoload.convert.EventColumns;
import dev.autoload.format.Event;
import dev.autoload.io.Location;
import dev.autoload.parquet.Part;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.Attribute;
import dev.autoload.spec.FileFormat;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.Privacy;
import dev.autoload.spec.TableId;
import dev.autoload.spec.TableSpec;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.spark.TaskKilledException;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructType;

/** A spec's SQL on a batch's rows: its scripts, then SQL privacy, then the filter. Ignored columns go last. */
public final class RowScripts {
    private static final String FILE_URI = "sl_input_file_name";
    private static final Pattern OTHER_NAMES_OF_FILE_URI =
            Pattern.compile("\\bcomet_input_file_name\\b|\\binput_file_name\\(\\)", Pattern.CASE_INSENSITIVE);

    /** What scripts can know of a row's file. */
    public record FileFacts(String uri, String name, long sizeBytes, Instant modified) {}

    /** The rows that are left, with lineage and order columns, and how many each file has, by its index. */
    public record Result(Parts parts, Map<Integer, Long> rowsByFile) {}

    private final Engine engine;
    private final TableSpec spec;

    public RowScripts(Engine engine, TableSpec spec) {
        this.engine = engine;
        this.spec = spec;
    }

    /** Throws {@code SQL_INVALID} for a fault of the spec, and {@code SCRIPT_FAILED} for one of the rows. */
    public Result apply(Parts converted, List<FileFacts> files, Location folder) throws IOException {
        try {
            return SparkFailures.translate("The SQL in the spec of " + spec.id(), ErrorCode.SCRIPT_FAILED, () -> {
                // Written before they are counted, since a script may give another value each time.
                Parts parts = write(scripted(Rows.of(engine, converted), files), folder);
                Map<Integer, Long> counts = new HashMap<>();
                for (Row file : Rows.of(engine, parts)
                        .data()
                        .groupBy(column(Lineage.ORDER_FILE))
                        .count()
                        .collectAsList()) {
                    counts.put(file.getInt(0), file.getLong(1));
                }
                return new Result(parts, counts);
            });
        } catch (AutoloadException failure) {
            if (failure.code() == ErrorCode.SCRIPT_FAILED && spec.hasPrivacy()) {
                throw failedOnPrivateValue(spec.id());
            }
            throw failure;
        }
    }

    private static AutoloadException failedOnPrivateValue(TableId table) {
        return new AutoloadException(
                ErrorCode.SCRIPT_FAILED,
                "The SQL in the spec of " + table + " failed on a value, which privacy keeps from being"
                        + " shown. try_cast and the other try_ functions give null instead of failing.");
    }

    private Parts write(Rows rows, Location folder) {
        if (!spec.hasPrivacy()) {
            return rows.writeUntranslated(List.of(), folder);
        }
        return new Parts(
                rows.schema(),
                Rows.gatheredIfSmall(rows.data())
                        .queryExecution()
                        .toRdd()
                        .toJavaRDD()
                        .mapPartitions(new PrivateTask(spec.id(), new PartsTask(rows.schema(), List.of(), folder)))
                        .collect());
    }

    /** Keeps a failure that may quote a value inside its task, since Spark would write it to the executor's log. */
    private record PrivateTask(TableId table, PartsTask task) implements FlatMapFunction<Iterator<InternalRow>, Part> {
        @Override
        public Iterator<Part> call(Iterator<InternalRow> rows) throws IOException {
            try {
                return task.call(rows);
            } catch (TaskKilledException stopped) {
                throw stopped;
            } catch (Exception failure) {
                for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
                    // A parser inside a SQL function fails with an IOException that quotes its text.
                    if (cause instanceof IOException io && !(cause instanceof JacksonException)) {
                        throw io;
                    }
                }
                throw failedOnPrivateValue(table);
            }
        }
    }

    private Rows scripted(Rows converted, List<FileFacts> files) {
        Dataset<Row> rows = converted.data().join(functions.broadcast(factsOf(files)), Lineage.ORDER_FILE);
        for (Attribute attribute : spec.attributes()) {
            if (attribute.script() != null) {
                rows = assigned(rows, attribute, attribute.script());
            }
        }
        for (Attribute attribute : spec.attributes()) {
            if (attribute.privacy() instanceof Privacy.Sql sql) {
                rows = assigned(rows, attribute, sql.expression());
            }
        }
        if (spec.filter() != null && spec.get(MetadataKeys.FORMAT) != FileFormat.POSITION) {
            // A delete holds only its key, and a truncate nothing, so no filter can judge them.
            Column isNoRow = converted.schema().fields().contains(EventColumns.DELETES)
                    ? column(EventColumns.OPERATION.name())
                            .isin(Event.Operation.DELETE.letter(), Event.Operation.TRUNCATE.letter())
                    : functions.lit(false);
            rows = rows.where(isNoRow.or(expression(spec.filter())));
        }
        List<Field> fields = new ArrayList<>(spec.schema().fields());
        List<Field> given = converted.schema().fields();
        fields.addAll(given.subList(given.lastIndexOf(Lineage.STORED.get(0)), given.size()));
        Column[] stored = fields.stream()
                .map(field -> kept(column(field.name()), field.type()).as(field.name()))
                .toArray(Column[]::new);
        return new Rows(rows.select(stored), new DataType.Struct(fields));
    }

    private static Dataset<Row> assigned(Dataset<Row> rows, Attribute attribute, String sql) {
        return rows.withColumn(attribute.finalName(), expression(sql).cast(SparkTypes.of(attribute.dataType())));
    }

    /** The value with only the type's members, in its order. */
    private static Column kept(Column value, DataType type) {
        if (type instanceof DataType.ListOf list) {
            return functions.transform(value, element -> kept(element, list.element()));
        }
        if (type instanceof DataType.Struct struct) {
            Column[] members = struct.fields().stream()
                    .map(member ->
                            kept(value.getField(member.name()), member.type()).as(member.name()))
                    .toArray(Column[]::new);
            return when(value.isNotNull(), functions.struct(members));
        }
        return value;
    }

    private static Column expression(String sql) {
        return functions.expr(OTHER_NAMES_OF_FILE_URI.matcher(sql).replaceAll(FILE_URI));
    }

    private Dataset<Row> factsOf(List<FileFacts> files) {
        List<Row> rows = IntStream.range(0, files.size())
                .mapToObj(index -> {
                    FileFacts file = files.get(index);
                    Row metadata = RowFactory.create(file.uri(), file.name(), file.sizeBytes(), file.modified());
                    return RowFactory.create(index, file.uri(), metadata);
                })
                .toList();
        return engine.session()
                .createDataFrame(
                        rows,
                        StructType.fromDDL(
                                Lineage.ORDER_FILE + " int, " + FILE_URI + " string, _metadata struct<"
                                        + "file_path: string, file_name: string, file_size: long, file_modification_time: timestamp>"));
    }
}
