package dev.autoload.convert;

import dev.autoload.io.Location;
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
import org.jspecify.annotations.Nullable;

/** Takes one task's rows into Parquet parts, with lineage and order; or, with no folder, nowhere. */
final class RowSink extends Cell implements Closeable {
    private final Output output;
    private final @Nullable PartWriter writer;
    private final Cell[] columns;
    private final int firstAdded;
    private byte[] fileName = new byte[0];
    private int orderFile;
    private long orderBase;
    private @Nullable Refusal pastLimit;

    RowSink(Output output) {
        this.output = output;
        this.firstAdded = output.firstAddedColumn();
        this.columns = new Cell[output.schema().fields().size()];
        Location folder = output.folder();
        PartWriter parts = folder == null || columns.length == 0
                ? null
                : new PartWriter(output.schema(), output.partition(), folder);
        Arrays.setAll(columns, i -> parts == null ? DISCARD : new ParquetCell(parts.column(i)));
        Arrays.setAll(columns, i -> limited(columns[i], output.schema().fields().get(i)));
        this.writer = parts;
    }

    private Cell limited(Cell cell, Field column) {
        ValueLimit limit = output.limits().get(column.name());
        return limit == null
                ? cell
                : new LimitedCell(cell, column.type(), limit, reason -> {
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
    Cell field(int index) {
        return columns[index];
    }

    void endRow(long line, int indexInLine) throws IOException, Refusal {
        if (pastLimit != null) {
            throw pastLimit;
        }
        if (writer == null) {
            return;
        }
        if (output.addsLineage()) {
            columns[firstAdded].setBytes(fileName, 0, fileName.length);
            columns[firstAdded + 1].setLong(output.batchId());
        }
        if (output.shape() == Shape.FOR_SQL) {
            columns[firstAdded + 2].setInt(orderFile);
            columns[firstAdded + 3].setLong(orderBase + line);
            columns[firstAdded + 4].setLong(indexInLine);
        }
        writer.endRow();
    }

    void abandonRow() {
        pastLimit = null;
        if (writer != null) {
            writer.abandonRow();
        }
    }

    List<Part> finish() throws IOException {
        return writer == null ? List.of() : writer.finish();
    }

    @Override
    public void close() throws IOException {
        if (writer != null) {
            writer.close();
        }
    }
}
