package dev.autoload.spark.change;

import static dev.autoload.spark.dataset.SparkTypes.column;

import dev.autoload.convert.event.EventColumns;
import dev.autoload.format.change.Positions;
import dev.autoload.io.Location;
import dev.autoload.parquet.Part;
import dev.autoload.parquet.PartWriter;
import dev.autoload.spark.Rows;
import dev.autoload.spark.SparkEngine;
import dev.autoload.spark.SparkRows;
import dev.autoload.spark.dataset.Datasets;
import dev.autoload.spark.dataset.PartsTask;
import dev.autoload.target.ParquetFiles;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiPredicate;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.expressions.Window;
import org.apache.spark.sql.expressions.WindowSpec;
import org.apache.spark.sql.functions;
import org.jspecify.annotations.Nullable;

/** Gives a row whose key was changed the unchanged values that it had under its old key. */
record KeyMoves(SparkEngine engine, EventTimeline timeline, Truncates truncates, Location folder) {
    private static final String NEW_KEY = "_autoload_new_key_";

    private record Round(List<Part> parts, long filled, boolean lacksValue) implements Serializable {}

    /**
     * Returns the events with every value that can be filled in. A row may change its key several times, so this works
     * in rounds.
     *
     * @param sql null unless the spec's SQL needs values that events leave out. Then rows that keep their key get those
     *     values here too.
     */
    Dataset<Row> resolve(Dataset<Row> events, List<Dataset<Row>> earlier, ChangeCopy.@Nullable SecondPass sql)
            throws IOException {
        Column leavesOut = column(EventColumns.UNCHANGED.name())
                .isNotNull()
                .or(column(EventColumns.DOUBTFUL.name()).isNotNull());
        Column isNewUnderKey = column(EventColumns.MOVED.name()).eqNullSafe(true);
        Column isMoved = leavesOut.and(isNewUnderKey);
        Dataset<Row> others = events.where((sql == null ? isMoved : leavesOut).unary_$bang());
        DataType.Struct schema = movingSchema();
        Dataset<Row> moving = underOldKeys(events, isMoved);
        if (sql != null) {
            Dataset<Row> staying = events.where(leavesOut.and(isNewUnderKey.unary_$bang()));
            for (int i = 0; i < timeline.key.size(); i++) {
                staying = staying.withColumn(NEW_KEY + i, column(timeline.key.get(i)));
            }
            moving = moving.union(staying);
        }
        moving = moving.withColumn(EventTimeline.KIND.name(), functions.lit(EventTimeline.Kind.MOVING.ordinal()));
        boolean trustsNamesakes = false;
        boolean goesOn;
        do {
            Dataset<Row> known = timeline.withKeysOf(
                    earlier.stream().reduce(others.union(underNewKeys(moving)), Dataset::union), moving);
            List<Round> rounds = timeline.sorted(moving.unionByName(known, true))
                    .mapPartitions(new Fill(timeline, truncates, schema, trustsNamesakes, folder))
                    .collect();
            goesOn = rounds.stream().anyMatch(round -> round.filled() > 0);
            if (!goesOn && !trustsNamesakes && rounds.stream().anyMatch(Round::lacksValue)) {
                trustsNamesakes = true;
                goesOn = true;
            }
            List<Part> parts =
                    rounds.stream().flatMap(round -> round.parts().stream()).toList();
            moving = SparkRows.read(engine, new ParquetFiles(schema, parts)).data();
        } while (goesOn);
        Rows whole = new SparkRows(underNewKeys(moving), timeline.schema);
        return others.union(SparkRows.of(sql == null ? whole : sql.apply(whole)).data());
    }

    private DataType.Struct movingSchema() {
        List<Field> fields = new ArrayList<>(timeline.schema.fields());
        for (int i = 0; i < timeline.keyIndexes.length; i++) {
            fields.add(new Field(NEW_KEY + i, fields.get(timeline.keyIndexes[i]).type()));
        }
        return new DataType.Struct(fields);
    }

    /**
     * Returns the moved rows under their old keys. A row's old key is that of the delete just before it at the same
     * place in the log, or null when there is none. A place in PostgreSQL's log has only one change, so there the
     * delete may also come after the row, in the file of another partition.
     */
    private Dataset<Row> underOldKeys(Dataset<Row> events, Column isMoved) {
        Column isDelete = column(EventTimeline.KIND.name()).equalTo(EventTimeline.Kind.DELETE.ordinal());
        Column isOfPostgres = column(EventColumns.POSITION.name()).rlike(Positions.POSTGRES_LEAD);
        WindowSpec inLog = Window.partitionBy(functions.substring_index(column(EventColumns.POSITION.name()), " ", 1))
                .orderBy(EventTimeline.order().toArray(Column[]::new));
        Dataset<Row> rows = Datasets.gatheredIfSmall(events).where(isDelete.or(isMoved));
        for (int i = 0; i < timeline.key.size(); i++) {
            String key = timeline.key.get(i);
            Column deleted = functions.when(isDelete, column(key));
            Column later = functions.when(
                    isOfPostgres, functions.lead(deleted, 1, null, true).over(inLog));
            rows = rows.withColumn(NEW_KEY + i, column(key))
                    .withColumn(
                            key, functions.coalesce(functions.lag(deleted, 1).over(inLog), later));
        }
        return rows.where(isMoved);
    }

    private Dataset<Row> underNewKeys(Dataset<Row> moving) {
        Dataset<Row> rows =
                moving.withColumn(EventTimeline.KIND.name(), functions.lit(EventTimeline.Kind.ROW.ordinal()));
        for (int i = 0; i < timeline.key.size(); i++) {
            rows = rows.withColumn(timeline.key.get(i), column(NEW_KEY + i)).drop(NEW_KEY + i);
        }
        return rows;
    }

    /** Writes the moving rows again, with the values that their old keys have by then. */
    private record Fill(
            EventTimeline timeline,
            Truncates truncates,
            DataType.Struct schema,
            boolean trustsNamesakes,
            Location folder)
            implements FlatMapFunction<Iterator<InternalRow>, Round> {
        @Override
        public Iterator<Round> call(Iterator<InternalRow> sorted) throws IOException {
            try (PartWriter out = new PartWriter(schema, List.of(), folder)) {
                BiPredicate<InternalRow, InternalRow> sameKey = timeline.sameKey();
                KeyHistory history = null;
                long filled = 0;
                boolean lacksValue = false;
                while (sorted.hasNext()) {
                    InternalRow row = sorted.next().copy();
                    if (history == null || !sameKey.test(history.first(), row)) {
                        history = new KeyHistory(timeline, truncates, row, trustsNamesakes);
                    }
                    if (timeline.kindOf(row) == EventTimeline.Kind.MOVING) {
                        RowVersion stated = RowVersion.of(timeline, row);
                        RowVersion whole = stated.after(history.earlierVersionOf(row));
                        write(whole, out);
                        filled += whole.carried().equals(stated.carried()) ? 0 : 1;
                        lacksValue |= whole.lacksValue();
                    } else {
                        history.add(row);
                    }
                }
                return List.of(new Round(out.finish(), filled, lacksValue)).iterator();
            }
        }

        private void write(RowVersion row, PartWriter out) throws IOException {
            row.write(column -> false, out);
            for (int i = timeline.table.fields().size(); i < schema.fields().size(); i++) {
                PartsTask.write(row.row(), i, schema.fields().get(i).type(), out.column(i));
            }
            out.endRow();
        }
    }
}
