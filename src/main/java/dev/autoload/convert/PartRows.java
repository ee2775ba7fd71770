package dev.autoload.convert;

import dev.autoload.convert.event.EventColumns;
import dev.autoload.convert.value.LimitedCell;
import dev.autoload.convert.value.Refusal;
import dev.autoload.format.Event;
import dev.autoload.io.Location;
import dev.autoload.parquet.CopiedGroup;
import dev.autoload.parquet.OutputCell;
import dev.autoload.parquet.Part;
import dev.autoload.parquet.PartWriter;
import dev.autoload.problem.ErrorCode;
import dev.autoload.type.Field;
import dev.autoload.type.ValueLimit;
import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes one task's rows into Parquet parts, with lineage and order; or, with no folder, nowhere. */
final class PartRows extends OutputCell implements Closeable {
    final TaskOutput output;
    private final @Nullable PartWriter writer;
    private final OutputCell[] columns;
    private final OutputCell[] eventColumns;
    private final int firstAdded;
    private byte[] fileName = new byte[0];
    private int orderFile;
    private long orderBase;
    private @Nullable Refusal pastLimit;

    PartRows(TaskOutput output) {
        this.output = output;
        this.firstAdded = output.firstAddedColumn();
        this.columns = new OutputCell[output.schema().fields().size()];
        Location folder = output.folder();
        PartWriter parts = folder == null || columns.length == 0
                ? null
                : new PartWriter(output.schema(), output.partition(), folder);
        Arrays.setAll(columns, i -> parts == null ? DISCARD : parts.column(i));
        Arrays.setAll(columns, i -> limited(columns[i], output.schema().fields().get(i)));
        this.eventColumns = Arrays.copyOfRange(columns, output.firstEventColumn(), columns.length);
        this.writer = parts;
    }

    private OutputCell limited(OutputCell cell, Field column) {
        ValueLimit limit = output.limits().get(column.name());
        LimitedCell.Level level =
                output.shape() == PartShape.FINAL ? LimitedCell.Level.COLUMN : LimitedCell.Level.MERGED_COLUMN;
        return limit == null
                ? cell
                : new LimitedCell(cell, column.type(), limit, level, reason -> {
                    if (pastLimit == null) {
                        pastLimit = new Refusal(ErrorCode.VALUE_NOT_STORABLE, column.name(), reason);
                    }
                });
    }

    /** A split cannot know its first line, but no more lines than bytes come before it, so its offset keeps the order. */
    void start(ConvertTask.Piece piece) {
        fileName = piece.file().lineageName().getBytes(StandardCharsets.UTF_8);
        orderFile = piece.orderFile();
        orderBase = piece.split().start();
    }

    @Override
    public OutputCell field(int index) {
        return columns[index];
    }

    void add(Event event, List<String> unchanged) {
        if (eventColumns.length > 0) {
            EventColumns.write(event, unchanged, eventColumns);
        }
    }

    void endRow(long line, int indexInLine) throws IOException, Refusal {
        if (pastLimit != null) {
            throw pastLimit;
        }
        if (writer == null) {
            return;
        }
        if (output.addsLineage()) {
            columns[firstAdded].writeBytes(fileName, 0, fileName.length);
            columns[firstAdded + 1].writeLong(output.batchId());
        }
        if (output.shape() != PartShape.FINAL) {
            columns[firstAdded + 2].writeInt(orderFile);
            columns[firstAdded + 3].writeLong(orderBase + line);
            columns[firstAdded + 4].writeLong(indexInLine);
        }
        writer.endRow();
    }

    boolean takesBlocks() {
        return writer == null || writer.takesBlocks();
    }

    /** Returns whether row groups can be copied, which they cannot where a target has limits on the values. */
    boolean takesCopies() {
        return writer != null && writer.takesBlocks() && output.limits().isEmpty();
    }

    CopiedGroup beginCopiedGroup() throws IOException {
        return Objects.requireNonNull(writer).beginCopiedGroup();
    }

    /** Ends rows that were written by column, one to a line. Returns false if the target would refuse one. */
    boolean endRows(long firstLine, int count) throws IOException {
        if (output.addsLineage()) {
            columns[firstAdded].writeSameBytes(fileName, count);
            writeSeries(firstAdded + 1, output.batchId(), 0, count);
        }
        if (output.addsLineage() && output.shape() != PartShape.FINAL) {
            writeSeries(firstAdded + 2, orderFile, 0, count);
            writeSeries(firstAdded + 3, orderBase + firstLine, 1, count);
            writeSeries(firstAdded + 4, 0, 0, count);
        }
        if (pastLimit == null && writer != null) {
            writer.endRows(count);
        }
        return pastLimit == null;
    }

    private void writeSeries(int column, long first, int step, int count) {
        long[] values = new long[count];
        for (int i = 0; i < count; i++) {
            values[i] = first + (long) step * i;
        }
        columns[column].writeEachLong(values, count);
    }

    void abandonRow() {
        pastLimit = null;
        if (writer != null) {
            writer.abandonRow();
        }
    }

    /** Leaves {@link Part#sync} to the caller. */
    List<Part> finishUnsynced() throws IOException {
        return writer == null ? List.of() : writer.finishUnsynced();
    }

    @Override
    public void close() throws IOException {
        if (writer != null) {
            writer.close();
        }
    }
}
