package dev.autoload.rows.merge;

import dev.autoload.convert.task.Task;
import dev.autoload.io.Location;
import dev.autoload.parquet.Part;
import dev.autoload.parquet.PartWriter;
import dev.autoload.rows.PackedRow;
import dev.autoload.rows.RowCursor;
import dev.autoload.rows.RowJobs;
import dev.autoload.rows.RowSource;
import dev.autoload.rows.RowTest;
import dev.autoload.rows.RowValues;
import dev.autoload.rows.Written;
import dev.autoload.rows.sort.Groups;
import dev.autoload.rows.sort.Sorted;
import dev.autoload.type.DataType;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Writes some sources again with their edits, in their order. The rows between two edits are copied in bulk.
 *
 * @param isExpired judges a row again once an edit has changed it
 */
record CopyTask(
        List<CopyTask.Source> sources,
        DataType.Struct schema,
        List<String> partitionColumns,
        RowTest isExpired,
        Location folder,
        RowJobs.Sizes sizes)
        implements Task<Written> {
    /** @param partition the one that all of the rows are known to be in, or null if each row has to be looked at */
    record Source(RowSource rows, Sorted edits, @Nullable List<@Nullable String> partition) implements Serializable {}

    @Override
    public Written run(LongConsumer bytesDone) throws IOException {
        return runUpToDiskWait(bytesDone).get();
    }

    @Override
    public IOSupplier<Written> runUpToDiskWait(LongConsumer bytesDone) throws IOException {
        try (PartWriter any = sizes.writer(schema, partitionColumns, folder);
                PartWriter known = sizes.writer(schema, List.of(), folder)) {
            List<@Nullable String> open = null;
            for (Source source : sources) {
                List<@Nullable String> partition = source.partition();
                if (partition != null && !partition.equals(open)) {
                    known.beginPartition(partition);
                    open = partition;
                }
                try (RowCursor rows = source.rows().open()) {
                    copy(rows, source.edits().open(), partition == null ? any : known, any);
                }
            }
            List<Part> parts = Stream.concat(known.finishUnsynced().stream(), any.finishUnsynced().stream())
                    .toList();
            return () -> {
                Part.sync(parts);
                return new Written(parts);
            };
        }
    }

    private void copy(RowCursor rows, Groups edits, PartWriter unchanged, PartWriter changed) throws IOException {
        long next = 0;
        for (PackedRow edit = edits.nextGroup() ? edits.take() : null; edit != null; edit = edits.next()) {
            long place = edit.number(RowEdits.PLACE);
            if (place < next) {
                continue;
            }
            rows.copyTo(unchanged, schema, place - next);
            next = place + 1;
            if (edit.isNull(RowEdits.VALUES)) {
                rows.skip(1);
                continue;
            }
            PackedRow row = RowEdits.changed(Objects.requireNonNull(rows.next()), edit);
            if (!isExpired.passes(row)) {
                RowValues.write(row, schema, changed);
            }
        }
        rows.copyTo(unchanged, schema, Long.MAX_VALUE);
    }
}
