package dev.autoload.spark;

import static dev.autoload.spark.dataset.SparkTypes.column;
import static org.apache.spark.sql.functions.when;

import com.fasterxml.jackson.core.JacksonException;
import dev.autoload.convert.event.EventColumns;
import dev.autoload.format.Event;
import dev.autoload.io.Location;
import dev.autoload.parquet.Part;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spark.dataset.PartsTask;
import dev.autoload.spark.dataset.SparkFailures;
import dev.autoload.spark.dataset.SparkTypes;
import dev.autoload.spec.Attribute;
import dev.autoload.spec.FileFormat;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.Privacy;
import dev.autoload.spec.TableId;
import dev.autoload.spec.TableSpec;
import dev.autoload.target.ParquetFiles;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import dev.autoload.type.Lineage;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOSupplier;
import org.apache.spark.TaskKilledException;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Runs a spec's SQL on a batch's rows: its scripts, then SQL privacy, then the filter. It drops ignored columns last. */
public record RowScripts(SparkEngine engine, TableSpec spec) {
    private static final String FILE_URI = "sl_input_file_name";
    private static final Pattern OTHER_NAMES_OF_FILE_URI =
            Pattern.compile("\\bcomet_input_file_name\\b|\\binput_file_name\\(\\)", Pattern.CASE_INSENSITIVE);

    /** What scripts can know of a row's file. */
    public record FileFacts(String uri, String name, long sizeBytes, Instant modified) {}

    /** The rows that are left, with lineage and order columns, and how many each file has, by its index. */
    public record Result(ParquetFiles parts, Map<Integer, Long> rowsByFile) {}

    /**
     * Throws {@code SQL_INVALID} for a fault of the spec, and {@code SCRIPT_FAILED} for one of the rows.
     *
     * @param ofKeyedEvents null unless the table has a row for each key of its change events. An event that fails the
     *     filter then stays, uncounted and marked {@link EventColumns#FILTERED}, to take its key out of the table.
     */
    public Result apply(
            ParquetFiles converted, List<FileFacts> files, @Nullable SqlNeeds ofKeyedEvents, Location folder)
            throws IOException {
        return translated(() -> {
            // Written before they are counted, since a script may give another value each time.
            ParquetFiles parts = write(scripted(SparkRows.read(engine, converted), files, ofKeyedEvents), folder);
            Dataset<Row> rows = SparkRows.read(engine, parts).data();
            if (ofKeyedEvents != null) {
                rows = rows.where(column(EventColumns.FILTERED.name()).isNull());
            }
            Map<Integer, Long> counts = new HashMap<>();
            for (Row file : rows.groupBy(column(Lineage.ORDER_FILE)).count().collectAsList()) {
                counts.put(file.getInt(0), file.getLong(1));
            }
            return new Result(parts, counts);
        });
    }

    /** Runs the SQL in {@code needs} again, on events that have been given the values which they left out. */
    public ParquetFiles applyAgain(ParquetFiles events, SqlNeeds needs, Location folder) throws IOException {
        return translated(() -> {
            Dataset<Row> rows = SparkRows.read(engine, events).data();
            for (Attribute attribute : needs.scripts()) {
                rows = assigned(rows, attribute, Objects.requireNonNull(attribute.script()));
            }
            if (needs.filter() != null) {
                rows = rows.withColumn(EventColumns.FILTERED.name(), when(fails(needs.filter()), true));
            }
            return write(new SparkRows(rows, events.schema()), folder);
        });
    }

    private <T> T translated(IOSupplier<T> work) throws IOException {
        try {
            return SparkFailures.translate("The SQL in the spec of " + spec.id(), ErrorCode.SCRIPT_FAILED, work);
        } catch (AutoloadException failure) {
            if (failure.code() == ErrorCode.SCRIPT_FAILED && spec.hasPrivacy()) {
                throw failedOnPrivateValue(spec.id());
            }
            throw failure;
        }
    }

    private static AutoloadException failedOnPrivateValue(TableId table) {
        return ErrorCode.SCRIPT_FAILED.exception(
                "The SQL in the spec of " + table + " failed on a value, which privacy keeps from being"
                        + " shown. try_cast and the other try_ functions give null instead of failing.");
    }

    private ParquetFiles write(SparkRows rows, Location folder) {
        PartsTask task = new PartsTask(rows.schema(), folder);
        return rows.writeBy(spec.hasPrivacy() ? new PrivateTask(spec.id(), task) : task);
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

    private SparkRows scripted(SparkRows converted, List<FileFacts> files, @Nullable SqlNeeds ofKeyedEvents) {
        Dataset<Row> rows = converted.data().join(functions.broadcast(factsOf(files)), Lineage.ORDER_FILE);
        for (Attribute attribute : spec.columns()) {
            if (attribute.script() != null) {
                rows = assigned(rows, attribute, attribute.script());
            }
        }
        for (Attribute attribute : spec.columns()) {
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
            rows = ofKeyedEvents == null
                    ? rows.where(isNoRow.or(expression(spec.filter())))
                    : marked(rows, isNoRow.eqNullSafe(true).unary_$bang().and(fails(spec.filter())), ofKeyedEvents);
        }
        List<Field> fields = new ArrayList<>(spec.schema().fields());
        List<Field> given = converted.schema().fields();
        fields.addAll(given.subList(given.lastIndexOf(Lineage.STORED.get(0)), given.size()));
        Column[] stored = fields.stream()
                .map(field -> kept(column(field.name()), field.type()).as(field.name()))
                .toArray(Column[]::new);
        return new SparkRows(rows.select(stored), new DataType.Struct(fields));
    }

    /**
     * Marks the events that fail the filter. An event that leaves out a value which the filter needs is judged later.
     * If the SQL cannot run again, such an event is dropped when it fails, so that it does not remove its row.
     */
    private static Dataset<Row> marked(Dataset<Row> rows, Column fails, SqlNeeds needs) {
        Column isUndecided = needs.filter() == null
                ? functions.lit(false)
                : functions
                        .arrays_overlap(
                                column(EventColumns.UNCHANGED.name()),
                                functions.lit(needs.columns().toArray(String[]::new)))
                        .eqNullSafe(true);
        Column isNoEvent = column(EventColumns.OPERATION.name()).isNull();
        Column isDropped = needs.canRunAgain() ? isNoEvent : isNoEvent.or(isUndecided);
        String mark = EventColumns.FILTERED.name();
        return rows.withColumn(mark, when(fails, true))
                .where(column(mark).isNull().or(isDropped.unary_$bang()))
                .withColumn(mark, when(isUndecided.unary_$bang(), column(mark)));
    }

    private static Column fails(String filter) {
        return when(expression(filter), false).otherwise(true);
    }

    private static Dataset<Row> assigned(Dataset<Row> rows, Attribute attribute, String sql) {
        return rows.withColumn(attribute.finalName(), expression(sql).cast(SparkTypes.of(attribute.dataType())));
    }

    /** Returns the value with only the members that the type has, in the type's order. */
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
