package dev.autoload.parquet;

import dev.autoload.io.Location;
import dev.autoload.problem.ErrorCode;
import dev.autoload.type.DataType;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows to new Parquet files in a folder, in bounded memory. Write any of a row's {@link #column}s in any order,
 * then call {@link #endRow} or {@link #abandonRow}. Closing it before {@link #finish} deletes all that it wrote. It is
 * not thread-safe.
 */
public final class PartWriter implements Closeable {
    private final DataType.Struct schema;
    private final StructWriter row;
    private final ColumnBuffer[] columns;
    private final PartSeries series;
    private final @Nullable PartitionSpool spool;
    private final WriterLimits sizes;
    /** Holds the place of each column's first leaf. */
    private final int[] firstLeaves;

    private final Bytes copiedPage = new Bytes();
    private boolean finished;

    /** With partition columns each part holds one partition; those columns are stored in the files as well. */
    public PartWriter(DataType.Struct schema, List<String> partitionColumns, Location folder) {
        this(schema, partitionColumns, folder, WriterLimits.DEFAULT);
    }

    public PartWriter(DataType.Struct schema, List<String> partitionColumns, Location folder, WriterLimits sizes) {
        this.sizes = sizes;
        List<ColumnBuffer> leaves = new ArrayList<>();
        this.schema = schema;
        this.row = new StructWriter(schema, Nesting.ROW, leaves);
        this.columns = leaves.toArray(new ColumnBuffer[0]);
        this.firstLeaves = IntStream.range(0, columns.length)
                .filter(i -> i == 0 || !columnNameOf(leaves.get(i)).equals(columnNameOf(leaves.get(i - 1))))
                .toArray();
        this.series = new PartSeries(schema, columns, folder, sizes);
        List<ColumnBuffer> keys =
                partitionColumns.stream().map(this::partitionColumn).toList();
        this.spool = keys.isEmpty() ? null : new PartitionSpool(columns, keys, folder, sizes.spoolBytes());
    }

    private static String columnNameOf(ColumnBuffer leaf) {
        return leaf.leaf().nesting().path().get(0);
    }

    /** Puts the rows from here on into new files of this partition. It is for a writer that has no partition columns. */
    public void beginPartition(List<@Nullable String> values) throws IOException {
        series.beginPartition(values);
    }

    ColumnBuffer leafOf(int column, int leaf) {
        return columns[firstLeaves[column] + leaf];
    }

    int firstLeafOf(int column) {
        return firstLeaves[column];
    }

    long rowGroupBytes() {
        return sizes.rowGroupBytes();
    }

    void addRowGroup(List<PartColumn> chunks, long rows) throws IOException {
        series.copyRowGroup(chunks, rows);
    }

    /** Returns the writer of a column by its place in the schema. It is always the same one, so it may be kept. */
    public ValueWriter column(int index) {
        return row.field(index);
    }

    /** Keeps the row. Columns that were not written are null. */
    public void endRow() throws IOException {
        row.endStruct();
        if (spool == null) {
            series.addRows(1);
        } else {
            spool.addRow();
        }
    }

    public boolean takesBlocks() {
        return spool == null;
    }

    /** Keeps so many rows, which were written a column at a time. Columns that were not written are null. */
    public void endRows(int count) throws IOException {
        if (!takesBlocks()) {
            throw new IllegalStateException("Partitioned rows must be written one by one");
        }
        row.endRows(count);
        series.addRows(count);
    }

    /** Ends the open row group, and starts one whose columns can be copied. It is for a writer that takes blocks. */
    public CopiedGroup beginCopiedGroup() throws IOException {
        series.beginHeldGroup();
        return new CopiedGroup(this, series, copiedPage);
    }

    /** Takes back whatever was written since the last row, even from inside an open struct or list. */
    public void abandonRow() {
        row.reset();
        for (ColumnBuffer column : columns) {
            column.dropRow();
        }
    }

    /**
     * Writes a whole row, of the classes that {@link ColumnStats} names, with any whole {@code Number} for the integer
     * types, {@code byte[]} for binary, and a {@code List} for a list or for the fields of a struct.
     */
    public void writeRow(List<? extends @Nullable Object> values) throws IOException {
        JavaValues.writeFields(schema, values, row);
        endRow();
    }

    /** Closes the files and syncs them. There are none when no row was kept. */
    public List<Part> finish() throws IOException {
        List<Part> parts = closeFiles();
        Part.sync(parts);
        finished = true;
        return parts;
    }

    /** Works like {@link #finish}, but leaves {@link Part#sync} to the caller, who may have other work meanwhile. */
    public List<Part> finishUnsynced() throws IOException {
        List<Part> parts = closeFiles();
        finished = true;
        return parts;
    }

    private List<Part> closeFiles() throws IOException {
        abandonRow();
        if (spool != null) {
            try (spool) {
                spool.writeTo(series);
            }
        }
        return series.finish();
    }

    @Override
    public void close() throws IOException {
        if (!finished) {
            try (spool) {
                series.discard();
            }
        }
    }

    private ColumnBuffer partitionColumn(String name) {
        int index = schema.field(name).map(schema.fields()::indexOf).orElse(-1);
        if (index >= 0
                && row.field(index) instanceof ScalarWriter scalar
                && scalar.column().leaf().type() != DataType.Scalar.BINARY) {
            return scalar.column();
        }
        throw ErrorCode.SPEC_INVALID.exception("The table cannot be partitioned by '" + name
                + "'. Name one of its columns that is not a struct, an array or binary.");
    }
}
