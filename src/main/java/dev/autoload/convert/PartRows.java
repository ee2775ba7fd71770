package dev.autoload.convert;

import dev.autoload.convert.event.EventColumns;
import dev.autoload.convert.value.LimitedCell;
import dev.autoload.convert.value.Refusal;
import dev.autoload.format.Event;
import dev.autoload.io.Location;
import dev.autoload.nested.FamilyWriter;
import dev.autoload.nested.RowIds;
import dev.autoload.parquet.CopiedGroup;
import dev.autoload.parquet.OutputCell;
import dev.autoload.parquet.Part;
import dev.autoload.parquet.PartWriter;
import dev.autoload.problem.ErrorCode;
import dev.autoload.type.Field;
import dev.autoload.type.Lineage;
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
    private final @Nullable FamilyWriter family;
    private final @Nullable PartWriter writer;
    private final RowIds ids = new RowIds();
    private final int idColumn;
    private RowIds.@Nullable Seed idSeed;
    private long linesBefore;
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
        FamilyWriter parts = folder == null || columns.length == 0
                ? null
                : new FamilyWriter(
                        output.schema(), output.children(), output.addsLineage(), output.partition(), folder);
        Arrays.setAll(columns, i -> parts == null ? DISCARD : parts.column(i));
        Arrays.setAll(columns, i -> limited(columns[i], output.schema().fields().get(i)));
        this.eventColumns = Arrays.copyOfRange(columns, output.firstEventColumn(), columns.length);
        this.family = parts;
        this.writer = parts == null ? null : parts.parent();
        this.idColumn = output.schema().indexOf(Lineage.ROW_ID.name());
    }

    private OutputCell limited(OutputCell cell, Field column) {
        ValueLimit limit = output.limits().get(column.name());
        LimitedCell.Level level = output.shape().isFinal() ? LimitedCell.Level.COLUMN : LimitedCell.Level.MERGED_COLUMN;
        return limit == null
                ? cell
                : new LimitedCell(cell, column.type(), limit, level, reason -> {
                    if (pastLimit == null) {
                        pastLimit = new Refusal(ErrorCode.VALUE_NOT_STORABLE, column.name(), reason);
                    }
                });
    }

    /** A split cannot know its first line, but no more lines than bytes come before it, so its offset keeps the order. */
    void start(ConvertTask.Piece piece) throws IOException {
        fileName = piece.file().lineageName().getBytes(StandardCharsets.UTF_8);
        orderFile = piece.orderFile();
        orderBase = piece.split().start();
        IdSeed seed = piece.file().given().idSeed();
        idSeed = seed == null || family == null ? null : seed.get();
        linesBefore = piece.linesBefore();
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
        if (output.addsLineage() && !output.shape().isFinal()) {
            columns[firstAdded + 2].writeInt(orderFile);
            columns[firstAdded + 3].writeLong(orderBase + line);
            columns[firstAdded + 4].writeLong(indexInLine);
        }
        if (identify(line, indexInLine, 1)) {
            ids.write(0, columns[idColumn]);
        }
        writer.endRow();
    }

    /** Gives ids to records on so many lines, and keeps their children. Returns false if the table's rows have no ids. */
    private boolean identify(long firstLine, int indexInLine, int count) throws IOException {
        RowIds.Seed seed = idSeed;
        if (seed == null || family == null || idColumn < 0) {
            return false;
        }
        ids.clear();
        for (int i = 0; i < count; i++) {
            ids.addRecord(seed, linesBefore + firstLine + i, indexInLine);
        }
        family.endChildren(ids, fileName, output.batchId());
        return true;
    }

    boolean takesBlocks() {
        return writer == null || writer.takesBlocks();
    }

    /** Returns whether row groups can be copied, which they cannot where a target has limits on the values. */
    boolean takesCopies() {
        return writer != null
                && writer.takesBlocks()
                && output.limits().isEmpty()
                && output.children().isEmpty();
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
        if (output.addsLineage() && !output.shape().isFinal()) {
            writeSeries(firstAdded + 2, orderFile, 0, count);
            writeSeries(firstAdded + 3, orderBase + firstLine, 1, count);
            writeSeries(firstAdded + 4, 0, 0, count);
        }
        if (pastLimit == null && writer != null) {
            if (identify(firstLine, 0, count)) {
                ids.writeEach(columns[idColumn]);
            }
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
        if (family != null) {
            family.abandonRow();
        }
    }

    /** Leaves {@link Part#sync} to the caller. */
    FamilyWriter.Parts finishUnsynced() throws IOException {
        return family == null ? FamilyWriter.Parts.together(List.of()) : family.finishUnsynced();
    }

    @Override
    public void close() throws IOException {
        if (family != null) {
            family.close();
        }
    }
}
