package dev.autoload.spark;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.autoload.target.ResultReceiver;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Hands Spark's rows to a {@link ResultReceiver}, in order and as plain Java values. */
final class ResultRows {
    private static final int MOST_ROWS_COLLECTED = 10_000;
    private static final Map<UUID, ResultRows> STREAMING = new ConcurrentHashMap<>();

    private final StructType schema;
    private final ResultReceiver receiver;
    private boolean started;

    private ResultRows(StructType schema, ResultReceiver receiver) {
        this.schema = schema;
        this.receiver = receiver;
    }

    /** Returns whether the receiver took every row. */
    static boolean send(Dataset<Row> all, OptionalInt limit, ResultReceiver receiver) throws IOException {
        Dataset<Row> data = limit.isPresent() ? all.limit(limit.getAsInt()) : all;
        ResultRows result = new ResultRows(data.schema(), receiver);
        boolean tookAll;
        if (data.isLocal() || limit.orElse(Integer.MAX_VALUE) <= MOST_ROWS_COLLECTED) {
            tookAll = result.pass(data.collectAsList().iterator());
        } else if (data.sparkSession().sparkContext().isLocal()) {
            tookAll = result.stream(data.javaRDD());
        } else {
            tookAll = result.pass(data.toLocalIterator());
        }
        result.start();
        return tookAll;
    }

    // Spark's own iterator holds a whole partition in memory. Tasks in this process can pass their rows straight on.
    private boolean stream(JavaRDD<Row> rows) {
        UUID key = UUID.randomUUID();
        STREAMING.put(key, this);
        try {
            JavaRDD<Boolean> passed = rows.mapPartitions(partition -> List.of(
                            Objects.requireNonNull(STREAMING.get(key)).pass(partition))
                    .iterator());
            for (int partition = 0; partition < passed.getNumPartitions(); partition++) {
                if (passed.collectPartitions(new int[] {partition})[0].contains(false)) {
                    return false;
                }
            }
            return true;
        } finally {
            STREAMING.remove(key);
        }
    }

    private synchronized boolean pass(Iterator<Row> rows) throws IOException {
        while (rows.hasNext()) {
            List<@Nullable Object> values = plainValues(rows.next().toSeq());
            start();
            if (!receiver.accept(values)) {
                return false;
            }
        }
        return true;
    }

    // Put off until there is a row, so that a query which fails at once prints no heading.
    private synchronized void start() throws IOException {
        if (!started) {
            started = true;
            receiver.start(Arrays.stream(schema.fields())
                    .map(field -> new ResultReceiver.Column(field.name(), nameOf(field.dataType())))
                    .toList());
        }
    }

    /** Returns the type's name as specs spell it. */
    private static String nameOf(DataType type) {
        if (type instanceof ArrayType array) {
            return "array<" + nameOf(array.elementType()) + ">";
        }
        if (type instanceof StructType struct) {
            return Arrays.stream(struct.fields())
                    .map(field -> field.name() + ":" + nameOf(field.dataType()))
                    .collect(Collectors.joining(",", "struct<", ">"));
        }
        return Map.of(DataTypes.LongType, "long", DataTypes.ShortType, "short", DataTypes.ByteType, "byte")
                .getOrDefault(type, type.catalogString());
    }

    private static List<@Nullable Object> plainValues(scala.collection.Seq<?> values) {
        List<@Nullable Object> plain = new ArrayList<>(values.size());
        asJava(values).forEach(value -> plain.add(plain(value)));
        return plain;
    }

    private static @Nullable Object plain(@Nullable Object value) {
        if (value instanceof scala.collection.Seq<?> list) {
            return plainValues(list);
        }
        if (value instanceof Row struct) {
            Map<String, @Nullable Object> members = new LinkedHashMap<>();
            for (int i = 0; i < struct.size(); i++) {
                String name = struct.schema().fields()[i].name();
                members.put(members.containsKey(name) ? name + "_" + (i + 1) : name, plain(struct.get(i)));
            }
            return members;
        }
        if (value instanceof scala.collection.Map<?, ?> map) {
            Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
            asJava(map).forEach((key, member) -> entries.put(plain(key), plain(member)));
            return entries;
        }
        return value;
    }
}
