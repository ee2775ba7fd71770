package dev.autoload.engine;

import dev.autoload.convert.EventColumns;
import dev.autoload.format.Event;
import dev.autoload.format.change.SourceTable;
import dev.autoload.io.Location;
import dev.autoload.parquet.Part;
import dev.autoload.parquet.PartWriter;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiPredicate;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/**
 * Writes what becomes of each key of a sorted {@link Timeline}, and the deletes that are to be remembered.
 *
 * @param partitionColumns null to write only what changes, for a merge; else all rows, as the table stores them
 */
record FoldTask(
        Timeline timeline, Truncates truncates, @Nullable List<String> partitionColumns, Location folder)
        implements FlatMapFunction<Iterator<InternalRow>, FoldTask.Result> {

    /**
     * The counts are those of {@link ChangeCopy.Result}.
     *
     * @param lacksSource whether some row that does not name its source table is older than a truncate of one
     */
    record Result(
            List<Part> rows, List<Part> deletes, long incomplete, long overtaken, long shared, boolean lacksSource)
            implements Serializable {}

    DataType.Struct rowsSchema() {
        List<Field> fields = new ArrayList<>(timeline.table.fields());
        if (partitionColumns == null) {

            fields.add(EventColumns.DELETES);
        }
        return new DataType.Struct(fields);
    }

    @Override
    public Iterator<Result> call(Iterator<InternalRow> sorted) throws IOException {
        try (PartWriter rows =
                        new PartWriter(rowsSchema(), partitionColumns == null ? List.of() : partitionColumns, folder);
                PartWriter deletes = new PartWriter(timeline.deletesSchema(), List.of(), folder)) {
            Endings endings = new Endings(this, rows, deletes);
            BiPredicate<InternalRow, InternalRow> sameKey = timeline.sameKey();
            KeyHistory history = null;
            while (sorted.hasNext()) {
                InternalRow row = sorted.next().copy();
                if (history == null || !sameKey.test(history.first(), row)) {
                    endings.write(history);
                    history = new KeyHistory(timeline, row);
                }
                history.add(row);
            }
            endings.write(history);
            return List.of(new Result(
                            rows.finish(),
                            deletes.finish(),
                            endings.incomplete,
                            endings.overtaken,
                            endings.shared,
                            endings.lacksSource))
                    .iterator();
        }
    }

    private static final class Endings {
        final Timeline timeline;
        final Truncates truncates;
        final PartWriter rows;
        final PartWriter deletes;
        final boolean merges;
        final int operation;
        final int deleteMark;
        long incomplete;
        long overtaken;
        long shared;
        boolean lacksSource;

        Endings(FoldTask task, PartWriter rows, PartWriter deletes) {
            this.timeline = task.timeline;
            this.truncates = task.truncates;
            this.rows = rows;
            this.deletes = deletes;
            this.merges = task.partitionColumns == null;
            this.operation = timeline.indexOf(EventColumns.OPERATION.name());
            this.deleteMark = task.rowsSchema().fields().indexOf(EventColumns.DELETES);
        }

        void write(@Nullable KeyHistory history) throws IOException {
            // A key without events is here only for a truncate, or since sorting it out would have cost more.
            if (history == null || (!history.hasEvents() && (merges || !history.isStored()))) {
                return;
            }
            if (!truncates.latest().isEmpty()) {
                truncate(history);
            }
            overtaken += history.overtaken();
            InternalRow otherOwner = history.otherOwner();
            shared += otherOwner != null && truncateAfter(otherOwner) == null ? 1 : 0;
            InternalRow delete = history.newDelete();
            if (delete != null) {
                remember(delete);
            }
            if (merges && history.isAsStored()) {
                return;
            }
            if (!history.isDeleted() || timeline.deleted >= 0) {
                writeRow(history);
            } else if (merges && history.isStored()) {
                writeKey(history.first());
                rows.column(deleteMark).writeBoolean(true);
                rows.endRow();
            }
        }

        void truncate(KeyHistory history) {
            InternalRow row = history.row();
            // Without a new truncate, a stored row has outlived them all.
            if (row == null || history.isDeleted() || (merges && timeline.kindOf(row) == Timeline.Kind.STORED)) {
                return;
            }
            Timeline.Moment truncate = truncateAfter(row);
            if (truncate != null) {
                lacksSource |= sourceOf(row) == null;
                history.truncateAt(truncate);
            }
        }

        Timeline.@Nullable Moment truncateAfter(InternalRow row) {
            Timeline.Moment truncate = truncates.of(sourceOf(row));
            return truncate != null && Timeline.Moment.ORDER.compare(timeline.momentOf(row), truncate) < 0
                    ? truncate
                    : null;
        }

        @Nullable
        SourceTable sourceOf(InternalRow row) {
            return truncates.onlySource() != null ? truncates.onlySource() : timeline.sourceOf(row);
        }

        void remember(InternalRow delete) throws IOException {
            int[] key = timeline.keyIndexes;
            for (int i = 0; i < key.length; i++) {
                PartsTask.write(delete, key[i], typeOf(key[i]), deletes.column(i));
            }
            PartsTask.writeText(timeline.positionOf(delete), deletes.column(key.length));
            deletes.endRow();
        }

        void writeRow(KeyHistory history) throws IOException {
            InternalRow row = history.row();
            boolean isDeleted = history.isDeleted();
            if (row == null) {
                // The other values of a delete may be dummies.
                writeKey(history.first());
            } else {
                KeyHistory.write(
                        row,
                        history.carried(),
                        timeline,
                        i -> i == timeline.deleted || (isDeleted && i == operation),
                        rows);
                incomplete +=
                        history.hasNewValues() && history.carried().containsValue(KeyHistory.Value.UNKNOWN) ? 1 : 0;
            }
            if (timeline.deleted >= 0) {
                rows.column(timeline.deleted).writeBoolean(isDeleted);
            }
            if (isDeleted && operation >= 0) {
                PartsTask.writeText(Event.Operation.DELETE.letter(), rows.column(operation));
            }
            rows.endRow();
        }

        void writeKey(InternalRow row) {
            for (int column : timeline.keyIndexes) {
                PartsTask.write(row, column, typeOf(column), rows.column(column));
            }
        }

        DataType typeOf(int column) {
            return timeline.table.fields().get(column).type();
        }
    }
}
