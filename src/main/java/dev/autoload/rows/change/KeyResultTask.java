package dev.autoload.rows.change;

import dev.autoload.convert.event.EventColumns;
import dev.autoload.format.Event;
import dev.autoload.io.Location;
import dev.autoload.parquet.Part;
import dev.autoload.parquet.PartWriter;
import dev.autoload.rows.PackedRow;
import dev.autoload.rows.RowJobs;
import dev.autoload.rows.RowValues;
import dev.autoload.rows.sort.Groups;
import dev.autoload.rows.sort.Sorted;
import dev.autoload.type.DataType;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes what becomes of each key of a sorted {@link EventTimeline}, and the deletes that are to be remembered.
 *
 * @param partitionColumns null to write only what changes, for a merge; else all rows, as the table stores them
 * @param seesAllRows whether the timeline has every stored row, since a new truncate or snapshot may end any
 * @param known what earlier batches have borrowed
 * @param sqlNeedsValues whether the spec's SQL reads values that events leave out
 * @param filterNeedsValues whether the spec's filter reads such values
 */
record KeyResultTask(
        EventTimeline timeline,
        Truncates truncates,
        @Nullable List<String> partitionColumns,
        boolean seesAllRows,
        BorrowedValues known,
        boolean sqlNeedsValues,
        boolean filterNeedsValues,
        Location folder,
        RowJobs.Sizes sizes)
        implements Sorted.Reduce<KeyResultTask.Result> {
    /**
     * The counts are those of {@link ChangeCopy.Result}.
     *
     * @param lacksSource whether some row that does not name its source table is older than a truncate of one
     * @param rewritesStored whether it wrote a stored row again, which takes that row's values
     */
    record Result(
            List<Part> rows,
            List<Part> deletes,
            long incomplete,
            long overtaken,
            long keptValues,
            long lacking,
            boolean lacksSource,
            boolean rewritesStored,
            boolean needsEarlierFiles,
            BorrowedValues borrowed)
            implements Serializable {}

    DataType.Struct rowsSchema() {
        return partitionColumns == null ? timeline.table.with(List.of(EventColumns.DELETES)) : timeline.table;
    }

    @Override
    public Result over(Groups keys) throws IOException {
        try (PartWriter rows =
                        sizes.writer(rowsSchema(), partitionColumns == null ? List.of() : partitionColumns, folder);
                PartWriter deletes = sizes.writer(timeline.deletesSchema(), List.of(), folder)) {
            ResultWriter results = new ResultWriter(this, rows, deletes);
            while (keys.nextGroup()) {
                PackedRow first = keys.take();
                KeyHistory history = new KeyHistory(timeline, truncates, first, true);
                for (PackedRow row = first; row != null; row = keys.next()) {
                    history.add(row);
                }
                results.write(history);
            }
            // The merge writes its rows again, so they need not outlast a crash.
            return new Result(
                    results.merges ? rows.finishUnsynced() : rows.finish(),
                    deletes.finish(),
                    results.incomplete,
                    results.overtaken,
                    results.keptValues,
                    results.lacking,
                    results.lacksSource,
                    results.rewritesStored,
                    results.needsEarlierFiles,
                    results.borrowed);
        }
    }

    /** Writes what becomes of each key, and keeps the counts. */
    private static final class ResultWriter {
        final KeyResultTask task;
        final EventTimeline timeline;
        final Truncates truncates;
        final PartWriter rows;
        final PartWriter deletes;
        final boolean merges;
        final boolean seesAllRows;
        final int operation;
        final int deleteMark;
        long incomplete;
        long overtaken;
        long keptValues;
        long lacking;
        boolean lacksSource;
        boolean rewritesStored;
        boolean needsEarlierFiles;
        BorrowedValues borrowed = BorrowedValues.NOTHING;

        ResultWriter(KeyResultTask task, PartWriter rows, PartWriter deletes) {
            this.task = task;
            this.timeline = task.timeline;
            this.truncates = task.truncates;
            this.rows = rows;
            this.deletes = deletes;
            this.merges = task.partitionColumns == null;
            this.seesAllRows = task.seesAllRows;
            this.operation = timeline.indexOf(EventColumns.OPERATION.name());
            this.deleteMark = task.rowsSchema().fields().indexOf(EventColumns.DELETES);
        }

        void write(KeyHistory history) throws IOException {
            // A key without events is here only for a truncate, or since sorting it out would have cost more.
            if (!history.hasEvents() && !(seesAllRows && history.isStored())) {
                return;
            }
            truncate(history);
            overtaken += history.overtaken();
            needsEarlierFiles |= history.needsEarlierFiles(task.known, task.filterNeedsValues);
            borrowed = borrowed.and(history.borrowed(task.sqlNeedsValues));
            if (history.hasNewDelete()) {
                remember(history);
            }
            if (merges && history.isAsStored()) {
                return;
            }
            if (!history.isDeleted() || (timeline.deleted >= 0 && (history.row() != null || !history.isFiltered()))) {
                writeRow(history);
            } else if (merges && history.isStored()) {
                writeKey(history.first());
                rows.column(deleteMark).writeBoolean(true);
                rows.endRow();
            }
        }

        void truncate(KeyHistory history) {
            RowVersion row = history.row();
            // Without a new truncate or snapshot, a stored row has outlived every known one and need not be written
            // again.
            if (row == null
                    || history.isDeleted()
                    || (merges && !seesAllRows && timeline.kindOf(row.row()) == EventTimeline.Kind.STORED)) {
                return;
            }
            EventTimeline.Moment truncate = truncates.after(row.row(), timeline);
            if (truncate != null) {
                lacksSource |= truncates.sourceOf(row.row(), timeline) == null;
                lacking += history.isStored() && truncates.snapshots().containsValue(truncate) ? 1 : 0;
                history.truncateAt(truncate);
            }
        }

        void remember(KeyHistory history) throws IOException {
            int[] key = timeline.keyIndexes;
            for (int i = 0; i < key.length; i++) {
                RowValues.write(history.first(), key[i], typeOf(key[i]), deletes.column(i));
            }
            RowValues.writeText(history.notedPosition(), deletes.column(key.length));
            deletes.endRow();
        }

        void writeRow(KeyHistory history) throws IOException {
            RowVersion row = history.row();
            boolean isDeleted = history.isDeleted();
            if (row == null) {
                // The other values of a delete may be dummies.
                writeKey(history.first());
            } else {
                row.write(i -> i == timeline.deleted || (isDeleted ? i == operation : i == timeline.position), rows);
                String position = isDeleted ? "" : history.notedPosition();
                if (!position.isEmpty()) {
                    RowValues.writeText(position, rows.column(timeline.position));
                }
                incomplete += history.hasNewValues() && row.lacksValue() ? 1 : 0;
                rewritesStored |= timeline.kindOf(row.row()) == EventTimeline.Kind.STORED;
                keptValues += row.overrulesNull() ? 1 : 0;
            }
            if (timeline.deleted >= 0) {
                rows.column(timeline.deleted).writeBoolean(isDeleted);
            }
            if (isDeleted && operation >= 0) {
                RowValues.writeText(Event.Operation.DELETE.letter(), rows.column(operation));
            }
            rows.endRow();
        }

        void writeKey(PackedRow row) {
            for (int column : timeline.keyIndexes) {
                RowValues.write(row, column, typeOf(column), rows.column(column));
            }
        }

        DataType typeOf(int column) {
            return timeline.table.fields().get(column).type();
        }
    }
}
