package dev.autoload.spark;

import static dev.autoload.spark.SparkTypes.column;
import static org.apache.spark.sql.functions.lit;

import dev.autoload.convert.event.EventColumns;
import dev.autoload.spec.WriteStrategy;
import dev.autoload.target.Lineage;
import dev.autoload.target.Merge;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.expressions.Window;
import org.apache.spark.sql.expressions.WindowSpec;
import org.apache.spark.sql.functions;

/** The merge strategies, each giving what loading the batch's files one by one would. */
public final class Merges {
    private static final String PICK = "_autoload_pick";
    private static final String NEWEST = "_autoload_newest";
    private static final String KNOWN = "_autoload_known";
    private static final String STORED = "_autoload_stored_";
    private static final String FIRST_START = "_autoload_first_start";
    private static final Column FILE = column(Lineage.ORDER_FILE);
    private static final Column LAST_LINE = column(Lineage.ORDER_LINE).desc();
    private static final Column LAST_IN_LINE = column(Lineage.ORDER_INDEX).desc();

    private final Merge merge;
    private final WindowSpec byKey;

    public Merges(Merge merge) {
        this.merge = merge;
        this.byKey = Window.partitionBy(keyColumns());
    }

    /** The table after the merge. The batch has the table's columns, and those that order it. */
    Dataset<Row> apply(Dataset<Row> table, Dataset<Row> batch) {
        Dataset<Row> reduced = reduce(merge.absent().isEmpty() ? batch : completed(table, batch));
        return switch (merge.type()) {
            case UPSERT_BY_KEY, CHANGES, DELETE_THEN_INSERT, OVERWRITE_BY_PARTITION ->
                replaceKeys(table, Rows.withoutDeletes(reduced), batch);
            case UPSERT_BY_KEY_AND_TIMESTAMP -> {
                Dataset<Row> winners = laterThan(table, reduced);
                yield replaceKeys(table, winners, winners);
            }
            case SCD2 -> addVersions(table, reduced);
            case APPEND, OVERWRITE, BY_SUFFIX -> throw new IllegalArgumentException(merge.type() + " is no merge");
        };
    }

    /**
     * The rows that take effect, one for each key and file. In a column that its file lacks, each has the value that its
     * key had before it. A key that is stored several times has the greatest of its values.
     */
    private Dataset<Row> completed(Dataset<Row> table, Dataset<Row> batch) {
        Dataset<Row> current = merge.type() == WriteStrategy.Type.SCD2
                ? table.where(column(merge.endColumn()).isNull())
                : table;
        Dataset<Row> rows = merge.type() == WriteStrategy.Type.UPSERT_BY_KEY
                ? first(batch, byKeyAndFile().orderBy(LAST_LINE, LAST_IN_LINE))
                : laterThan(current, risingVersions(batch));
        Column isRow = List.of(batch.columns()).contains(EventColumns.DELETES.name())
                ? column(EventColumns.DELETES.name()).isNull()
                : lit(true);
        WindowSpec soFar = byKey.orderBy(FILE).rowsBetween(Window.unboundedPreceding(), Window.currentRow());
        List<Column> stored = new ArrayList<>();
        Map<String, Column> values = new LinkedHashMap<>();
        merge.absent().forEach((name, files) -> {
            String storedName = STORED + stored.size();
            stored.add(functions.max(column(name)).as(storedName));
            Column value = functions.when(column(KNOWN), column(storedName)).otherwise(column(name));
            if (!merge.isAlwaysAbsent(name)) {
                // The struct tells a null that a file gave from no value at all.
                Column given = functions.when(
                        functions.not(FILE.isInCollection(files)),
                        functions.struct(functions.when(isRow, column(name)).as("value")));
                Column last = functions.last(given, true).over(soFar);
                value = functions.when(last.isNotNull(), last.getField("value")).otherwise(value);
            }
            values.put(name, value);
        });
        Dataset<Row> before = joinKeys(current, batch, "left_semi")
                .groupBy(renamedKeys())
                .agg(functions.max(lit(true)).as(KNOWN), stored.toArray(Column[]::new));
        return Rows.join(rows, before, sameKey(), "left")
                .select(Stream.of(batch.columns())
                        .map(name -> values.getOrDefault(name, column(name)).as(name))
                        .toArray(Column[]::new));
    }

    /** The batch without the rows that its own later rows would undo. */
    private Dataset<Row> reduce(Dataset<Row> batch) {
        return switch (merge.type()) {
            case UPSERT_BY_KEY -> first(batch, byKey.orderBy(FILE.desc(), LAST_LINE, LAST_IN_LINE));
            // A later file must be strictly later to win, while within a file the last row wins a tie.
            case UPSERT_BY_KEY_AND_TIMESTAMP ->
                first(batch, byKey.orderBy(timestamp().desc_nulls_last(), FILE, LAST_LINE, LAST_IN_LINE));
            case DELETE_THEN_INSERT, OVERWRITE_BY_PARTITION ->
                batch.withColumn(PICK, functions.max(FILE).over(byKey))
                        .where(FILE.equalTo(column(PICK)))
                        .drop(PICK);
            case SCD2 -> risingVersions(batch);
            case APPEND, OVERWRITE, BY_SUFFIX, CHANGES -> batch;
        };
    }

    /** The rows of the first that have a key of the second, or with {@code left_anti} those that do not. */
    public Dataset<Row> joinKeys(Dataset<Row> rows, Dataset<Row> others, String joinType) {
        return Rows.join(rows, others.select(renamedKeys()), sameKey(), joinType);
    }

    private Dataset<Row> replaceKeys(Dataset<Row> table, Dataset<Row> added, Dataset<Row> keys) {
        return withAdded(joinKeys(table, keys, "left_anti"), added);
    }

    private WindowSpec byKeyAndFile() {
        List<Column> keyAndFile = new ArrayList<>(List.of(keyColumns()));
        keyAndFile.add(FILE);
        return Window.partitionBy(keyAndFile.toArray(Column[]::new));
    }

    private Dataset<Row> risingVersions(Dataset<Row> batch) {
        WindowSpec inFile = byKeyAndFile().orderBy(timestamp().desc_nulls_last(), LAST_LINE, LAST_IN_LINE);
        WindowSpec earlier = byKey.orderBy(FILE).rowsBetween(Window.unboundedPreceding(), -1);
        return first(batch, inFile)
                .withColumn(NEWEST, functions.max(timestamp()).over(earlier))
                .withColumn(KNOWN, functions.max(lit(true)).over(earlier))
                .where(isLater())
                .drop(NEWEST, KNOWN);
    }

    private Dataset<Row> addVersions(Dataset<Row> table, Dataset<Row> reduced) {
        Column start = column(merge.startColumn());
        Column end = column(merge.endColumn());
        long[] micros = merge.loadTimes().stream()
                .mapToLong(time -> ChronoUnit.MICROS.between(Instant.EPOCH, time))
                .toArray();
        Dataset<Row> versions = laterThan(table.where(end.isNull()), reduced)
                .withColumn(merge.startColumn(), functions.timestamp_micros(functions.get(lit(micros), FILE)))
                .withColumn(merge.endColumn(), functions.lead(start, 1).over(byKey.orderBy(FILE)));
        Dataset<Row> firstStarts =
                versions.groupBy(renamedKeys()).agg(functions.min(start).as(FIRST_START));
        Dataset<Row> closed = table.join(firstStarts, sameKey(), "left")
                .withColumn(merge.endColumn(), functions.coalesce(end, column(FIRST_START)))
                .select(Rows.columnsOf(table));
        return withAdded(closed, versions);
    }

    /** The rows whose key is new to the table, or whose timestamp is later than any that the key has there. */
    private Dataset<Row> laterThan(Dataset<Row> table, Dataset<Row> rows) {
        Dataset<Row> newest = table.groupBy(renamedKeys())
                .agg(
                        functions.max(timestamp()).as(NEWEST),
                        functions.max(lit(true)).as(KNOWN));
        return rows.join(newest, sameKey(), "left").where(isLater()).select(Rows.columnsOf(rows));
    }

    // A null timestamp is earlier than any other.
    private Column isLater() {
        return column(KNOWN)
                .isNull()
                .or(timestamp().gt(column(NEWEST)))
                .or(timestamp().isNotNull().and(column(NEWEST).isNull()));
    }

    private static Dataset<Row> first(Dataset<Row> rows, WindowSpec window) {
        return rows.withColumn(PICK, functions.row_number().over(window))
                .where(column(PICK).equalTo(1))
                .drop(PICK);
    }

    private static Dataset<Row> withAdded(Dataset<Row> table, Dataset<Row> added) {
        return table.union(added.select(Rows.columnsOf(table)));
    }

    private Column timestamp() {
        return column(Objects.requireNonNull(merge.timestamp()));
    }

    private Column[] keyColumns() {
        return merge.key().stream().map(SparkTypes::column).toArray(Column[]::new);
    }

    // One side of a join has its keys under other names, so that no name is ambiguous.
    private Column[] renamedKeys() {
        return IntStream.range(0, merge.key().size())
                .mapToObj(i -> column(merge.key().get(i)).as(otherKey(i)))
                .toArray(Column[]::new);
    }

    private Column sameKey() {
        return IntStream.range(0, merge.key().size())
                .mapToObj(i -> column(merge.key().get(i)).eqNullSafe(column(otherKey(i))))
                .reduce(Column::and)
                .orElseThrow();
    }

    private static String otherKey(int index) {
        return "_autoload_key_" + index;
    }
}
