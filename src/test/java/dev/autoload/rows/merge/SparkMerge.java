package dev.autoload.rows.merge;

import static dev.autoload.spark.dataset.SparkTypes.column;
import static org.apache.spark.sql.functions.lit;

import dev.autoload.convert.event.EventColumns;
import dev.autoload.spark.dataset.SparkTypes;
import dev.autoload.target.Merge;
import dev.autoload.type.Lineage;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.expressions.Window;
import org.apache.spark.sql.expressions.WindowSpec;
import org.apache.spark.sql.functions;

/** Carries out a {@link Merge} in Spark SQL, as a second opinion on {@link Rewrite}. */
final class SparkMerge {
    private static final String PICK = "_autoload_pick";
    private static final String NEWEST = "_autoload_newest";
    private static final String KNOWN = "_autoload_known";
    private static final String STORED = "_autoload_stored_";
    private static final String FIRST_START = "_autoload_first_start";
    private static final Column FILE = column(Lineage.ORDER_FILE);

    private final Merge merge;
    private final KeyJoin keys;
    private final WindowSpec byKey;
    private final WindowSpec byKeyAndFile;

    SparkMerge(Merge merge) {
        this.merge = merge;
        this.keys = new KeyJoin(merge.key());
        List<Column> key = merge.key().stream().map(SparkTypes::column).toList();
        this.byKey = Window.partitionBy(key.toArray(Column[]::new));
        this.byKeyAndFile =
                Window.partitionBy(Stream.concat(key.stream(), Stream.of(FILE)).toArray(Column[]::new));
    }

    /** Returns the table after the merge. The batch has the table's columns, and those that order its rows. */
    Dataset<Row> apply(Dataset<Row> table, Dataset<Row> batch) {
        Dataset<Row> current =
                merge.keepsVersions() ? table.where(column(merge.endColumn()).isNull()) : table;
        Dataset<Row> winners = beating(current, counting(merge.absent().isEmpty() ? batch : completed(current, batch)));
        return switch (merge.rule().stored()) {
            case MIRROR -> throw new IllegalArgumentException("A mirror has no counterpart here");
            case UPDATE, REPLACE -> {
                // Without a timestamp every key of the batch has a winner, and the batch is quicker to read.
                Dataset<Row> kept = keys.notMatching(table, merge.isByTimestamp() ? winners : batch);
                yield withAdded(kept, winners.where(isNoDelete()));
            }
            case CLOSE -> addVersions(table, winners);
        };
    }

    /** Returns the batch without the rows that its own later rows would undo. */
    private Dataset<Row> counting(Dataset<Row> batch) {
        return switch (merge.rule().incoming()) {
            case ONLY_ROW -> batch;
            case BEST_ROW -> first(batch, byKey, merge.precedence());
            case BEST_ROW_OF_EACH_FILE -> bestOfEachFile(batch);
            case ROWS_OF_LAST_FILE ->
                batch.withColumn(PICK, functions.max(FILE).over(byKey))
                        .where(FILE.equalTo(column(PICK)))
                        .drop(PICK);
        };
    }

    /** Returns the best row of each key and file, unless a row of an earlier file beats it. */
    private Dataset<Row> bestOfEachFile(Dataset<Row> batch) {
        Dataset<Row> best = first(batch, byKeyAndFile, merge.precedenceInFile());
        if (!merge.isByTimestamp()) {
            return best;
        }
        WindowSpec earlier = byKey.orderBy(FILE).rowsBetween(Window.unboundedPreceding(), -1);
        return best.withColumn(NEWEST, functions.max(timestamp()).over(earlier))
                .withColumn(KNOWN, functions.max(lit(true)).over(earlier))
                .where(isLater())
                .drop(NEWEST, KNOWN);
    }

    /** Returns the rows that beat all the stored rows of their key. */
    private Dataset<Row> beating(Dataset<Row> current, Dataset<Row> rows) {
        if (!merge.isByTimestamp()) {
            return rows;
        }
        Dataset<Row> newest = current.groupBy(keys.renamedKey())
                .agg(
                        functions.max(timestamp()).as(NEWEST),
                        functions.max(lit(true)).as(KNOWN));
        return rows.join(newest, keys.sameKey(), "left").where(isLater()).select(columnsOf(rows));
    }

    /**
     * Returns the rows that take effect, one for each key and file. In a column that its file lacks, each has the value
     * that its key had before it. A key that is stored several times has the greatest of its values.
     */
    private Dataset<Row> completed(Dataset<Row> current, Dataset<Row> batch) {
        Dataset<Row> rows = beating(current, bestOfEachFile(batch));
        Column isRow = isNoDelete();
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
        Dataset<Row> before = keys.matching(current, batch)
                .groupBy(keys.renamedKey())
                .agg(functions.max(lit(true)).as(KNOWN), stored.toArray(Column[]::new));
        return rows.join(before, keys.sameKey(), "left")
                .select(Stream.of(batch.columns())
                        .map(name -> values.getOrDefault(name, column(name)).as(name))
                        .toArray(Column[]::new));
    }

    private Dataset<Row> addVersions(Dataset<Row> table, Dataset<Row> winners) {
        Column start = column(merge.startColumn());
        Column end = column(merge.endColumn());
        long[] micros = merge.loadTimes().stream()
                .mapToLong(time -> ChronoUnit.MICROS.between(Instant.EPOCH, time))
                .toArray();
        Dataset<Row> versions = winners.withColumn(
                        merge.startColumn(), functions.timestamp_micros(functions.get(lit(micros), FILE)))
                .withColumn(merge.endColumn(), functions.lead(start, 1).over(byKey.orderBy(FILE)));
        Dataset<Row> firstStarts =
                versions.groupBy(keys.renamedKey()).agg(functions.min(start).as(FIRST_START));
        Dataset<Row> closed = table.join(firstStarts, keys.sameKey(), "left")
                .withColumn(merge.endColumn(), functions.coalesce(end, column(FIRST_START)))
                .select(columnsOf(table));
        return withAdded(closed, versions);
    }

    // A null timestamp is earlier than any other.
    private Column isLater() {
        return column(KNOWN)
                .isNull()
                .or(timestamp().gt(column(NEWEST)))
                .or(timestamp().isNotNull().and(column(NEWEST).isNull()));
    }

    private static Dataset<Row> first(Dataset<Row> rows, WindowSpec groups, List<Merge.SortKey> precedence) {
        Column[] order = precedence.stream()
                .map(key -> key.isDescending()
                        ? column(key.column()).desc_nulls_last()
                        : column(key.column()).asc_nulls_last())
                .toArray(Column[]::new);
        return rows.withColumn(PICK, functions.row_number().over(groups.orderBy(order)))
                .where(column(PICK).equalTo(1))
                .drop(PICK);
    }

    private static Dataset<Row> withAdded(Dataset<Row> table, Dataset<Row> added) {
        return table.union(added.select(columnsOf(table)));
    }

    private static Column[] columnsOf(Dataset<Row> rows) {
        return Stream.of(rows.columns()).map(SparkTypes::column).toArray(Column[]::new);
    }

    private static Column isNoDelete() {
        return column(EventColumns.DELETES.name()).isNull();
    }

    private Column timestamp() {
        return column(Objects.requireNonNull(merge.timestamp()));
    }
}
